#include "client/late_join.hpp"

#include "client/pacing.hpp"
#include "connection/world_bytes.hpp"

#include <retick/snapshot/file.hpp>

#include <algorithm>

namespace retick::detail {

Outcome load_state(Match& match, Connection& host, std::size_t max_size, bool has_started) {
    World world = match.sim().world();
    const std::vector<std::byte> bytes = host.transfer().download.take();
    if (Outcome read = read_state(bytes, max_size, world); !read) {
        return read;
    }
    const Tick last =
        has_started ? match.end().tick().value_or(match.start() + max_match_length) : match.start();
    if (world.tick() < match.start() || world.tick() > last) {
        return protocol_error("got the world of " + name_of(world.tick()) + ", expected " +
                              name_of(match.start()) + " to " + name_of(last));
    }
    match.runner().restart(world);
    const Result<GameInfo> attached = game_info_from_bytes(bytes, {.max_data_size = max_size});
    if (const Result<> read = attached
                                  ? match.runner().log().read_earlier_commands(world.tick(), attached->data)
                                  : attached.error();
        !read) {
        return protocol_error(read.error().message);
    }
    host.inputs().receive_into(match.runner().log());
    return {};
}

JoinProgress late_join_progress(const Match& match, const Connection& host) noexcept {
    const StateDownload& download = host.transfer().download;
    const std::int64_t behind = host.inputs().remote_tick() - match.sim().tick();
    return {download.received(), download.size(), std::max<std::int64_t>(behind, 0)};
}

bool has_caught_up(const Match& match, const Connection& host) noexcept {
    const std::int64_t near = match.settings().prediction_window + 2 * spectator_buffer(match.settings());
    return host.inputs().has_received_inputs() && late_join_progress(match, host).ticks_behind <= near;
}

} // namespace retick::detail
