// Whether an entity's components put it in a filter, and the record of who is in it.
#pragma once

#include <retick/core/detail/storage/column.hpp>

#include <array>

namespace retick::detail {

/// One word of a filter's include and exclude masks.
struct MaskTerm {
    std::uint32_t word = 0;
    std::uint32_t care = 0;
    std::uint32_t want = 0;

    [[nodiscard]] bool matches(std::uint32_t mask_word) const { return (mask_word & care) == want; }
};

/// A filter in one world. A test that belongs to a component leaves out the condition on that component, and
/// so says whether an entity joins or leaves when the component comes or goes.
struct FilterTest {
    Column<std::uint64_t> members;
    std::uint32_t* count = nullptr;
    MaskTerm first;
    std::array<std::uint32_t, 2> gains{}; // to the count, 1 or -1: when the component goes, and when it comes
    FilterId filter{};
    bool is_group = false;
    bool is_plain = true;           // no group, and `first` is all there is to test
    std::span<const MaskTerm> rest; // for a filter that spans several words of the mask

    [[nodiscard]] bool is_joined_if(bool present) const { return gains[present ? 1 : 0] == 1; }

    [[nodiscard]] bool matches(const std::uint32_t* mask) const {
        if (!first.matches(mask[first.word])) {
            return false;
        }
        if (!is_plain) [[unlikely]] {
            for (const MaskTerm& term : rest) {
                if (!term.matches(mask[term.word])) {
                    return false;
                }
            }
        }
        return true;
    }

    /// If `condition` holds, records that an entity has joined or left. It has no branch, and moves no value.
    void flip_if(bool condition, std::uint32_t index, bool present) const {
        const std::uint64_t all_or_none = 0 - std::uint64_t{condition};
        *count += gains[present ? 1 : 0] & static_cast<std::uint32_t>(all_or_none);
        members.edit(index / 64) ^= std::uint64_t{1} << (index % 64) & all_or_none;
    }
};

} // namespace retick::detail
