// Changes to many entities at once. Each gives the same state as the single changes in turn, but goes column
// by column, so that what a column needs is looked up once.
#include "ecs/filter_update.hpp"
#include "ecs/index_allocation.hpp"

#include <retick/core/component_mask.hpp>
#include <retick/core/detail/ecs/by_entity_pool.hpp>

namespace retick::detail {
namespace {

using MaskWords = std::array<std::uint32_t, max_component_types / 32>;

/// Few enough that what one pass touches is still in the nearest cache for the next.
constexpr std::size_t batch_size = 256;
/// How many entities ahead to prefetch.
constexpr std::size_t prefetch_lead = 32;

template <class T, class Function>
void in_batches(std::span<T> all, Function function) {
    for (std::size_t done = 0; done < all.size(); done += batch_size) {
        function(all.subspan(done, std::min(batch_size, all.size() - done)));
    }
}

/// Flips the bit of each entity that `condition(index)` picks, with no branch, and returns how many.
template <class Condition>
std::uint32_t flip_bits(Storage& storage, ColumnId id, std::span<const Entity> entities,
                        Condition condition) {
    const auto bits = storage.column<std::uint64_t>(id);
    bits.extend(blocks_for(storage.length(generations_column), 6), 0);
    std::uint32_t flipped = 0;
    const auto flip = [&](auto word_of) {
        for (const Entity& entity : entities) {
            const std::uint32_t index = entity.index;
            const std::uint32_t picked = condition(index) ? 1 : 0;
            word_of(index / 64) ^= std::uint64_t{picked} << (index % 64);
            flipped += picked;
        }
    };
    // A line has the bits of 512 entities, so it is often cheaper to mark them all than to mark for each.
    if (bits.size() * sizeof(std::uint64_t) / line_bytes <= 2 * entities.size()) {
        flip([all = bits.edit(0, bits.size()).data()](std::uint32_t word) -> std::uint64_t& {
            return all[word];
        });
    } else {
        flip([bits](std::uint32_t word) -> std::uint64_t& { return bits.edit(word); });
    }
    return flipped;
}

constexpr auto everyone = [](std::uint32_t /*index*/) { return true; };

/// What a change of one tag writes to, all marked as changed.
struct TagChange {
    std::span<const std::uint32_t> generations;
    std::uint64_t* bits;
    std::uint32_t* masks; // points to the tag's word in the first mask
    std::size_t mask_words;
    std::uint32_t mask_bit;

