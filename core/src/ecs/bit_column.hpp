// Changes to a column of bits: a tag, or the members of a filter.
#pragma once

#include <retick/core/detail/base/inline.hpp>
#include <retick/core/detail/storage/bit_scan.hpp>
#include <retick/core/detail/storage/storage.hpp>

namespace retick::detail {

inline bool has_word_for(const Storage& storage, ColumnId bits, std::uint32_t index) {
    return index / 64 < storage.length(bits);
}

RETICK_DETAIL_COLD inline void grow_to(Storage& storage, ColumnId bits, std::uint32_t index) {
    storage.column<std::uint64_t>(bits).extend(index / 64 + 1, 0);
}

/// Where one index lies in every column of bits.
struct BitPlace {
    explicit BitPlace(std::uint32_t index) : word(index / 64), bit(std::uint64_t{1} << (index % 64)) {}

    /// `all_or_none` has every bit set, or none to change nothing. The column must cover the index.
    RETICK_DETAIL_INLINE void flip(Storage& storage, ColumnId bits,
                                   std::uint64_t all_or_none = ~std::uint64_t{0}) const {
        storage.column<std::uint64_t>(bits).edit(word) ^= bit & all_or_none;
    }

    std::size_t word;
    std::uint64_t bit;
};

RETICK_DETAIL_INLINE void flip_bit(Storage& storage, ColumnId bits, std::uint32_t index) {
    if (!has_word_for(storage, bits, index)) [[unlikely]] {
        grow_to(storage, bits, index);
    }
    BitPlace{index}.flip(storage, bits);
}

} // namespace retick::detail
