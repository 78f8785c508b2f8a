// Adding and removing components and tags.
#include "ecs/attach.hpp"
#include "ecs/filter_update.hpp"

namespace retick::detail {

void Registry::update_filters_and_groups(ComponentId component, std::uint32_t index, bool present) {
    const std::uint32_t* const mask = mask_of(index);
    for (const FilterTest& test : layout()[component].filter_tests) {
        if (test.is_plain) {
            members_of(storage_, test)
                .flip_if(test.first.matches(mask), BitPlace{index}, present ? test.gain : 0U - test.gain);
        } else if (test.matches(mask)) {
            set_member(test, index, test.is_joined_if(present));
        }
    }
}

bool Registry::has_room_in(ComponentId pool, std::initializer_list<Entity> entities) const {
    if (layout()[pool].store == Store::by_entity) {
        return true;
    }
    const auto sparse = storage_.column<std::uint32_t>(sparse_column(pool));
    const auto lacking = std::count_if(entities.begin(), entities.end(), [&](Entity entity) {
        return entity.index >= sparse.size() || sparse[entity.index] == no_position;
    });
    return static_cast<std::uint32_t>(lacking) <=
           layout()[pool].capacity - storage_.length(entities_column(pool));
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
    set_mask_bit<true>(entity.index, pool);
    return value_position(storage_, pool, entity.index);
}

bool Registry::remove(Entity entity, ComponentId pool) {
    require_alive(entity, "remove");
    return strip(entity.index, pool);
}

/// A group is left before the value goes.
bool Registry::strip(std::uint32_t index, ComponentId component) {
    if (!set_mask_bit<false>(index, component)) {
        return false;
    }
    if (layout()[component].is_owner) [[unlikely]] {
        release_owned(index, component);
    }
    detach(index, component);
    return true;
}

void Registry::prepare_tag(std::uint32_t index, std::uint32_t generation, ComponentId tag, bool present) {
    require_alive({index, generation}, present ? "add" : "remove");
    grow_to(storage_, values_column(tag), index);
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
