#include "ecs/filter_update.hpp"
#include "relations/hierarchy_links.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/ecs/rebuild_indices.hpp>

namespace retick::detail {
namespace {

Error contradiction(const std::string& subject, std::uint32_t index, const char* problem) {
    return {ErrorCode::corrupt, subject + " names entity " + std::to_string(index) + problem};
}

/// Each dead index must await reuse exactly once, unless its generations have run out.
Result<> rebuild_entities(Storage& storage) {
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
        storage.counter(alive_counter) += (generations[index] & dead_bit) == 0 ? 1U : 0U;
    }
    extend_membership_columns(storage);
    return {};
}

Result<> add_to_mask(Storage& storage, ComponentId id, std::uint32_t index) {
    const auto generations = storage.column<std::uint32_t>(generations_column);
    const std::string_view name = storage.layout()[id].info.type->name;
    if (index >= generations.size() || (generations[index] & dead_bit) != 0) {
        return contradiction(std::string{name}, index, ", which is not alive");
    }
    std::uint32_t& word = storage.column<std::uint32_t>(masks_column)
                              .edit(index * storage.layout().mask_words + number(id) / 32);
    const std::uint32_t bit = 1U << (number(id) % 32);
    if ((word & bit) != 0) {
        return contradiction(std::string{name}, index, " twice");
    }
    word |= bit;
    return {};
}

Result<> rebuild_from_bits(Storage& storage, ComponentId id, std::span<const std::uint64_t> bits) {
    for (std::uint32_t word = 0; word < bits.size(); ++word) {
        for (std::uint64_t rest = bits[word]; rest != 0; rest &= rest - 1) {
            const std::uint32_t index = word * 64 + static_cast<std::uint32_t>(std::countr_zero(rest));
            if (auto entered = add_to_mask(storage, id, index); !entered) {
                return entered;
            }
        }
    }
    return {};
}

Result<> rebuild_packed_pool(Storage& storage, ComponentId id) {
    const SparseSet pool{storage, id};
    if (pool.size() != storage.length(values_column(id))) {
        return Error{ErrorCode::corrupt, std::string{storage.layout()[id].info.type->name} + " has " +
                                             std::to_string(storage.length(values_column(id))) +
                                             " values for " + std::to_string(pool.size()) + " entities"};
    }
    for (std::uint32_t position = 0; position < pool.size(); ++position) {
        if (auto entered = add_to_mask(storage, id, pool.index_at(position)); !entered) {
            return entered;
        }
        pool.set_entry(pool.index_at(position), position);
    }
    return {};
}

void rebuild_filters(Storage& storage) {
    const Layout& layout = storage.layout();
    const auto generations = storage.column<std::uint32_t>(generations_column);
    const auto masks = storage.column<std::uint32_t>(masks_column);
    for (std::uint32_t index = 0; index < generations.size(); ++index) {
        if ((generations[index] & dead_bit) == 0) {
            const std::uint32_t* const mask = &masks[index * layout.mask_words];
            for_each_candidate_filter(layout, mask, [&](const FilterTest& test) {
                members_of(storage, test).flip_if(test.matches(mask), BitPlace{index}, 1);
            });
        }
    }
}

/// Follows the order of the first pool, so nothing moves in a group that is in order already.
void rebuild_group(Storage& storage, const FilterLayout& group) {
    const SparseSet first{storage, group.owned[0]};
    for (std::uint32_t position = 0; position < first.size(); ++position) {
        regroup_if_misplaced(storage, group, first.index_at(position));
    }
}

} // namespace

Result<> rebuild_indices(World& world) {
    Storage& storage = Access::storage(world);
    const Layout& layout = storage.layout();
    Result<> result = rebuild_entities(storage);
    for (std::uint32_t i = 0; result && i < layout.components.size(); ++i) {
        const ComponentId id{i};
        if (const auto bits = layout.bits_of(id)) {
            result = rebuild_from_bits(storage, id, storage.bits(*bits));
        } else if (layout[id].store == Store::packed) {
            result = rebuild_packed_pool(storage, id);
        }
    }
    if (!result) {
        return result;
    }
    rebuild_filters(storage);
    for (const FilterLayout& filter : layout.filters) {
        if (!filter.owned.empty()) {
            rebuild_group(storage, filter);
        }
    }
    return layout.hierarchy ? HierarchyLinks::check(Access::registry(world)) : Result<>{};
}

} // namespace retick::detail
