// Creating and destroying entities.
#include "ecs/filter_update.hpp"

namespace retick::detail {

Registry::Registry(const Layout& layout, Allocator* allocator, Storage::Fit fit)
    : storage_(layout, allocator, fit), deferred_(VectorAllocator<Deferred>{allocator}),
      has_deferred_moves_(layout.filters.size(), 0, deferred_.get_allocator()),
      spare_bitsets_(deferred_.get_allocator()) {}

RETICK_DETAIL_INLINE void Registry::set_member_if_matching(std::span<const FilterTest> filter_tests,
                                                           std::uint32_t index, bool member) {
    for (const FilterTest& test : filter_tests) {
        if (test.matches(mask_of(index))) {
            set_member(test, index, member);
        }
    }
}

Entity Registry::allocate_new_index() {
    const auto generations = storage_.column<std::uint32_t>(generations_column);
    generations.push(1);
    storage_.column<std::uint32_t>(masks_column).extend(generations.size() * layout().mask_words, 0);
    return {generations.size() - 1, 1};
}

Entity Registry::create(std::span<const ComponentId> components) {
    if (!has_room(1, components)) [[unlikely]] {
        return {};
    }
    const Entity entity = allocate_index();
    for (const ComponentId id : components) {
        flip_mask_bit(entity.index, id, true);
        if (layout()[id].info.role == Role::tag) {
            flip_bit(storage_, values_column(id), entity.index);
        } else {
            SparseSet{storage_, id}.append(entity.index);
        }
    }
    set_member_if_matching(layout().unanchored, entity.index, true);
    for (const ComponentId id : components) {
        set_member_if_matching(layout()[id].anchored, entity.index, true);
    }
    return entity;
}

void Registry::destroy(Entity entity) {
    require_alive(entity, "destroy");
    const std::uint32_t index = entity.index;
    const std::uint32_t words = layout().mask_words;
    const auto masks = storage_.column<std::uint32_t>(masks_column);
    edited_ = Edited::yes;
    set_member_if_matching(layout().unanchored, index, false);
    for (std::uint32_t word = 0; word < words; ++word) {
        // A group is anchored at its first component, so it is left before any of its pools loses the value.
        for (std::uint32_t bits = masks[index * words + word]; bits != 0; bits &= bits - 1) {
            const ComponentId id{word * 32 + static_cast<std::uint32_t>(std::countr_zero(bits))};
            set_member_if_matching(layout()[id].anchored, index, false);
            detach(index, id);
        }
    }
    for (std::uint32_t word = 0; word < words; ++word) {
        masks.edit(index * words + word) = 0;
    }
    storage_.column<std::uint32_t>(generations_column).edit(index) = entity.generation | dead_bit;
    --storage_.counter(alive_counter);
    in_loop() ? defer_release(index) : release_index(index);
}

void Registry::clear() {
    const auto generations = storage_.column<std::uint32_t>(generations_column);
    for (std::uint32_t index = generations.size(); index-- > 0;) {
        if ((generations[index] & dead_bit) == 0) {
            destroy({index, generations[index]});
        }
    }
}

} // namespace retick::detail
