#include "format/game_record.hpp"

namespace retick {
namespace {

constexpr std::size_t max_game_version_size = 255;
constexpr std::size_t max_game_data_size = std::size_t{16} << 20U;

} // namespace

Result<detail::Bytes> detail::encode_game_info(const GameInfo& game) {
    if (game.version.size() > max_game_version_size || game.data.size() > max_game_data_size) {
        return Error{ErrorCode::too_large, "GameInfo has " + std::to_string(game.version.size()) +
                                               " bytes of version and " + std::to_string(game.data.size()) +
                                               " of data, and the limits are 255 bytes and 16 MiB"};
    }
    Bytes bytes;
    append_text(bytes, game.version);
    append_counted(bytes, game.data);
    return bytes;
}

Result<GameInfo> detail::read_game_record(RecordReader& reader) {
    const auto payload = reader.read_next(RecordType::game);
    if (!payload) {
        return payload.error();
    }
    ByteReader in{payload->bytes(), "the game record"};
    const ByteView version = in.take(in.count(max_game_version_size, "bytes of version"));
    const ByteView data = in.take(in.count(max_game_data_size, "bytes of data"));
    if (const auto finished = in.finish(); !finished) {
        return finished.error();
    }
    return GameInfo{std::string{as_text(version)}, {data.begin(), data.end()}};
}

Result<GameInfo> read_game_info(const std::filesystem::path& path, const FileLimits& limits) {
    auto reader = detail::RecordReader::open(path, limits);
    return detail::with_path(path, reader ? detail::read_game_record(*reader) : reader.error());
}

Result<GameInfo> game_info_from_bytes(std::span<const std::byte> bytes, const FileLimits& limits) {
    auto reader = detail::RecordReader::open(bytes, limits);
    return reader ? detail::read_game_record(*reader) : reader.error();
}

} // namespace retick
