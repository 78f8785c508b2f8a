#include "host/match/late_join.hpp"

#include "connection/world_bytes.hpp"

#include <cmath>

namespace retick::detail {
namespace {

/// Clients that ask within this time share one copy of the state, so connecting often cannot slow the host.
constexpr Time min_serialising_interval = std::chrono::milliseconds{500};
/// Long enough for a transfer to find its speed, and to average out an outage.
constexpr Time download_speed_period = std::chrono::seconds{6};

} // namespace

Outcome HostLateJoin::on(ClientRecord& client, const message::RequestState& request) {
    if (!client.is(ClientStage::accepted_late, ClientStage::needs_world)) {
        return unexpected(request, client.situation());
    }
    client.on_state_requested();
    return {};
}

void HostLateJoin::send_states(Time now) {
    if (last_serialised_at_ && now - *last_serialised_at_ < min_serialising_interval) {
        return;
    }
    const MatchRunner& match = match_.runner();
    const World& world = match.sim().confirmed_world();
    std::optional<Result<SharedBytes>> plain;
    std::optional<Result<SharedBytes>> compressed;
    for (ClientRecord& client : clients_) {
        if (!client.is(ClientStage::wants_state, ClientStage::wants_world)) {
            continue;
        }
        StateTransfer& transfer = client.connection().transfer();
        std::optional<Result<SharedBytes>>& state = transfer.may_compress ? compressed : plain;
        if (!state) {
            state =
                write_state(world, transfer.may_compress, match.log().write_earlier_commands(world.tick()));
            last_serialised_at_ = now;
        }
        if (!*state) {
            clients_.disconnect(client,
                                over_limit("the host's world cannot be sent: " + state->error().message));
            continue;
        }
        transfer.upload.begin(**state);
        client.on_state_sent();
        if (client.is(ClientStage::catching_up)) {
            client.connection().inputs().send_from(match.log(), match.log_origin(world.tick()));
            checkers_.start(client, world.tick());
        }
    }
}

void HostLateJoin::drop_hopeless_download(Time now) {
    if (last_speed_check_ && now - *last_speed_check_ < download_speed_period) {
        return;
    }
    last_speed_check_ = now;
    const auto seconds_per_tick = 1.0 / match_.settings().tick_rate;
    ClientRecord* slowest = nullptr;
    double slowest_seconds = 0;
    double slowest_allowance = 0;
    for (ClientRecord& client : clients_) {
        if (!client.is(ClientStage::catching_up) ||
            client.connection().transfer().upload.chunks_left() == 0) {
            continue;
        }
        const DownloadSample sample{now, client.connection().transfer().upload.chunks_left()};
        const std::optional<DownloadSample> before = client.part().note_download(sample);
        if (!before || before->chunks_left < sample.chunks_left) {
            continue;
        }
        const auto chunks_done =
            static_cast<double>(std::max<std::uint64_t>(before->chunks_left - sample.chunks_left, 1));
        const double seconds = std::chrono::duration<double>{now - before->time}.count() *
                               static_cast<double>(sample.chunks_left) / chunks_done;
        const std::int64_t behind = match_.sim().confirmed() - client.part().checker()->agreed();
        const std::int64_t ticks_left = match_.limits().lag * 19 / 20 - behind;
        const double allowance = static_cast<double>(ticks_left) * seconds_per_tick;
        if (seconds - allowance > slowest_seconds - slowest_allowance) {
            slowest = &client;
            slowest_seconds = seconds;
            slowest_allowance = allowance;
        }
    }
    // One at a time, since the others then get its share of the uplink.
    if (slowest != nullptr) {
        clients_.disconnect(*slowest,
                            {EndReason::fell_behind,
                             "the line is too slow to join: the rest of the world would take " +
                                 std::to_string(std::llround(slowest_seconds)) +
                                 " s to arrive, and the host keeps the inputs for another " +
                                 std::to_string(std::llround(std::max(slowest_allowance, 0.0))) + " s"});
    }
}

Outcome HostLateJoin::on(ClientRecord& client, const message::CaughtUp& caught_up) {
    if (client.is(ClientStage::loading_world)) {
        client.on_world_loaded();
        return {};
    }
    if (!client.is(ClientStage::catching_up)) {
        return unexpected(caught_up, client.situation());
    }
    if (!client.players().empty()) {
        commands_.schedule_all(); // those given in `admit` may still be waiting
    }
    authority_.add_players(client, authority_.schedule_first_input(client));
    client.connection().send(message::FirstInputTick{client.part().first_input()});
    return {};
}

} // namespace retick::detail
