#include "relations/hierarchy_links.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/ecs/rebuild_indices.hpp>

#include <bit>

namespace retick::detail {
namespace {

Error contradiction(const std::string& subject, std::uint32_t index, const char* problem) {
    return {ErrorCode::corrupt, subject + " names entity " + std::to_string(index) + problem};
}

/// Each dead index must await reuse exactly once, unless its generations have run out.
Result<> check_entities(const Storage& storage) {
    const auto generations = storage.column<std::uint32_t>(generations_column);
    const auto free = storage.column<std::uint32_t>(free_column);
    const auto is_reusable = [&](std::uint32_t index) {
        return (generations[index] & dead_bit) != 0 && generations[index] != (dead_bit | last_generation);
    };

    std::vector<bool> listed(generations.size());
    for (const std::uint32_t index : std::span{free.data(), free.size()}) {
        if (index >= generations.size() || !is_reusable(index) || listed[index]) {
            return contradiction("the list of free indices", index, ", which is not free or is listed twice");
        }
        listed[index] = true;
    }
    for (std::uint32_t index = 0; index < generations.size(); ++index) {
        if ((generations[index] & ~dead_bit) == 0) {
            return contradiction("the table of generations", index, " with generation 0");
        }
        if (is_reusable(index) != listed[index]) {
            return contradiction("the table of generations", index,
                                 " as free, but the list of free indices lacks it");
        }
    }
    return {};
}

Result<> add_to_mask(Registry& registry, ComponentId id, std::uint32_t index) {
    const Generations generations = generations_of(registry.storage());
    const std::string_view name = registry.layout()[id].info.type->name;
    if (index >= generations.size() || (generations[index] & dead_bit) != 0) {
        return contradiction(std::string{name}, index, ", which is not alive");
    }
    if (registry.filters().has(index, id)) {
        return contradiction(std::string{name}, index, " twice");
    }
    registry.filters().restore_component(index, id);
    return {};
}

Result<> rebuild_from_bits(Registry& registry, ComponentId id, std::span<const std::uint64_t> bits) {
    for (std::uint32_t word = 0; word < bits.size(); ++word) {
        for (std::uint64_t rest = bits[word]; rest != 0; rest &= rest - 1) {
            const std::uint32_t index = word * 64 + static_cast<std::uint32_t>(std::countr_zero(rest));
            if (auto entered = add_to_mask(registry, id, index); !entered) {
                return entered;
            }
        }
    }
    return {};
}

Result<> rebuild_packed_pool(Registry& registry, ComponentId id) {
    const Storage& storage = registry.storage();
    const auto indices = storage.column<std::uint32_t>(entities_column(id)).elements();
    if (indices.size() != storage.length(values_column(id))) {
        return Error{ErrorCode::corrupt, std::string{storage.layout()[id].info.type->name} + " has " +
                                             std::to_string(storage.length(values_column(id))) +
                                             " values for " + std::to_string(indices.size()) + " entities"};
    }
    for (const std::uint32_t index : indices) {
        if (auto entered = add_to_mask(registry, id, index); !entered) {
            return entered;
        }
    }
    registry.pools().rebuild_positions(id);
    return {};
}

/// Follows the order of the first pool, so nothing moves in a group that is in order already.
void rebuild_group(Registry& registry, FilterId id) {
    const Storage& storage = registry.storage();
    const FilterLayout& group = storage.layout()[id];
    const auto members = storage.column<std::uint64_t>(group.members);
    for (const std::uint32_t index :
         storage.column<std::uint32_t>(entities_column(group.owned[0])).elements()) {
        registry.pools().regroup_if_misplaced(id, index, test_bit(members, index));
    }
}

} // namespace

Result<> rebuild_indices(World& world) {
    Registry& registry = Access::registry(world);
    const Layout& layout = registry.layout();
    Result<> result = check_entities(registry.storage());
    registry.entities().recount();
    registry.filters().cover(registry.entities().index_count());
    for (std::uint32_t i = 0; result && i < layout.components.size(); ++i) {
        const ComponentId id{i};
        if (const auto bits = layout.bits_of(id)) {
            result = rebuild_from_bits(registry, id, registry.storage().bits(*bits));
        } else if (layout[id].store == Store::packed) {
            result = rebuild_packed_pool(registry, id);
        }
    }
    if (!result) {
        return result;
    }
    registry.filters().rebuild_members(registry.entities().generations());
    for (std::uint32_t i = 0; i < layout.filters.size(); ++i) {
        if (!layout.filters[i].owned.empty()) {
            rebuild_group(registry, FilterId{i});
        }
    }
    return HierarchyLinks::check(world);
}

} // namespace retick::detail
