// Adding and removing components and tags.
#include "ecs/attach.hpp"
#include "ecs/filter_update.hpp"

namespace retick::detail {

RETICK_DETAIL_NOINLINE void Registry::notify_in_full(std::span<const FilterTest> filter_tests,
                                                     std::uint32_t index, bool present) {
    for (const FilterTest& test : filter_tests) {
        if (test.matches(mask_of(index))) {
            set_member(test, index, test.includes == present);
        }
    }
}

/// Updates the filters that name a component whose mask bit has just flipped.
RETICK_DETAIL_INLINE void Registry::notify(ComponentId component, std::uint32_t index, bool present) {
    edited_ = Edited::yes;
    const std::uint32_t* mask = mask_of(index);
    const std::vector<FilterTest>& filter_tests = layout()[component].filter_tests;
    for (const FilterTest *test = filter_tests.data(), *end = test + filter_tests.size(); test != end;
         ++test) {
        if (!test->is_plain) [[unlikely]] {
            return notify_in_full({test, end}, index, present);
        }
        // Whether an entity matches is hard to predict, so the update is made either way.
        flip_member_if(test->first.matches(mask), storage_, *test, index, test->includes == present);
    }
}

std::uint32_t Registry::add(Entity entity, ComponentId pool) {
    require_alive(entity, "add");
    if (position(entity, pool) < absent_bit) [[unlikely]] {
        fail_present(entity, pool);
    }
    const SparseSet packed{storage_, pool};
    if (const std::uint32_t entry = packed.entry(entity.index); entry != no_position) {
        packed.set_entry(entity.index, entry & ~absent_bit); // removed earlier in this loop, and still there
    } else if (layout()[pool].store == Store::by_entity || packed.size() < layout()[pool].capacity) {
        attach(entity.index, pool);
    } else {
        return absent_bit;
    }
    flip_mask_bit(entity.index, pool, true);
    notify(pool, entity.index, true);
    return value_position(storage_, pool, entity.index);
}

bool Registry::remove(Entity entity, ComponentId pool) {
    require_alive(entity, "remove");
    if (!flip_mask_bit(entity.index, pool, false)) {
        return false;
    }
    notify(pool, entity.index, false);
    detach(entity.index, pool);
    return true;
}

template <bool Present>
RETICK_DETAIL_INLINE bool Registry::set_tag(Entity entity, ComponentId tag) {
    require_alive(entity, Present ? "add" : "remove");
    if (!flip_mask_bit(entity.index, tag, Present)) {
        return false;
    }
    flip_bit_if(true, storage_, values_column(tag), entity.index);
    notify(tag, entity.index, Present);
    return true;
}

RETICK_DETAIL_NOINLINE bool Registry::grow_and_add_tag(Entity entity, ComponentId tag) {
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
    const auto strip = [&](std::uint32_t index) {
        if (flip_mask_bit(index, component, false)) {
            notify(component, index, false);
            detach(index, component);
        }
    };
    if (const auto column = layout().bits_of(component)) {
        const auto bits = storage_.column<std::uint64_t>(*column);
        for (std::uint32_t word = bits.size(); word-- > 0;) {
            while (bits[word] != 0) {
                strip(word * 64 + 63 - static_cast<std::uint32_t>(std::countl_zero(bits[word])));
            }
        }
    } else {
        const SparseSet pool{storage_, component};
        for (std::uint32_t position = pool.size(); position-- > 0;) {
            strip(pool.index_at(position));
        }
    }
}

} // namespace retick::detail
