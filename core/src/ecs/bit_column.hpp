// Changes to a column of bits: a tag, or the members of a filter.
#pragma once

#include <retick/core/detail/base/inline.hpp>
#include <retick/core/detail/storage/bit_scan.hpp>
#include <retick/core/detail/storage/storage.hpp>

namespace retick::detail {

inline bool has_word_for(const Storage& storage, ColumnId bits, std::uint32_t index) {
    return index / 64 < storage.length(bits);
}

RETICK_DETAIL_NOINLINE inline void grow_to(Storage& storage, ColumnId bits, std::uint32_t index) {
    storage.column<std::uint64_t>(bits).extend(index / 64 + 1, 0);
}

/// Has no branch. The column must cover `index`.
inline void flip_bit_if(bool condition, Storage& storage, ColumnId bits, std::uint32_t index) {
    storage.column<std::uint64_t>(bits).edit(index / 64) ^= std::uint64_t{condition} << (index % 64);
}

RETICK_DETAIL_INLINE void flip_bit(Storage& storage, ColumnId bits, std::uint32_t index) {
    if (!has_word_for(storage, bits, index)) [[unlikely]] {
        grow_to(storage, bits, index);
    }
    flip_bit_if(true, storage, bits, index);
}

} // namespace retick::detail
