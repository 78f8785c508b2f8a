// Each entity's mask of components, and from it the members of each filter and group.
#pragma once

#include <retick/core/component_mask.hpp>
#include <retick/core/detail/ecs/entities/entities.hpp>
#include <retick/core/detail/ecs/filters/filter_test.hpp>
#include <retick/core/detail/ecs/pools/pools.hpp>

#include <bit>

namespace retick::detail {

using MaskWords = std::array<std::uint32_t, max_component_types / 32>;

/// Calls `visit(ComponentId)` for each component in `mask`, in ascending order.
template <class Visitor>
void for_each_component(std::span<const std::uint32_t> mask, Visitor visit) {
    for (std::uint32_t word = 0; word < mask.size(); ++word) {
        for (std::uint32_t bits = mask[word]; bits != 0; bits &= bits - 1) {
            visit(ComponentId{word * 32 + static_cast<std::uint32_t>(std::countr_zero(bits))});
        }
    }
}

/// Passes on to the pools who has joined or left a group. It is all that Filters may do to them.
class GroupMover {
public:
    GroupMover(Pools& pools, LoopState& loops) : pools_(&pools), loops_(&loops) {}

    /// `who` is an index, or a span of entities.
    void move(FilterId group, auto who, bool member) const { pools_->regroup(group, who, member, *loops_); }

private:
    Pools* pools_;
    LoopState* loops_;
};

/// An entity joins a group only once it has the group's values, and leaves before it loses them. `enter` and
/// `leave` take at most `batch_size` entities.
class Filters {
public:
    /// A compact storage is never changed, and gets no tests.
    explicit Filters(Storage& storage);

    [[nodiscard]] bool has(std::uint32_t index, ComponentId component) const {
        return (mask_of(index)[number(component) / 32] >> (number(component) % 32) & 1U) != 0;
    }

    /// Gives each new index an empty mask, and a clear bit in each filter.
    void cover(std::uint32_t index_count);

    /// For entities that were just created with `components`.
    void enter(std::uint32_t index, std::span<const ComponentId> components, GroupMover groups) {
        const std::span<std::uint32_t> mask = edit_mask(index);
        for (const ComponentId id : components) {
            mask[number(id) / 32] |= 1U << (number(id) % 32);
        }
        flip_matching(unanchored_, mask.data(), index, true, groups);
        for (const ComponentId id : components) {
            flip_matching(components_[number(id)].anchored, mask.data(), index, true, groups);
        }
    }
    void enter(std::span<const Entity> entities, std::span<const ComponentId> components, GroupMover groups);

    /// For an entity that is destroyed. It calls `detach(ComponentId)` for each of its components.
    template <class Detach>
    void leave(std::uint32_t index, GroupMover groups, Detach detach) {
        const std::span<std::uint32_t> mask = edit_mask(index);
        flip_matching(unanchored_, mask.data(), index, false, groups);
        // A group is anchored at its first component, so it is left before any of its pools loses the value.
        for_each_component(mask, [&](ComponentId id) {
            flip_matching(components_[number(id)].anchored, mask.data(), index, false, groups);
            detach(id);
        });
        mask[0] = 0;
        for (std::uint32_t& word : mask.subspan(1)) {
            word = 0;
        }
    }
    /// Returns the components that any of them had.
    [[nodiscard]] MaskWords leave(std::span<const Entity> entities, GroupMover groups);

    /// Records that a component has come or gone. Returns false, and does nothing, if the mask says so
    /// already.
    template <bool Present>
    bool set(std::uint32_t index, ComponentId component, GroupMover groups) {
        const ComponentTests& tests = components_[number(component)];
        const std::size_t position = index * mask_words_ + tests.mask_word;
        const std::uint32_t word = masks_.data()[position];
        if (((word & tests.mask_bit) != 0) == Present) [[unlikely]] {
            return false;
        }
        masks_.edit(position) = word ^ tests.mask_bit;
        if (tests.read_one_word) [[likely]] {
            // Whether the entity matches is hard to predict, so nothing branches on it.
            for (const FilterTest& test : tests.naming) {
                test.flip_if(test.first.matches(word), index, Present);
            }
        } else {
            flip_matching(tests.naming, mask_of(index), index, Present, groups);
        }
        return true;
    }

    /// As `set` on each entity in turn, and it flips their `tag_bits` too. It marks and scans whole columns.
    /// A stale handle is misuse.
    void set_tag(std::span<const Entity> entities, ComponentId tag, bool present,
                 std::span<std::uint64_t> tag_bits, Generations generations, GroupMover groups);

    /// For a world that was loaded: first each component of each entity, and then the members, which moves no
    /// value.
    void restore_component(std::uint32_t index, ComponentId component);
    void rebuild_members(Generations generations);

private:
    struct ComponentTests {
        std::span<const FilterTest> naming; // each filter that names the component
        /// The filters whose first included component it is, with all their conditions. A create or a destroy
        /// thus tests each filter once.
        std::span<const FilterTest> anchored;
        std::size_t mask_word = 0;
        std::uint32_t mask_bit = 0;
        bool read_one_word = false; // none of `naming` is a group, or reads another word than `mask_word`
    };

    std::span<const FilterTest> add_tests(Storage& storage, std::span<const FilterId> filters,
                                          ComponentId subject);

    [[nodiscard]] const std::uint32_t* mask_of(std::uint32_t index) const {
        return masks_.data() + index * mask_words_;
    }
    /// A mask has at most a line's worth of words, so it lies in at most two lines.
    [[nodiscard]] std::span<std::uint32_t> edit_mask(std::uint32_t index) {
        static_assert(sizeof(MaskWords) <= line_bytes);
        static_cast<void>(masks_.edit((index + 1) * mask_words_ - 1));
        return {&masks_.edit(index * mask_words_), mask_words_};
    }

    static void flip_matching(std::span<const FilterTest> tests, const std::uint32_t* mask,
                              std::uint32_t index, bool present, GroupMover groups) {
        for (const FilterTest& test : tests) {
            if (test.matches(mask)) {
                test.flip_if(true, index, present);
                if (test.is_group) {
                    groups.move(test.filter, index, test.is_joined_if(present));
                }
            }
        }
    }

    /// Calls `visit(const FilterTest&)` once for each filter that an entity could match with components from
    /// `mask`.
    template <class Visitor>
    void for_each_candidate(const std::uint32_t* mask, Visitor visit) const {
        for (const FilterTest& test : unanchored_) {
            visit(test);
        }
        for_each_component({mask, mask_words_}, [&](ComponentId id) {
            for (const FilterTest& test : components_[number(id)].anchored) {
                visit(test);
            }
        });
    }

    void flip_matching(const FilterTest& test, std::span<const Entity> entities, bool present,
                       GroupMover groups) const;
    void set_masks(std::span<const Entity> entities, const MaskWords& mask);

    Column<std::uint32_t> masks_;
    std::size_t mask_words_;
    Vector<MaskTerm> terms_;
    Vector<FilterTest> tests_;
    Vector<ComponentTests> components_;
    std::span<const FilterTest> unanchored_; // the filters that include nothing
    std::span<const FilterTest> whole_;      // one test for each filter: those, and all the anchored ones
};

} // namespace retick::detail
