// Values and entities while files are still being applied to them.
#pragma once

#include <retick/core/detail/ecs/layout.hpp>

#include <map>
#include <string>
#include <vector>

namespace retick::detail {

/// What an Entity field is to name.
struct DraftLink {
    std::size_t up =
        0;            // how many parents lead from the field's entity to the prefab in which this was written
    std::string path; // of names of children, from there
    std::optional<std::uint32_t> object; // of a level, in place of those two
    std::string origin;                  // the file, the line and the field
};

struct DraftValue {
    std::vector<std::byte> bytes; // as in memory, with every list empty and every link null
    std::map<std::size_t, std::vector<DraftValue>> lists{}; // these two are by their offsets
    std::map<std::size_t, DraftLink> links{};

    [[nodiscard]] static DraftValue default_of(const TypeInfo& type);
    /// The memory that a copy takes.
    [[nodiscard]] std::uint64_t weight() const;
};

struct DraftEntity {
    std::string name;
    std::map<ComponentId, DraftValue> components;
    std::vector<DraftEntity> children;

    [[nodiscard]] std::uint64_t weight() const;
};

} // namespace retick::detail
