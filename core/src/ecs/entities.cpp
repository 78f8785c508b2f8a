// Creating and destroying entities.
#include "ecs/attach.hpp"
#include "ecs/filter_update.hpp"
#include "ecs/index_allocation.hpp"

namespace retick::detail {

Registry::Registry(const Layout& layout, Allocator* allocator, Storage::Fit fit)
    : storage_(layout, allocator, fit), deferred_(VectorAllocator<Deferred>{allocator}),
      has_deferred_moves_(layout.filters.size(), 0, deferred_.get_allocator()),
      spare_bitsets_(deferred_.get_allocator()) {}

/// Puts the entity into, or takes it out of, every filter that its mask matches.
RETICK_DETAIL_INLINE void Registry::set_member_of_matching(std::uint32_t index, bool member) {
    for_each_matching_filter(layout(), mask_of(index),
                             [&](const FilterTest& test)
                                 RETICK_DETAIL_INLINE_LAMBDA { set_member(test, index, member); });
}

Entity Registry::allocate_new_index() {
    const auto generations = storage_.column<std::uint32_t>(generations_column);
    generations.push(1);
    extend_membership_columns(storage_);
    return {generations.size() - 1, 1};
}

Entity Registry::create(std::span<const ComponentId> components) {
    if (!has_room(1, components)) [[unlikely]] {
        return {};
    }
    const Entity entity = allocate_index();
    for (const ComponentId id : components) {
        flip_mask_bit(entity.index, id, true);
        attach(entity.index, id);
    }
    set_member_of_matching(entity.index, true);
    return entity;
}

void Registry::destroy(Entity entity) {
    require_alive(entity, "destroy");
    const std::uint32_t index = entity.index;
    const std::uint32_t words = layout().mask_words;
    const auto masks = storage_.column<std::uint32_t>(masks_column);
    edited_ = Edited::yes;
    set_member_of_matching(index, false);
    for_each_component(layout(), mask_of(index),
                       [&](ComponentId id) RETICK_DETAIL_INLINE_LAMBDA { detach(index, id); });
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
