#include "ecs/bit_column.hpp"
#include "ecs/sparse_set.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/ecs/rebuild_indices.hpp>

namespace retick::detail {
namespace {

Error contradiction(const std::string& subject, std::uint32_t index, const char* fault) {
    return {ErrorCode::corrupt, subject + " names entity " + std::to_string(index) + fault};
}

/// Each dead index must await reuse exactly once, unless its generations have run out.
Result<> reindex_entities(Storage& storage) {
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
    storage.column<std::uint32_t>(masks_column).extend(generations.size() * storage.layout().mask_words, 0);
    return {};
}

Result<> enter_in_mask(Storage& storage, ComponentId id, std::uint32_t index) {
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

Result<> reindex_tag(Storage& storage, ComponentId id) {
    const auto bits = storage.column<std::uint64_t>(values_column(id));
    for (std::uint32_t word = 0; word < bits.size(); ++word) {
        for (std::uint64_t rest = bits[word]; rest != 0; rest &= rest - 1) {
            const std::uint32_t index = word * 64 + static_cast<std::uint32_t>(std::countr_zero(rest));
            if (auto entered = enter_in_mask(storage, id, index); !entered) {
                return entered;
            }
        }
    }
    return {};
}

Result<> reindex_pool(Storage& storage, ComponentId id) {
    const Pool pool{storage, id};
    if (pool.size() != storage.length(values_column(id))) {
        return Error{ErrorCode::corrupt, std::string{storage.layout()[id].info.type->name} +
                                             " does not have one value for each of its entities"};
    }
    for (std::uint32_t position = 0; position < pool.size(); ++position) {
        if (auto entered = enter_in_mask(storage, id, pool.index_at(position)); !entered) {
            return entered;
        }
        pool.set_entry(pool.index_at(position), position);
    }
    return {};
}

void reindex_filters(Storage& storage, std::span<const Watcher> filters) {
    const auto generations = storage.column<std::uint32_t>(generations_column);
    const auto masks = storage.column<std::uint32_t>(masks_column);
    for (const Watcher& filter : filters) {
        for (std::uint32_t index = 0; index < generations.size(); ++index) {
            if ((generations[index] & dead_bit) == 0 &&
                filter.matches(&masks[index * storage.layout().mask_words])) {
                flip_bit(storage, filter.members, index);
                ++storage.counter(filter.count);
            }
        }
    }
}

/// Follows the order of the first pool, so nothing moves in a group that is in order already.
void reindex_group(Storage& storage, const FilterLayout& group) {
    const Pool first{storage, group.owned[0]};
    for (std::uint32_t position = 0; position < first.size(); ++position) {
        const std::uint32_t index = first.index_at(position);
        if (test_bit(storage.column<std::uint64_t>(group.members), index)) {
            regroup(storage, group, index, true);
        }
    }
}

} // namespace

Result<> reindex(World& world) {
    Storage& storage = Access::storage(world);
    const Layout& layout = storage.layout();
    Result<> result = reindex_entities(storage);
    for (std::uint32_t id = 0; result && id < layout.components.size(); ++id) {
        if (const Role role = layout.components[id].info.role; role != Role::singleton) {
            result = (role == Role::tag ? reindex_tag : reindex_pool)(storage, ComponentId{id});
        }
    }
    if (!result) {
        return result;
    }
    reindex_filters(storage, layout.unanchored);
    for (const ComponentLayout& component : layout.components) {
        reindex_filters(storage, component.anchored);
    }
    for (const FilterLayout& filter : layout.filters) {
        if (!filter.owned.empty()) {
            reindex_group(storage, filter);
        }
    }
    return {};
}

} // namespace retick::detail
