// Where content is read from.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace retick {

/// The bytes of files by their paths, with `/` between folders: for a game that keeps its data in an archive.
using MemoryFiles = std::map<std::string, std::string>;

/// A path on the disk, or `{path, files}` for one among files in memory. The files that it names in turn,
/// such as a level's tilesets, come from the same place.
struct ContentSource {
    template <class Path>
        requires std::is_convertible_v<const Path&, std::filesystem::path>
    ContentSource(const Path& on_disk) : path(on_disk) {}
    /// `in_memory` must outlive the call that this is given to.
    ContentSource(std::filesystem::path name, const MemoryFiles& in_memory)
        : path(std::move(name)), files(&in_memory) {}

    std::filesystem::path path;
    const MemoryFiles* files = nullptr;
};

} // namespace retick
