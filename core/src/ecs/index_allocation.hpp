// Hands out entity indices, and takes them back.
#pragma once

#include <retick/core/detail/base/inline.hpp>
#include <retick/core/detail/ecs/registry.hpp>

namespace retick::detail {

inline bool Registry::has_room(std::size_t count, std::span<const ComponentId> components) const {
    if (layout().has_small_pools) {
        for (const ComponentId id : components) {
            if (layout()[id].store == Store::packed &&
                count > layout()[id].capacity - storage_.length(entities_column(id))) {
                return false;
            }
        }
    }
    const std::uint32_t reusable = storage_.length(free_column);
    return count <= reusable ||
           count - reusable <= layout().max_entities - storage_.length(generations_column);
}

inline Entity reuse_index(Column<std::uint32_t> generations, std::uint32_t index) {
    std::uint32_t& generation = generations.edit(index);
    generation = (generation & ~dead_bit) + 1;
    return {index, generation};
}

RETICK_DETAIL_INLINE Entity Registry::allocate_index() {
    ++storage_.counter(alive_counter);
    const auto free = storage_.column<std::uint32_t>(free_column);
    if (free.size() == 0) [[unlikely]] {
        return allocate_new_index();
    }
    return reuse_index(storage_.column<std::uint32_t>(generations_column), free.pop());
}

inline void Registry::release_index(std::uint32_t index) {
    if (storage_.column<std::uint32_t>(generations_column)[index] != (last_generation | dead_bit)) {
        storage_.column<std::uint32_t>(free_column).push(index);
    }
}

} // namespace retick::detail
