#include "format/players_record.hpp"

#include <retick/core/detail/ecs/access.hpp>

namespace retick::detail {
namespace {

constexpr std::size_t max_player_name_size = 64;

} // namespace

Bytes encode_players(const World& world) {
    Bytes bytes;
    if (!world.players().empty()) {
        append_number<std::uint64_t>(bytes, world.players().mask());
    }
    for (const PlayerId player : world.players()) {
        append_text(bytes, Access::origin(world).name_of(player));
    }
    return bytes;
}

Result<WorldOrigin> read_players_record(const RecordReader& reader,
                                        const std::optional<RecordHeader>& record) {
    if (!record) {
        return WorldOrigin{};
    }
    const auto payload = reader.read(*record);
    if (!payload) {
        return payload.error();
    }
    ByteReader in{payload->bytes(), "the players record"};
    const PlayerSet players = PlayerSet::from_mask(in.number<std::uint64_t>());
    auto names = std::make_shared<PlayerNames>();
    for (const PlayerId player : players) {
        (*names)[player.index] = as_text(in.take(in.count(max_player_name_size, "bytes of a name")));
    }
    if (const auto finished = in.finish(); !finished) {
        return finished.error();
    }
    return WorldOrigin{.players = players, .names = std::move(names)};
}

} // namespace retick::detail
