#include "reflect/flat_packer.hpp"

#include <retick/core/detail/base/inline.hpp>
#include <retick/core/detail/storage/bit_batches.hpp>
#include <retick/core/detail/storage/bit_scan.hpp>

#include <algorithm>
#include <cstring>

namespace retick::detail {

std::optional<FlatPacker> FlatPacker::make(const TypeInfo& type) {
    FlatPacker packer;
    packer.size_ = type.size;
    return type.packed_size != 0 && packer.add(type, 0) ? std::optional{packer} : std::nullopt;
}

bool FlatPacker::add(const TypeInfo& type, std::uint32_t offset) {
    if (type.dense || type.packed_size == 0) {
        return add_bytes(offset, type.packed_size);
    }
    if (type.kind == TypeKind::structure) {
        return std::all_of(type.fields.begin(), type.fields.end(),
                           [&](const FieldInfo& field) { return add(*field.type, offset + field.offset); });
    }
    bool fits = type.kind == TypeKind::array;
    for (std::uint32_t i = 0; fits && i < type.count; ++i) {
        fits = add(*type.element, offset + i * type.element->size);
    }
    return fits;
}

bool FlatPacker::add_bytes(std::uint32_t offset, std::uint32_t size) {
    while (size != 0) {
        const Move last = move_count_ != 0 ? moves_[move_count_ - 1] : Move{.size = max_width};
        if (last.size == max_width || last.from + last.size != offset) {
            if (move_count_ == max_moves) {
                return false;
            }
            moves_[move_count_++] = {offset, packed_size_, 0};
        }
        Move& move = moves_[move_count_ - 1];
        const std::uint32_t part = std::min(size, max_width - move.size);
        move.size += part;
        packed_size_ += part;
        offset += part;
        size -= part;
    }
    return true;
}

void FlatPacker::pack_exactly(const std::byte* value, std::byte* packed) const {
    for (const Move& move : std::span{moves_}.first(move_count_)) {
        std::memcpy(packed + move.to, value + move.from, move.size);
    }
}

/// Calls `function(pack_one)`, where `pack_one(value, packed)` reads and writes up to `max_width` bytes too
/// many. The usual numbers of moves are known at compile time.
template <class Function>
void FlatPacker::with_wide_moves(Function function) const {
    const auto with = [&](auto count, auto width) {
        function([moves = moves_, count, width](const std::byte* value, std::byte* packed) {
            std::memcpy(packed, value + moves[0].from, width);
            for (std::size_t i = 1; i < count; ++i) {
                std::memcpy(packed + moves[i].to, value + moves[i].from, width);
            }
        });
    };
    const auto with_count = [&](auto width) {
        if (move_count_ == 1) {
            with(std::integral_constant<std::size_t, 1>{}, width);
        } else if (move_count_ == 2) {
            with(std::integral_constant<std::size_t, 2>{}, width);
        } else {
            with(move_count_, width);
        }
    };
    if (std::all_of(moves_.begin(), moves_.end(),
                    [](const Move& move) { return move.size <= max_width / 2; })) {
        with_count(std::integral_constant<std::size_t, max_width / 2>{});
    } else {
        with_count(std::integral_constant<std::size_t, max_width>{});
    }
}

void FlatPacker::pack(std::span<const std::byte> values, std::span<std::byte> packed) const {
    const std::size_t count = values.size() / size_;
    const std::size_t wide =
        count - std::min<std::size_t>(count, (max_width + packed_size_ - 1) / packed_size_);
    with_wide_moves([wide, from = values.data(), to = packed.data(), size = size_,
                     packed_size = std::size_t{packed_size_}](auto pack_one) {
        RETICK_DETAIL_UNROLL
        for (std::size_t i = 0; i < wide; ++i) {
            pack_one(from + i * size, to + i * packed_size);
        }
    });
    for (std::size_t i = wide; i < count; ++i) {
        pack_exactly(&values[i * size_], &packed[i * packed_size_]);
    }
}

void FlatPacker::pack_listed(std::span<const std::byte> values, std::span<const std::uint16_t> list,
                             std::span<std::byte> buffer) const {
    std::size_t wide = list.size();
    while (wide != 0 && ((list[wide - 1] + 1U) * size_ + max_width > values.size() ||
                         wide * packed_size_ + max_width > buffer.size())) {
        --wide;
    }
    with_wide_moves([wide, list, from = values.data(), to = buffer.data(), size = size_,
                     packed_size = std::size_t{packed_size_}](auto pack_one) {
        RETICK_DETAIL_UNROLL
        for (std::size_t i = 0; i < wide; ++i) {
            pack_one(from + list[i] * size, to + i * packed_size);
        }
    });
    for (std::size_t i = wide; i < list.size(); ++i) {
        pack_exactly(&values[list[i] * size_], &buffer[i * packed_size_]);
    }
}

std::size_t FlatPacker::pack_where(std::span<const std::byte> values, std::span<const std::uint64_t> bits,
                                   std::span<std::byte> buffer) const {
    std::size_t filled = 0;
    for (BitBatches batch{bits, count_bits(bits)}; batch.next(true); filled += batch.size() * packed_size_) {
        const auto rest = values.subspan(batch.first() * size_);
        if (batch.is_run()) {
            pack(rest.first(batch.size() * size_), buffer.subspan(filled, batch.size() * packed_size_));
        } else {
            pack_listed(rest, {batch.offsets(), batch.size()}, buffer.subspan(filled));
        }
    }
    return filled;
}

} // namespace retick::detail
