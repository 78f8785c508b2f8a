// Some values own something in the world: the blocks of their lists, or whatever their release hook gives
// back. C++ cannot copy a list. The world can, once it has seen that the list owns nothing yet.
#pragma once

#include <retick/core/detail/reflect/component_info.hpp>

#include <type_traits>
#include <utility>

namespace retick::detail {

template <class T>
concept Owner = HasReleaseHook<T> || type_info_of<T>.has_lists;

/// It is misuse if a value owns a block.
void require_no_blocks(const TypeInfo& type, std::span<const std::byte> values);

/// A type's description may add a check of its own.
template <class T>
void require_unowned(const T& value) {
    if constexpr (type_info_of<T>.has_lists) {
        require_no_blocks(type_info_of<T>, std::as_bytes(std::span<const T, 1>{&value, 1}));
    }
    if constexpr (requires { Describe<T>::require_unowned(value); }) {
        Describe<T>::require_unowned(value);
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
