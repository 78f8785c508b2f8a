#include "pool.hpp"

#include <retick/core/detail/registry.hpp>

#include <functional>

namespace retick::detail {

Registry::Registry(const Layout& layout, Allocator* allocator, Storage::Fit fit)
    : storage_(layout, allocator, fit), postponed_(VectorAllocator<Postponed>{allocator}),
      unsettled_(layout.filters.size(), 0, postponed_.get_allocator()),
      spare_bitsets_(postponed_.get_allocator()) {}

// Masks, filters and groups

inline const std::uint32_t* Registry::mask_of(std::uint32_t index) const {
    return &storage_.column<std::uint32_t>(masks_column)[index * layout().mask_words];
}

/// Returns false, and does nothing, if the bit already says `present`.
inline bool Registry::flip_mask_bit(std::uint32_t index, ComponentId component, bool present) {
    const auto masks = storage_.column<std::uint32_t>(masks_column);
    const std::uint32_t word = index * layout().mask_words + number(component) / 32;
    const std::uint32_t bit = 1U << (number(component) % 32);
    if (((masks[word] & bit) != 0) == present) {
        return false;
    }
    masks.edit(word) ^= bit;
    return true;
}

template <class Visitor>
inline void Registry::for_each_component(std::uint32_t index, Visitor visit) const {
    const std::uint32_t* mask = mask_of(index);
    for (std::uint32_t word = 0, words = layout().mask_words; word < words; ++word) {
        for (std::uint32_t bits = mask[word]; bits != 0; bits &= bits - 1) {
            visit(ComponentId{word * 32 + static_cast<std::uint32_t>(std::countr_zero(bits))});
        }
    }
}

inline void Registry::set_member(const Watcher& watcher, std::uint32_t index, bool member) {
    flip_bit(storage_.column<std::uint64_t>(watcher.members), index);
    storage_.counter(watcher.count) += member ? 1U : ~0U;
    if (watcher.is_group) {
        in_loop() ? postpone({Postponed::Kind::regroup, number(watcher.filter), index})
                  : regroup(storage_, layout()[watcher.filter], index, member);
    }
}

inline void Registry::set_member_of_matching(std::span<const Watcher> watchers, std::uint32_t index,
                                             bool member) {
    for (const Watcher& watcher : watchers) {
        if (watcher.matches(mask_of(index))) {
            set_member(watcher, index, member);
        }
    }
}

inline void Registry::notify(ComponentId component, std::uint32_t index, bool present) {
    edited_ = Edited::yes;
    const std::uint32_t* mask = mask_of(index);
    for (const Watcher& watcher : layout()[component].watchers) {
        if (watcher.matches(mask)) {
            set_member(watcher, index, watcher.includes == present);
        }
    }
}

// Components

inline void Registry::attach(std::uint32_t index, ComponentId component) {
    flip_mask_bit(index, component, true);
    if (layout()[component].info.role == Role::tag) {
        flip_bit(storage_.column<std::uint64_t>(values_column(component)), index);
    } else {
        Pool{storage_, component}.append(index);
    }
}

/// Leaves the mask and the filters to the caller.
inline void Registry::detach(std::uint32_t index, ComponentId component) {
    if (layout()[component].info.role == Role::tag) {
        flip_bit(storage_.column<std::uint64_t>(values_column(component)), index);
    } else if (const Pool pool{storage_, component}; in_loop()) {
        pool.set_entry(index, pool.entry(index) | absent_bit);
        postpone({Postponed::Kind::erase, number(component), index});
    } else {
        pool.erase(index);
    }
}

std::uint32_t Registry::add(Entity entity, ComponentId pool) {
    require_alive(entity, "add");
    const Pool values{storage_, pool};
    const std::uint32_t entry = values.entry(entity.index);
    if ((entry & absent_bit) == 0) [[unlikely]] {
        fail_present(entity, pool);
    }
    if (entry != no_position) {
        values.set_entry(entity.index, entry & ~absent_bit); // removed earlier in this loop, and still there
    } else if (values.size() < layout()[pool].capacity) {
        values.append(entity.index);
    } else {
        return absent_bit;
    }
    flip_mask_bit(entity.index, pool, true);
    notify(pool, entity.index, true);
    return values.entry(entity.index);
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
inline bool Registry::set_tag(Entity entity, ComponentId tag) {
    require_alive(entity, Present ? "add" : "remove");
    if (!flip_mask_bit(entity.index, tag, Present)) {
        return false;
    }
    flip_bit(storage_.column<std::uint64_t>(values_column(tag)), entity.index);
    notify(tag, entity.index, Present);
    return true;
}

bool Registry::add_tag(Entity entity, ComponentId tag) {
    return set_tag<true>(entity, tag);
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
    if (layout()[component].info.role == Role::tag) {
        const auto bits = storage_.column<std::uint64_t>(values_column(component));
        for (std::uint32_t word = bits.size(); word-- > 0;) {
            while (bits[word] != 0) {
                strip(word * 64 + 63 - static_cast<std::uint32_t>(std::countl_zero(bits[word])));
            }
        }
    } else {
        const Pool pool{storage_, component};
        for (std::uint32_t position = pool.size(); position-- > 0;) {
            strip(pool.index_at(position));
        }
    }
}

// Entities

inline bool Registry::has_room(std::size_t count, std::span<const ComponentId> components) const {
    for (const ComponentId id : components) {
        if (count > layout()[id].capacity - storage_.length(entities_column(id))) {
            return false;
        }
    }
    return count <=
           storage_.length(free_column) + (layout().max_entities - storage_.length(generations_column));
}

inline Entity Registry::claim_index() {
    const auto generations = storage_.column<std::uint32_t>(generations_column);
    const auto free = storage_.column<std::uint32_t>(free_column);
    ++storage_.counter(alive_counter);
    if (free.size() != 0) {
        const std::uint32_t index = free.pop();
        return {index, generations.edit(index) = (generations[index] & ~dead_bit) + 1};
    }
    generations.push(1);
    storage_.column<std::uint32_t>(masks_column).extend(generations.size() * layout().mask_words, 0);
    return {generations.size() - 1, 1};
}

inline void Registry::release_index(std::uint32_t index) {
    if (storage_.column<std::uint32_t>(generations_column)[index] != (last_generation | dead_bit)) {
        storage_.column<std::uint32_t>(free_column).push(index);
    }
}

Entity Registry::create(std::span<const ComponentId> components) {
    if (!has_room(1, components)) [[unlikely]] {
        return {};
    }
    const Entity entity = claim_index();
    for (const ComponentId id : components) {
        attach(entity.index, id);
    }
    set_member_of_matching(layout().unanchored, entity.index, true);
    for (const ComponentId id : components) {
        set_member_of_matching(layout()[id].anchored, entity.index, true);
    }
    return entity;
}

bool Registry::create(std::span<Entity> entities, std::span<const ComponentId> components) {
    if (!has_room(entities.size(), components)) {
        return false;
    }
    for (Entity& entity : entities) {
        entity = create(components);
    }
    return true;
}

inline void Registry::kill(std::uint32_t index) {
    edited_ = Edited::yes;
    set_member_of_matching(layout().unanchored, index, false);
    for_each_component(index,
                       [&](ComponentId id) { set_member_of_matching(layout()[id].anchored, index, false); });
    for_each_component(index, [&](ComponentId id) { detach(index, id); });

    const auto masks = storage_.column<std::uint32_t>(masks_column);
    for (std::uint32_t word = 0, words = layout().mask_words; word < words; ++word) {
        masks.edit(index * words + word) = 0;
    }
    storage_.column<std::uint32_t>(generations_column).edit(index) |= dead_bit;
    --storage_.counter(alive_counter);
    in_loop() ? postpone({Postponed::Kind::release, 0, index}) : release_index(index);
}

void Registry::destroy(Entity entity) {
    require_alive(entity, "destroy");
    kill(entity.index);
}

void Registry::destroy(std::span<const Entity> entities) {
    // If the handles lie in a component, destroying one entity could move the rest. A loop holds them still.
    const auto block = storage_.block();
    const auto* first = reinterpret_cast<const std::byte*>(entities.data());
    const bool hold = !std::less{}(first, block.data()) && std::less{}(first, block.data() + block.size());
    loop_depth_ += hold ? 1 : 0;
    for (const Entity entity : entities) {
        destroy(entity);
    }
    if (hold && --loop_depth_ == 0) {
        settle();
    }
}

void Registry::clear() {
    const auto generations = storage_.column<std::uint32_t>(generations_column);
    for (std::uint32_t index = generations.size(); index-- > 0;) {
        if ((generations[index] & dead_bit) == 0) {
            destroy({index, generations[index]});
        }
    }
}

// What waits for the outermost loop to end

void Registry::postpone(Postponed work) {
    postponed_.push_back(work);
    if (work.kind == Postponed::Kind::regroup) {
        unsettled_[work.subject] = 1;
    }
}

void Registry::settle() {
    using Kind = Postponed::Kind;
    // The marks on removed values go first, as moving a value rewrites its sparse entry. The masks still
    // tell.
    for (const auto [kind, subject, index] : postponed_) {
        if (kind == Kind::erase) {
            const Pool pool{storage_, ComponentId{subject}};
            pool.set_entry(index, pool.entry(index) & ~absent_bit);
        }
    }
    // An entity may have come and gone several times, so each step looks at whether it is still needed.
    for (const auto [kind, subject, index] : postponed_) {
        if (kind == Kind::regroup) {
            const FilterLayout& group = layout()[FilterId{subject}];
            const bool member = test_bit(storage_.column<std::uint64_t>(group.members), index);
            if (member != (Pool{storage_, group.owned[0]}.entry(index) < storage_.counter(group.front))) {
                regroup(storage_, group, index, member);
            }
            unsettled_[subject] = 0;
        } else if (kind == Kind::erase) {
            const Pool pool{storage_, ComponentId{subject}};
            if ((mask_of(index)[subject / 32] >> (subject % 32) & 1U) == 0 &&
                pool.entry(index) != no_position) {
                pool.erase(index);
            }
        } else {
            release_index(index);
        }
    }
    postponed_.clear();
}

} // namespace retick::detail
