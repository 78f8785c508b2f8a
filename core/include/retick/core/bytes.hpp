// Turns a declared struct into bytes that mean the same on every platform, and back: for tickets and match
// settings.
#pragma once

#include <retick/core/component.hpp>
#include <retick/core/detail/reflect/packing.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace retick {
namespace detail {

/// For a value that is to stand by itself, outside any world.
template <class T>
constexpr const TypeInfo& standalone_type() {
    static_assert(
        !type_info_of<T>.has_lists,
        "retick: a List lives only in a world, so no input, command, event, message or migration rule can "
        "hold one. Use an InlineVector");
    return type_info_of<T>;
}

template <class T>
void pack_value(const T& value, std::span<std::byte> packed) {
    pack(standalone_type<T>(), std::as_bytes(std::span<const T, 1>{&value, 1}), packed);
}

/// `packed` must be valid.
template <class T>
T unpack_value(std::span<const std::byte> packed) {
    T value{};
    unpack(standalone_type<T>(), packed, std::as_writable_bytes(std::span<T, 1>{&value, 1}));
    return value;
}

/// The same for a T that may not fit on the stack.
template <class T>
std::unique_ptr<T> unpack_on_heap(std::span<const std::byte> packed) {
    auto value = std::make_unique<T>();
    unpack(standalone_type<T>(), packed, std::as_writable_bytes(std::span<T, 1>{value.get(), 1}));
    return value;
}

} // namespace detail

/// Every value of a type takes as many bytes: an inline container takes its whole capacity.
template <class T>
[[nodiscard]] std::vector<std::byte> to_bytes(const T& value) {
    std::vector<std::byte> bytes(detail::type_info_of<T>.packed_size);
    detail::pack_value(value, bytes);
    return bytes;
}

/// Nothing if `to_bytes` could not have made `bytes` from a T. Safe for bytes from another peer, though the
/// numbers and enums in the value can be anything.
template <class T>
[[nodiscard]] std::optional<T> from_bytes(std::span<const std::byte> bytes) {
    const detail::TypeInfo& type = detail::standalone_type<T>();
    std::optional<T> value; // filled in place, since T may be large
    if (bytes.size() == type.packed_size && detail::is_valid_packed(type, bytes)) {
        detail::unpack(type, bytes, std::as_writable_bytes(std::span<T, 1>{&value.emplace(), 1}));
    }
    return value;
}

} // namespace retick
