#include "format/game_record.hpp"
#include "format/players_record.hpp"
#include "format/record_writer.hpp"
#include "io/atomic_file.hpp"
#include "save/load.hpp"

#include <retick/snapshot/save.hpp>

namespace retick {
namespace detail {
namespace {

Result<> replace_file(const std::filesystem::path& path, ByteView bytes) {
    auto file = AtomicFile::create(path, AtomicFile::Visible::on_commit);
    if (!file) {
        return file.error();
    }
    Result<> result = file->write(bytes);
    if (result) {
        result = file->commit();
    }
    if (!result) {
        file->discard();
    }
    return result;
}

/// `source` is a path or the file's bytes.
Result<LoadReport> load_save(const auto& source, World& world, const LoadOptions& options) {
    auto reader = RecordReader::open(source, limits_for(world.schema(), options.limits));
    const auto save = reader ? read_save(*reader) : reader.error();
    return save ? load_into(world, *save, options) : save.error();
}

} // namespace

} // namespace detail

Result<std::vector<std::byte>> world_to_bytes(const World& world, const SaveOptions& options) {
    using detail::RecordType;
    detail::RecordWriter writer{detail::FileKind::save, options.compress};
    writer.add(RecordType::game, {}, detail::encode_game_info(options.game));
    writer.add(RecordType::schema, {}, detail::encode_schema(world.schema()));
    if (!world.players().empty()) {
        writer.add(RecordType::players, world.tick(), detail::encode_players(world));
    }
    writer.add(RecordType::world, world.tick(), detail::encode_world(world));
    writer.add(RecordType::end, world.tick(), detail::Bytes{});
    return writer.take();
}

Result<> save_world(const std::filesystem::path& path, const World& world, const SaveOptions& options) {
    const auto bytes = world_to_bytes(world, options);
    return detail::with_path(path, bytes ? detail::replace_file(path, *bytes) : bytes.error());
}

Result<LoadReport> world_from_bytes(std::span<const std::byte> bytes, World& world,
                                    const LoadOptions& options) {
    return detail::load_save(bytes, world, options);
}

Result<LoadReport> load_world(const std::filesystem::path& path, World& world, const LoadOptions& options) {
    return detail::with_path(path, detail::load_save(path, world, options));
}

} // namespace retick
