// Converts values between their form in memory and their packed form.
//
// The packed form is what is hashed, saved and sent. Numbers are little-endian. A struct is its fields in the
// order listed, with no padding. A vector or string is a 32-bit length and then its whole capacity, zero past
// the length. So every value of a type has the same packed size, and equal values have equal bytes.
// A list is its handle alone.
#pragma once

#include <retick/core/detail/reflect/type_info.hpp>

#include <string>

namespace retick::detail {

/// Packs consecutive values. `packed` must be exactly their packed size.
void pack(const TypeInfo& type, std::span<const std::byte> values, std::span<std::byte> packed);

/// Packs those of `values` whose bits are set, side by side, and returns the part of `buffer` that they fill.
/// The first value has bit 0 of the first word. Other values are not read.
std::span<std::byte> pack_where(const TypeInfo& type, std::span<const std::byte> values,
                                std::span<const std::uint64_t> bits, std::span<std::byte> buffer);

/// Returns consecutive values in their packed form. That is `values` itself if the type is dense. Otherwise
/// they are packed into the start of `buffer`, which must be large enough.
[[nodiscard]] inline std::span<const std::byte>
packed_form(const TypeInfo& type, std::span<const std::byte> values, std::span<std::byte> buffer) {
    if (type.dense) {
        return values;
    }
    const auto packed = buffer.first(values.size() / type.size * type.packed_size);
    pack(type, values, packed);
    return packed;
}

/// Whether `packed` holds whole values that `pack` could have written: each bool is 0 or 1, each length is
/// within its capacity, and unused elements are zero.
[[nodiscard]] bool is_valid_packed(const TypeInfo& type, std::span<const std::byte> packed);

/// The inverse of `pack`, for valid bytes. Padding is left as it was.
void unpack(const TypeInfo& type, std::span<const std::byte> packed, std::span<std::byte> values);

/// A type as text that is the same on every platform, such as `Health{points:i32,alive:bool}`.
[[nodiscard]] std::string signature(const TypeInfo& type);

} // namespace retick::detail
