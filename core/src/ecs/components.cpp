// Adding and removing components and tags.
#include "ecs/attach.hpp"
#include "ecs/filter_update.hpp"

namespace retick::detail {

/// Returns true, so that it can be its caller's last step.
RETICK_DETAIL_NOINLINE bool Registry::notify_in_full(ComponentId component, std::uint32_t index,
                                                     bool present) {
    const std::uint32_t* const mask = mask_of(index);
    for (const FilterTest& test : layout()[component].filter_tests) {
        if (test.is_plain) {
            flip_member_if(test.first.matches(mask), storage_, test, BitPlace{index},
                           present ? test.gain : 0U - test.gain);
        } else if (test.matches(mask)) {
            set_member(test, index, test.is_joined_if(present));
        }
    }
    return true;
}

/// Sets or clears the component's bit in the mask, and updates the filters that name it. In between it calls
/// `when_changed()`. Returns false, and does nothing, if the bit says `Present` already.
template <bool Present>
RETICK_DETAIL_INLINE bool Registry::set_mask_bit(std::uint32_t index, ComponentId component,
                                                 auto when_changed) {
    const auto masks = storage_.column<std::uint32_t>(masks_column);
    const std::size_t place = std::size_t{index} * layout().mask_words + number(component) / 32;
    const std::uint32_t word = masks.data()[place];
    if ((word >> (number(component) % 32) & 1U) == (Present ? 1U : 0U)) [[unlikely]] {
        return false;
    }
    masks.edit(place) = word ^ 1U << (number(component) % 32);
    edited_ = Edited::yes;
    when_changed();

    const ComponentLayout& subject = layout()[component];
    if (!subject.has_only_local_tests) {
        return notify_in_full(component, index, Present);
    }
    const BitPlace bit{index};
    for (const FilterTest& test : subject.filter_tests) {
        // Whether an entity matches is hard to predict, so the update is made either way.
        flip_member_if((word & test.first.care) == test.first.want, storage_, test, bit,
                       Present ? test.gain : 0U - test.gain);
    }
    return true;
}

std::size_t Registry::add(Entity entity, ComponentId pool) {
    require_alive(entity, "add");
    if (has_mask_bit(entity.index, pool)) [[unlikely]] {
        fail_present(entity, pool);
    }
    const SparseSet packed{storage_, pool};
    if (const std::uint32_t entry = packed.entry(entity.index); entry != no_position) {
        packed.set_entry(entity.index, entry & ~absent_bit); // removed earlier in this loop, and still there
    } else if (layout()[pool].store == Store::by_entity || packed.size() < layout()[pool].capacity) {
        attach(entity.index, pool);
    } else {
        return PoolLookup::none;
    }
    set_mask_bit<true>(entity.index, pool, [] {});
    return value_position(storage_, pool, entity.index);
}

bool Registry::remove(Entity entity, ComponentId pool) {
    require_alive(entity, "remove");
    return strip(entity.index, pool);
}

/// A group is left before the value goes.
bool Registry::strip(std::uint32_t index, ComponentId component) {
    if (!set_mask_bit<false>(index, component, [] {})) {
        return false;
    }
    detach(index, component);
    return true;
}

template <bool Present>
RETICK_DETAIL_INLINE bool Registry::set_tag(Entity entity, ComponentId tag) {
    require_alive(entity, Present ? "add" : "remove");
    return set_mask_bit<Present>(entity.index, tag, [&]() RETICK_DETAIL_INLINE_LAMBDA {
        BitPlace{entity.index}.flip(storage_, values_column(tag));
    });
}

RETICK_DETAIL_COLD bool Registry::grow_and_add_tag(Entity entity, ComponentId tag) {
    require_alive(entity, "add");
    grow_to(storage_, values_column(tag), entity.index);
    return set_tag<true>(entity, tag);
}

bool Registry::add_tag(Entity entity, ComponentId tag) {
    return has_word_for(storage_, values_column(tag), entity.index) ? set_tag<true>(entity, tag)
                                                                    : grow_and_add_tag(entity, tag);
}

bool Registry::remove_tag(Entity entity, ComponentId tag) {
    return set_tag<false>(entity, tag);
}

void Registry::clear(ComponentId component) {
    if (const auto column = layout().bits_of(component)) {
        const auto bits = storage_.column<std::uint64_t>(*column);
        for (std::uint32_t word = bits.size(); word-- > 0;) {
            while (bits[word] != 0) {
                strip(word * 64 + 63 - static_cast<std::uint32_t>(std::countl_zero(bits[word])), component);
            }
        }
    } else {
        const SparseSet pool{storage_, component};
        for (std::uint32_t position = pool.size(); position-- > 0;) {
            strip(pool.index_at(position), component);
        }
    }
}

} // namespace retick::detail
