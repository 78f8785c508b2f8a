// Changes of membership for many entities at once. Each gives the same state as the single changes in turn,
// but goes filter by filter, so that what a filter needs is looked up once.
#include "ecs/filters/batches.hpp"

#include <retick/core/detail/ecs/filters/filters.hpp>
#include <retick/core/detail/storage/bit_scan.hpp>

#include <algorithm>

namespace retick::detail {
namespace {

/// Flips the bit of each entity that `condition(index)` picks, with no branch, and returns how many.
template <class Condition>
std::uint32_t flip_bits(Column<std::uint64_t> bits, std::span<const Entity> entities, Condition condition) {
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

/// As `FilterTest::flip_if` for each entity, and it moves them if the filter is a group.
template <class Condition>
void flip_members(const FilterTest& test, std::span<const Entity> entities, bool present, GroupMover groups,
                  Condition condition) {
    const std::uint32_t changed = flip_bits(test.members, entities, condition);
    *test.count += changed * test.gains[present ? 1 : 0];
    if (test.is_group) {
        std::array<Entity, batch_size> moved;
        std::copy_if(entities.begin(), entities.end(), moved.begin(),
                     [&](Entity entity) { return condition(entity.index); });
        groups.move(test.filter, std::span<const Entity>{moved.data(), changed}, test.is_joined_if(present));
    }
}

/// What a change of one tag writes to, all marked as changed.
struct TagChange {
    Generations generations;
    std::uint64_t* bits;
    std::uint32_t* masks; // points to the tag's word in the first mask
    std::size_t mask_words;
    std::uint32_t mask_bit;

    // One filter that the entities may join is updated in the same pass, while their masks are loaded.
    std::uint64_t* members = bits;
    MaskTerm term{.care = 0, .want = 1}; // on the tag's word. This one matches nobody
};

struct TagOutcome {
    Entity* changed_end;
    std::uint32_t joined;
};

/// Lists in `changed` the entities that were not so already.
template <bool Present>
TagOutcome set_tag_bits(const TagChange change, std::span<const Entity> entities, Entity* changed) {
    std::uint32_t joined = 0;
    for (const Entity& entity : entities) {
        require_alive(change.generations, entity, Present ? "add" : "remove");
        const std::size_t index = entity.index;
        std::uint32_t& mask = change.masks[index * change.mask_words];
        if (((mask & change.mask_bit) != 0) != Present) [[likely]] {
            mask ^= change.mask_bit;
            const std::uint32_t joins = change.term.matches(mask) ? 1 : 0;
            change.bits[index / 64] ^= std::uint64_t{1} << (index % 64);
            change.members[index / 64] ^= std::uint64_t{joins} << (index % 64);
            joined += joins;
            *changed++ = entity;
        }
    }
    return {changed, joined};
}

/// Takes out of a filter, 64 at a time, the members that have the tag if it is `present`, or else that lack
/// it.
void remove_tagged_members(const FilterTest& test, const std::uint64_t* tag_bits, bool present) {
    const std::uint64_t invert = present ? 0 : ~std::uint64_t{0};
    std::uint32_t left = 0;
    for (std::uint64_t& word : test.members.edit(0, test.members.size())) {
        const std::uint64_t leavers = word & (*tag_bits++ ^ invert);
        word ^= leavers;
        left += count_bits(leavers);
    }
    *test.count -= left;
}

} // namespace

void Filters::flip_matching(const FilterTest& test, std::span<const Entity> entities, bool present,
                            GroupMover groups) const {
    if (test.rest.empty()) {
        flip_members(test, entities, present, groups,
                     [word = mask_of(0) + test.first.word, words = mask_words_,
                      term = test.first](std::uint32_t index) { return term.matches(word[index * words]); });
    } else {
        flip_members(test, entities, present, groups,
                     [&](std::uint32_t index) { return test.matches(mask_of(index)); });
    }
}

void Filters::set_masks(std::span<const Entity> entities, const MaskWords& mask) {
    for (std::size_t word = 0; word < mask_words_; ++word) {
        for (const std::uint32_t value = mask[word]; const Entity entity : entities) {
            masks_.edit(entity.index * mask_words_ + word) = value;
        }
    }
}

void Filters::enter(std::span<const Entity> entities, std::span<const ComponentId> components,
                    GroupMover groups) {
    MaskWords mask{};
    for (const ComponentId id : components) {
        mask[number(id) / 32] |= 1U << (number(id) % 32);
    }
    set_masks(entities, mask);
    for_each_candidate(mask.data(), [&](const FilterTest& test) {
        if (test.matches(mask.data())) {
            flip_members(test, entities, true, groups, [](std::uint32_t /*index*/) { return true; });
        }
    });
}

MaskWords Filters::leave(std::span<const Entity> entities, GroupMover groups) {
    MaskWords any{};
    for (std::size_t word = 0; word < mask_words_; ++word) {
        std::uint32_t present = 0;
        for (const Entity entity : entities) {
            present |= mask_of(entity.index)[word];
        }
        any[word] = present;
    }
    for_each_candidate(any.data(),
                       [&](const FilterTest& test) { flip_matching(test, entities, false, groups); });
    set_masks(entities, {});
    return any;
}

void Filters::set_tag(std::span<const Entity> entities, ComponentId tag, bool present,
                      std::span<std::uint64_t> tag_bits, Generations generations, GroupMover groups) {
    const ComponentTests& tests = components_[number(tag)];
    TagChange change{.generations = generations,
                     .bits = tag_bits.data(),
                     .masks = masks_.edit(0, masks_.size()).data() + tests.mask_word,
                     .mask_words = mask_words_,
                     .mask_bit = tests.mask_bit};
    const auto combined = std::find_if(tests.naming.begin(), tests.naming.end(), [&](const FilterTest& test) {
        return test.is_joined_if(present) && test.is_plain && test.first.word == tests.mask_word;
    });
    if (combined != tests.naming.end()) {
        change.members = combined->members.edit(0, combined->members.size()).data();
        change.term = combined->first;
    }

    std::array<Entity, batch_size> changed;
    in_batches(entities, [&](std::span<const Entity> batch) {
        const auto [end, joined] =
            (present ? set_tag_bits<true> : set_tag_bits<false>)(change, batch, changed.data());
        for (auto test = tests.naming.begin(); test != tests.naming.end(); ++test) {
            if (test == combined) {
                *test->count += joined;
            } else if (test->is_joined_if(present) || test->is_group) {
                flip_matching(*test, {changed.data(), end}, present, groups);
            }
        }
    });
    for (const FilterTest& test : tests.naming) {
        if (!test.is_joined_if(present) && !test.is_group) {
            remove_tagged_members(test, change.bits, present);
        }
    }
}

} // namespace retick::detail
