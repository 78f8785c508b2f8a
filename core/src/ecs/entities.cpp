// Creating and destroying entities.
#include "ecs/attach.hpp"
#include "ecs/filter_update.hpp"
#include "ecs/index_allocation.hpp"

namespace retick::detail {

Registry::Registry(const Layout& layout, Allocator* allocator, Storage::Fit fit)
    : storage_(layout, allocator, fit), deferred_(VectorAllocator<Deferred>{allocator}),
      has_deferred_moves_(layout.filters.size(), 0, deferred_.get_allocator()),
      spare_bitsets_(deferred_.get_allocator()), spare_lists_(deferred_.get_allocator()) {}

RETICK_DETAIL_NOINLINE Entity Registry::allocate_new_index() {
    const auto generations = storage_.column<std::uint32_t>(generations_column);
    generations.push(1);
    extend_membership_columns(storage_);
    return {generations.size() - 1, 1};
}

template <bool MayMove, bool Narrow>
Entity Registry::create_one(std::span<const ComponentId> components) {
    if (!has_room(1, MayMove ? components : std::span<const ComponentId>{})) [[unlikely]] {
        return {};
    }
    const Entity entity = allocate_index();
    const std::uint32_t index = entity.index;
    std::uint32_t* const mask = edit_mask(index, Narrow ? 1 : layout().mask_words);
    for (const ComponentId id : components) {
        mask[Narrow ? 0 : number(id) / 32] |= 1U << (number(id) % 32);
        attach<MayMove>(index, id);
    }
    for_each_matching_filter(layout(), components, mask,
                             [&](const FilterTest& test)
                                 RETICK_DETAIL_INLINE_LAMBDA { set_member<MayMove>(test, index, true); });
    return entity;
}

template <bool MayMove, bool Narrow>
void Registry::destroy_one(Entity entity) {
    require_alive(entity, "destroy");
    const std::uint32_t index = entity.index;
    edited_ = Edited::yes;
    if (!layout().owners.empty()) [[unlikely]] {
        release_owned(index);
    }
    storage_.column<std::uint32_t>(generations_column).edit(index) = entity.generation | dead_bit;
    --storage_.counter(alive_counter);

    const std::uint32_t words = Narrow ? 1 : layout().mask_words;
    std::uint32_t* const mask = edit_mask(index, words);
    const auto leave = [&](const FilterTest& test)
                           RETICK_DETAIL_INLINE_LAMBDA { set_member<MayMove>(test, index, false); };
    for_each_match(layout().unanchored, mask, leave);
    // A group is anchored at its first component, so it is left before any of its pools loses the value.
    for_each_component({mask, words}, [&](ComponentId id) RETICK_DETAIL_INLINE_LAMBDA {
        for_each_match(layout()[id].anchored, mask, leave);
        detach<MayMove>(index, id);
    });
    std::fill_n(mask, words, 0U);
    in_loop() ? defer_release(index) : release_index(index);
}

Entity Registry::create(std::span<const ComponentId> components) {
    if (layout().has_packed_pools) {
        return create_one<true, false>(components);
    }
    return layout().mask_words == 1 ? create_one<false, true>(components)
                                    : create_one<false, false>(components);
}

void Registry::destroy(Entity entity) {
    if (layout().has_packed_pools) {
        return destroy_one<true, false>(entity);
    }
    return layout().mask_words == 1 ? destroy_one<false, true>(entity) : destroy_one<false, false>(entity);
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
