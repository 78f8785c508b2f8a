// Changes to a column of bits: a tag, or the members of a filter.
#pragma once

#include <retick/core/detail/base/inline.hpp>
#include <retick/core/detail/ecs/filter_links.hpp>
#include <retick/core/detail/storage/bit_scan.hpp>

namespace retick::detail {

RETICK_DETAIL_COLD inline void grow_to(Storage& storage, ColumnId bits, std::uint32_t index) {
    storage.column<std::uint64_t>(bits).extend(index / 64 + 1, 0);
}

RETICK_DETAIL_INLINE void flip_bit(Storage& storage, ColumnId bits, std::uint32_t index) {
    if (index / 64 >= storage.length(bits)) [[unlikely]] {
        grow_to(storage, bits, index);
    }
    BitPlace{index}.flip(storage.column<std::uint64_t>(bits));
}

} // namespace retick::detail
