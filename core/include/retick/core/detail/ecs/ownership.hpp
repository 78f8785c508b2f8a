// Some values own something in the world: the blocks of their lists, or a place in the hierarchy. C++ cannot
// copy them. The world can, once it has seen that they own nothing yet.
#pragma once

#include <retick/core/detail/reflect/type_info.hpp>

#include <type_traits>
#include <utility>

namespace retick {
class Hierarchy;
}

namespace retick::detail {

template <class T>
concept Owner = std::is_same_v<T, Hierarchy> || type_info_of<T>.has_lists;

/// Each is misuse if a value owns anything.
void require_no_blocks(const TypeInfo& type, std::span<const std::byte> values);
void require_no_links(const Hierarchy& node);

template <class T>
void require_unowned(const T& value) {
    if constexpr (std::is_same_v<T, Hierarchy>) {
        require_no_links(value);
    } else if constexpr (Owner<T>) {
        require_no_blocks(type_info_of<T>, std::as_bytes(std::span<const T, 1>{&value, 1}));
    }
}

/// What to construct a copy from. An owner's move is trivial, and leaves its source as it was.
template <class T>
decltype(auto) copy_source(const T& value) {
    if constexpr (std::is_copy_constructible_v<T>) {
        return value;
    } else {
        return std::move(const_cast<T&>(value));
    }
}

template <class T>
void overwrite(T& target, const T& value) {
    if constexpr (std::is_copy_assignable_v<T>) {
        target = value;
    } else {
        ::new (static_cast<void*>(&target)) T(copy_source(value));
    }
}

} // namespace retick::detail
