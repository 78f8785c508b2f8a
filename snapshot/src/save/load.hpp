// Makes a World from a saved one.
#pragma once

#include "format/world_record.hpp"

#include <retick/snapshot/save.hpp>

namespace retick::detail {

struct SaveFile {
    GameInfo game;
    SavedWorld world;
};

/// Raises the default `max_data_size` to the largest world record of `schema`, so that a game can load
/// whatever it saves. The game has reserved that much memory for a world already.
[[nodiscard]] FileLimits limits_for(const Schema& schema, FileLimits limits);

/// Reads all the records of a save.
Result<SaveFile> read_save(RecordReader& reader);

/// `world` is new, and after an error may only be destroyed. `version` is the game's, from the file.
Result<LoadReport> load_into_new(World& world, const SavedWorld& saved, const LoadOptions& options,
                                 std::string_view version = {});

/// After an error `world` is untouched.
Result<LoadReport> load_into(World& world, const SaveFile& save, const LoadOptions& options);

/// Builds the world on a schema made from the file's own, for a reader that lacks the game. It has no groups,
/// no room to grow, and only the components that are in use.
Result<World> load_without_game(const SavedWorld& saved, const FileLimits& limits);

} // namespace retick::detail
