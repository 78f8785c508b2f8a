// A schema as it was declared, before it is checked and laid out.
#pragma once

#include <retick/core/detail/reflect/component_info.hpp>

#include <limits>
#include <memory>
#include <vector>

namespace retick::detail {

inline constexpr std::uint32_t entity_limit = std::uint32_t{1} << 24U;
inline constexpr std::uint32_t default_max_entities = 65'536;
inline constexpr std::uint64_t default_max_list_bytes = std::uint64_t{32} << 20U;

struct ComponentSpec {
    ComponentInfo info;
    std::uint32_t capacity = std::numeric_limits<std::uint32_t>::max(); // cut down to max_entities
    bool by_entity = false; // for a pool that no group owns; it then has no capacity of its own
};

/// Names a filter by the sums of its components' keys.
struct FilterKey {
    std::uint64_t included = 0;
    std::uint64_t excluded = 0;
    std::uint64_t owned = 0;

    [[nodiscard]] constexpr std::uint64_t value() const {
        return mix(mix(mix(1, included), excluded), owned);
    }
};

/// Each list holds component keys.
struct FilterSpec {
    std::vector<std::uint64_t> included;
    std::vector<std::uint64_t> excluded;
    std::vector<std::uint64_t> owned; // the included pools that a group orders; none for a plain filter

    /// Ignores the order within each list.
    [[nodiscard]] std::uint64_t key() const;
};

struct SchemaSpec {
    std::uint32_t max_entities = 0;
    std::uint64_t max_list_bytes = 0;
    bool has_default_max_entities = false; // the game did not choose it
    bool has_default_max_list_bytes = false;
    std::vector<ComponentSpec> components;
    std::vector<FilterSpec> filters;
    std::shared_ptr<const void> type_owner; // keeps alive any TypeInfo that was made at run time

    [[nodiscard]] bool has_group_that_owns(const ComponentInfo& component) const;
};

} // namespace retick::detail
