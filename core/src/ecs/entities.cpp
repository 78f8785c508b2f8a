// Creating and destroying entities.
#include "ecs/attach.hpp"
#include "ecs/filter_update.hpp"
#include "ecs/index_allocation.hpp"

namespace retick::detail {
namespace {

RETICK_DETAIL_INLINE void flip_matching(std::span<const FilterLink> links, std::uint32_t mask, BitPlace place,
                                        std::uint32_t gain) {
    for (const FilterLink& link : links) {
        if ((mask & link.care) == link.want) {
            link.members.flip_if(true, place, gain);
        }
    }
}

} // namespace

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

template <bool MayMove>
Entity Registry::create_one(std::span<const ComponentId> components) {
    if (!has_room(1, MayMove ? components : std::span<const ComponentId>{})) [[unlikely]] {
        return {};
    }
    const Entity entity = allocate_index();
    const std::uint32_t index = entity.index;
    std::uint32_t* const mask = edit_mask(index, layout().mask_words);
    for (const ComponentId id : components) {
        mask[number(id) / 32] |= 1U << (number(id) % 32);
        attach<MayMove>(index, id);
    }
    for_each_matching_filter(layout(), components, mask,
                             [&](const FilterTest& test)
                                 RETICK_DETAIL_INLINE_LAMBDA { set_member<MayMove>(test, index, true); });
    return entity;
}

RETICK_DETAIL_INLINE void Registry::mark_dead(Entity entity) {
    require_alive(entity, "destroy");
    edited_ = Edited::yes;
    if (!layout().owners.empty()) [[unlikely]] {
        release_owned(entity.index);
    }
    storage_.column<std::uint32_t>(generations_column).edit(entity.index) = entity.generation | dead_bit;
    --storage_.counter(alive_counter);
}

RETICK_DETAIL_INLINE void Registry::retire(std::uint32_t index) {
    in_loop() ? defer_release(index) : release_index(index);
}

template <bool MayMove>
void Registry::destroy_one(Entity entity) {
    mark_dead(entity);
    const std::uint32_t index = entity.index;
    const std::uint32_t words = layout().mask_words;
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
    retire(index);
}

Entity Registry::create_narrow(std::span<const ComponentId> components) {
    if (!has_room(1, {})) [[unlikely]] {
        return {};
    }
    const Entity entity = allocate_index();
    const std::uint32_t index = entity.index;
    const BitPlace place{index};
    std::uint32_t mask = 0;
    for (const ComponentId id : components) {
        mask |= 1U << number(id);
    }
    storage_.column<std::uint32_t>(masks_column).edit(index) = mask;
    flip_matching(links_.unanchored(), mask, place, 1);
    for (const AnchorLinks* const anchors = links_.anchors().data(); const ComponentId id : components) {
        const AnchorLinks& links = anchors[number(id)];
        if (index >> links.value_shift < *links.value_count) [[likely]] {
            place.flip(links.bits);
        } else {
            attach_with_growth(index, id);
        }
        flip_matching(links.anchored, mask, place, 1);
    }
    return entity;
}

void Registry::destroy_narrow(Entity entity) {
    mark_dead(entity);
    const std::uint32_t index = entity.index;
    const BitPlace place{index};
    const std::uint32_t mask = std::exchange(storage_.column<std::uint32_t>(masks_column).edit(index), 0);
    flip_matching(links_.unanchored(), mask, place, ~0U);
    for_each_component({&mask, 1},
                       [&, anchors = links_.anchors().data()](ComponentId id) RETICK_DETAIL_INLINE_LAMBDA {
                           const AnchorLinks& links = anchors[number(id)];
                           place.flip(links.bits);
                           links.value_lines[index >> links.line_shift] = LineVersion::dirty;
                           flip_matching(links.anchored, mask, place, ~0U);
                       });
    retire(index);
}

void Registry::attach_with_growth(std::uint32_t index, ComponentId component) {
    attach<false>(index, component);
}

Entity Registry::create(std::span<const ComponentId> components) {
    if (layout().is_narrow()) {
        return create_narrow(components);
    }
    return layout().has_packed_pools ? create_one<true>(components) : create_one<false>(components);
}

void Registry::destroy(Entity entity) {
    if (layout().is_narrow()) {
        return destroy_narrow(entity);
    }
    return layout().has_packed_pools ? destroy_one<true>(entity) : destroy_one<false>(entity);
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
