// What one loaded piece of content holds, by name. An asset that has one gives it as `retick_manifest()`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace retick::detail {

struct ContentEntry {
    std::string name; // for a person, such as `prefab "goblin"`
    std::uint64_t hash = 0;

    friend auto operator<=>(const ContentEntry&, const ContentEntry&) = default;
};

struct ContentManifest {
    std::uint64_t hash = 0; // of all the entries
    std::vector<ContentEntry> entries;
};

} // namespace retick::detail