    // One filter that the entities may join is updated in the same pass, while their masks are loaded.
    std::uint64_t* members = bits;
    MaskTerm term{.care = 0, .want = 1}; // on the tag's word. This one matches nobody
};

struct TagOutcome {
    Entity* changed_end; // null on a stale handle
    std::uint32_t joined;
};

/// Lists in `changed` the entities that were not so already. `lead` more handles follow `entities`, for
/// prefetching. It is not inlined, so that its variables fit in registers.
template <bool Present>
RETICK_DETAIL_NOINLINE TagOutcome set_tag_bits(const TagChange change, std::span<const Entity> entities,
                                               std::size_t lead, Entity* changed) {
    std::uint32_t joined = 0;
    for (const Entity& entity : entities) {
        const std::size_t coming = std::min<std::size_t>((&entity)[lead].index, change.generations.size());
        prefetch(change.generations.data() + coming);
        prefetch(change.masks + coming * change.mask_words);
        if (!is_alive(change.generations, entity)) [[unlikely]] {
            return {};
        }
        const std::size_t index = entity.index;
        std::uint32_t& mask = change.masks[index * change.mask_words];
        if (((mask & change.mask_bit) != 0) != Present) [[likely]] {
            mask ^= change.mask_bit;
            const std::uint32_t joins = (mask & change.term.care) == change.term.want ? 1 : 0;
            change.bits[index / 64] ^= std::uint64_t{1} << (index % 64);
            change.members[index / 64] ^= std::uint64_t{joins} << (index % 64);
            joined += joins;
            *changed++ = entity;
        }
    }
    return {changed, joined};
}

} // namespace

void Registry::move_in_group(FilterId group, std::span<const Entity> entities, bool member) {
    if (in_loop()) {
        for (const Entity entity : entities) {
            move_in_group(group, entity.index, member);
        }
        return;
    }
    std::uint32_t& front = storage_.counter(layout()[group].front);
    const std::uint32_t step = member ? 1U : ~0U;
    for (const ComponentId pool : layout()[group].owned) {
        SparseSet{storage_, pool}.move_to(entities, member ? front : front - 1, step);
    }
    front += step * static_cast<std::uint32_t>(entities.size());
}

template <class Condition>
void Registry::set_members(const FilterTest& test, std::span<const Entity> entities, bool member,
                           Condition condition) {
    const std::uint32_t changed = flip_bits(storage_, test.members, entities, condition);
    count_members(storage_, test, changed, member);
    if (test.is_group) {
        std::array<Entity, batch_size> moved;
        std::copy_if(entities.begin(), entities.end(), moved.begin(),
                     [&](Entity entity) { return condition(entity.index); });
        move_in_group(test.filter, {moved.data(), changed}, member);
    }
}

void Registry::set_members_if_matching(const FilterTest& test, std::span<const Entity> entities,
                                       bool member) {
    if (test.rest.empty()) {
        const std::uint32_t* masks = mask_of(0);
        const std::size_t words = layout().mask_words;
        set_members(test, entities, member, [=, term = test.first](std::uint32_t index) {
            return term.matches(masks + index * words);
        });
    } else {
        set_members(test, entities, member,
                    [&](std::uint32_t index) { return test.matches(mask_of(index)); });
    }
}

void Registry::set_masks(std::span<const Entity> entities, const std::uint32_t* mask) {
    const auto masks = storage_.column<std::uint32_t>(masks_column);
    for (std::uint32_t word = 0, words = layout().mask_words; word < words; ++word) {
        for (const std::uint32_t value = mask[word]; const Entity entity : entities) {
            masks.edit(entity.index * words + word) = value;
        }
    }
}

void Registry::allocate_indices(std::span<Entity> entities) {
    const auto count = static_cast<std::uint32_t>(entities.size());
    const auto generations = storage_.column<std::uint32_t>(generations_column);
    const auto free = storage_.column<std::uint32_t>(free_column);
    const std::span<const std::uint32_t> reused = free.shrink(std::min(count, free.size()));
    const auto rest =
        std::transform(reused.rbegin(), reused.rend(), entities.begin(),
                       [generations](std::uint32_t index) { return reuse_index(generations, index); });
    std::generate(rest, entities.end(), [this] { return allocate_new_index(); });
    storage_.counter(alive_counter) += count;
}

void Registry::attach(std::span<const Entity> entities, ComponentId component) {
    const Store store = layout()[component].store;
    if (store == Store::by_entity) {
        for (const ByEntityPool pool{storage_, component}; const Entity entity : entities) {
            pool.insert(entity.index);
        }
    } else if (store == Store::tag) {
        flip_bits(storage_, values_column(component), entities, everyone);
    } else {
        SparseSet{storage_, component}.append(entities);
    }
}

/// Skips the entities whose masks lack the component.
void Registry::detach(std::span<const Entity> entities, ComponentId component) {
    const auto has_it = [word = mask_of(0) + number(component) / 32, words = std::size_t{layout().mask_words},
                         bit = number(component) % 32](std::uint32_t index) {
        return (word[index * words] >> bit & 1U) != 0;
    };
    const Store store = layout()[component].store;
    if (store == Store::by_entity) {
        for (const ByEntityPool pool{storage_, component}; const Entity entity : entities) {
            if (has_it(entity.index)) {
                pool.erase(entity.index);
            }
        }
    } else if (store == Store::tag) {
        flip_bits(storage_, values_column(component), entities, has_it);
    } else {
        SparseSet{storage_, component}.erase(entities);
    }
}

bool Registry::create(std::span<Entity> entities, std::span<const ComponentId> components) {
    if (!has_room(entities.size(), components)) {
        return false;
    }
    MaskWords mask{};
    for (const ComponentId id : components) {
        mask[number(id) / 32] |= 1U << (number(id) % 32);
    }
    in_batches(entities, [&](std::span<Entity> batch) {
        allocate_indices(batch);
        set_masks(batch, mask.data());
        for (const ComponentId id : components) {
            attach(batch, id);
        }
        for_each_matching_filter(layout(), components, mask.data(),
                                 [&](const FilterTest& test) { set_members(test, batch, true, everyone); });
    });
    return true;
}

void Registry::destroy_batch(std::span<const Entity> entities) {
    const auto generations = storage_.column<std::uint32_t>(generations_column);
    const std::span<const std::uint32_t> all{generations.data(), generations.size()};
    std::array<std::uint32_t, batch_size> freed;
    std::uint32_t freed_count = 0;
    for (const Entity entity : entities) {
        if (!is_alive(all, entity)) [[unlikely]] {
            require_alive(entity, "destroy");
        }
        generations.edit(entity.index) = entity.generation | dead_bit;
        freed[freed_count] = entity.index;
        freed_count += entity.generation != last_generation ? 1 : 0;
    }
    std::copy_n(freed.begin(), freed_count,
                storage_.column<std::uint32_t>(free_column).grow(freed_count).begin());
    storage_.counter(alive_counter) -= static_cast<std::uint32_t>(entities.size());

    for (const Entity entity : entities.first(layout().owners.empty() ? 0 : entities.size())) {
        release_owned(entity.index);
    }

    MaskWords any{};
    for (std::uint32_t word = 0; word < layout().mask_words; ++word) {
        std::uint32_t present = 0;
        for (const Entity entity : entities) {
            present |= mask_of(entity.index)[word];
        }
        any[word] = present;
    }
    for_each_candidate_filter(layout(), any.data(), [&](const FilterTest& test) {
        set_members_if_matching(test, entities, false);
    });
    for_each_component({any.data(), layout().mask_words}, [&](ComponentId id) { detach(entities, id); });
    set_masks(entities, MaskWords{}.data());
}

void Registry::destroy(std::span<const Entity> entities) {
    const DeferScope scope{*this, entities};
    if (!in_loop()) {
        in_batches(entities, [this](std::span<const Entity> batch) { destroy_batch(batch); });
        return;
    }
    for (const Entity entity : entities) {
        destroy(entity);
    }
}

/// Takes out of a filter, 64 at a time, the members that have the tag if it is `present`, or else that lack
/// it.
void Registry::remove_tagged_members(const FilterTest& test, const std::uint64_t* tag_bits, bool present) {
    const auto members = storage_.column<std::uint64_t>(test.members);
    const std::uint64_t invert = present ? 0 : ~std::uint64_t{0};
    std::uint32_t left = 0;
    for (std::uint64_t& word : members.edit(0, members.size())) {
        const std::uint64_t leavers = word & (*tag_bits++ ^ invert);
        word ^= leavers;
        left += count_bits(leavers);
    }
    count_members(storage_, test, left, false);
}

void Registry::set_tag_in_bulk(std::span<const Entity> entities, ComponentId tag, bool present) {
    const auto generations = storage_.column<std::uint32_t>(generations_column);
    const auto masks = storage_.column<std::uint32_t>(masks_column);
    const auto whole_bitset = [&](ColumnId id) {
        const auto bits = storage_.column<std::uint64_t>(id);
        bits.extend(blocks_for(generations.size(), 6), 0);
        return bits.edit(0, bits.size()).data();
    };
    TagChange change{.generations = {generations.data(), generations.size()},
                     .bits = whole_bitset(values_column(tag)),
                     .masks = masks.edit(0, masks.size()).data() + number(tag) / 32,
                     .mask_words = layout().mask_words,
                     .mask_bit = 1U << (number(tag) % 32)};

    const std::vector<FilterTest>& filter_tests = layout()[tag].filter_tests;
    const auto is_joined = [&](const FilterTest& test) { return test.is_joined_if(present); };
    const auto combined = std::find_if(filter_tests.begin(), filter_tests.end(), [&](const FilterTest& test) {
        return is_joined(test) && test.is_plain && test.first.word == number(tag) / 32;
    });
    if (combined != filter_tests.end()) {
        change.members = whole_bitset(combined->members);
        change.term = combined->first;
    }

    std::array<Entity, batch_size> changed;
    std::size_t left = entities.size();
    in_batches(entities, [&](std::span<const Entity> batch) {
        left -= batch.size();
        const auto [end, joined] =
            (present ? set_tag_bits<true> : set_tag_bits<false>)(change, batch, std::min(left, prefetch_lead),
                                                                 changed.data());
        if (end == nullptr) {
            for (const Entity entity : batch) {
                require_alive(entity, present ? "add" : "remove");
            }
        }
        for (auto test = filter_tests.begin(); test != filter_tests.end(); ++test) {
            if (test == combined) {
                count_members(storage_, *test, joined, true);
            } else if (is_joined(*test) || test->is_group) {
                set_members_if_matching(*test, {changed.data(), end}, is_joined(*test));
            }
        }
    });
    for (const FilterTest& test : filter_tests) {
        if (!is_joined(test) && !test.is_group) {
            remove_tagged_members(test, change.bits, present);
        }
    }
}

void Registry::set_tag_of_many(std::span<const Entity> entities, ComponentId tag, bool present) {
    const DeferScope scope{*this, entities};
    // The bulk path marks and scans whole columns, which pays only for a large enough share of the world.
    if (!in_loop() && entities.size() > storage_.length(generations_column) / 64) {
        set_tag_in_bulk(entities, tag, present);
        return;
    }
    for (const Entity entity : entities) {
        present ? set_tag<true>(entity, tag) : set_tag<false>(entity, tag);
    }
}

} // namespace retick::detail
