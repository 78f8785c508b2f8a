// For each component, the filters that name it, as addresses in one world. A single change follows these,
// which takes far fewer instructions than going through the layout and the table of columns.
#pragma once

#include <retick/core/detail/storage/storage.hpp>

namespace retick::detail {

/// Where one index lies in every column of bits.
struct BitPlace {
    explicit BitPlace(std::uint32_t index) : word(index / 64), bit(std::uint64_t{1} << (index % 64)) {}

    /// `all_or_none` has every bit set, or none to change nothing. The column must cover the index.
    RETICK_DETAIL_INLINE void flip(const Column<std::uint64_t>& bits,
                                   std::uint64_t all_or_none = ~std::uint64_t{0}) const {
        bits.edit(word) ^= bit & all_or_none;
    }

    std::size_t word;
    std::uint64_t bit;
};

struct FilterMembers {
    Column<std::uint64_t> bits;
    std::uint32_t* count;

    /// If `condition` holds, records that an entity has joined, with a `gain` of 1, or left, with one of -1.
    /// It has no branch, and moves no value.
    RETICK_DETAIL_INLINE void flip_if(bool condition, BitPlace place, std::uint32_t gain) const {
        const std::uint64_t all_or_none = 0 - std::uint64_t{condition};
        *count += gain & static_cast<std::uint32_t>(all_or_none);
        place.flip(bits, all_or_none);
    }
};

RETICK_DETAIL_INLINE FilterMembers members_of(Storage& storage, const FilterTest& test) {
    return {storage.column<std::uint64_t>(test.members), &storage.counter(test.count)};
}

/// A FilterTest that reads only the word of the mask that its component is in.
struct FilterLink {
    FilterMembers members;
    std::uint32_t care;
    std::uint32_t want;
    std::array<std::uint32_t, 2> gains; // when the component goes, and when it comes
};

struct alignas(cache_line) ComponentLinks {
    Column<std::uint64_t> tag_bits;
    const FilterLink* first = nullptr;
    const FilterLink* last = nullptr;
    std::size_t mask_word = 0;
    std::uint32_t mask_bit = 0;
    bool is_complete = false; // else it has no links, since a group names it or a filter reads another word

    /// `mask` is that word of the entity's mask. Whether it matches is hard to predict, so nothing branches
    /// on it.
    template <bool Present>
    RETICK_DETAIL_INLINE void update_filters(std::uint32_t mask, BitPlace place) const {
        for (const FilterLink *link = first, *end = last; link != end; ++link) {
            link->members.flip_if((mask & link->care) == link->want, place, link->gains[Present]);
        }
    }
};

/// What a create or a destroy touches for one component, in a schema that `is_narrow`.
struct alignas(cache_line) AnchorLinks {
    Column<std::uint64_t> bits; // of a tag, or of the entities in a pool
    std::span<const FilterLink> anchored;
    // These are of the values column, where a tag has a word for each 64 indices.
    LineVersion* value_lines = nullptr;
    const std::uint32_t* value_count = nullptr;
    std::uint32_t line_shift = 0;
    std::uint32_t value_shift = 0;
};

class FilterLinks {
public:
    /// A compact storage is never changed, and gets none.
    explicit FilterLinks(Storage& storage);

    [[nodiscard]] const ComponentLinks& operator[](ComponentId id) const { return components_[number(id)]; }
    [[nodiscard]] std::span<const AnchorLinks> anchors() const { return anchors_; }
    [[nodiscard]] std::span<const FilterLink> unanchored() const { return unanchored_; }

private:
    std::span<const FilterLink> link(Storage& storage, std::span<const FilterTest> tests);

    Vector<FilterLink> links_;
    Vector<ComponentLinks> components_;
    Vector<AnchorLinks> anchors_;
    std::span<const FilterLink> unanchored_;
};

} // namespace retick::detail
