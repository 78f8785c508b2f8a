// The changes to a list, for any type of element. `list` is the type of the handle.
#pragma once

#include <retick/core/detail/ecs/ownership.hpp>
#include <retick/core/detail/ecs/registry.hpp>
#include <retick/core/detail/lists/list_handle.hpp>

namespace retick::detail {

/// `copies` times the elements in `values`.
struct NewElements {
    std::span<const std::byte> values{};
    std::size_t copies = 1;
};

/// Puts the new elements, which may lie anywhere, in the place of `removed` elements from `position` on.
/// Returns false, and changes nothing, if the arena has no room.
bool splice_list(Registry& registry, const TypeInfo& list, ListHandle& handle, std::size_t position,
                 std::size_t removed, NewElements added);

/// Makes room for one more.
bool grow_list(Registry& registry, const TypeInfo& list, ListHandle& handle);

bool reserve_list(Registry& registry, const TypeInfo& list, ListHandle& handle, std::size_t capacity);
void shrink_list(Registry& registry, const TypeInfo& list, ListHandle& handle);

/// Frees the elements of `to`, and leaves `from` empty.
void move_list(Registry& registry, const TypeInfo& list, ListHandle& from, ListHandle& to);

/// Moves element `order[i]` to position `i`.
void reorder_elements(std::span<std::byte> elements, std::span<const std::uint32_t> order);

[[noreturn]] void fail_list_index(std::size_t index, std::size_t size);
[[noreturn]] void fail_list_range(std::size_t first, std::size_t count, std::size_t size);
[[noreturn]] void fail_foreign_list();

} // namespace retick::detail
