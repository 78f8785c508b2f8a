// What one loaded piece of content holds, by name. An asset that has one gives it as `retick_manifest()`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace retick::detail {

struct ContentEntry {
    std::string name; // for a person, such as `prefab "goblin"`
    std::uint64_t hash = 0;
};

struct ContentManifest {
    std::uint64_t hash = 0; // of all the entries
    std::vector<ContentEntry> entries;
    /// The hashes, as they were loaded, of other content that this covers.
    std::vector<std::uint64_t> sources{};
};

/// In a step, it is misuse unless the step's assets hold the content that has this hash. `kind` and `name`
/// say what the step has used.
void require_in_assets(std::uint64_t hash, const char* kind, std::string_view name);

} // namespace retick::detail
