#include <retick/core/detail/lists/list_arena.hpp>
#include <retick/core/detail/lists/list_ops.hpp>
#include <retick/core/failure.hpp>

#include <algorithm>
#include <functional>
#include <string>

namespace retick::detail {
namespace {

constexpr std::uint64_t max_list_size = max_list_lines * list_line_bytes;

/// The old block is released first, so a list grows in place where it can. There must be room.
void move_to_block(const ListArena& arena, std::span<const std::byte> elements, ListHandle& handle,
                   std::uint64_t lines) {
    arena.release(handle);
    const ListHandle moved{handle.size, *arena.find(lines), static_cast<std::uint32_t>(lines)};
    arena.claim(moved);
    if (moved.first != handle.first && !elements.empty()) {
        std::memmove(arena.edit(moved, 0, elements.size()).data(), elements.data(), elements.size());
    }
    handle = moved;
    arena.trim();
}

/// Returns false, which a game that has set no capacity is unlikely to look at.
bool refuse(const Layout& layout, const TypeInfo& list, std::uint64_t size) {
    if (layout.spec.has_default_max_list_bytes) {
        fail("there is no room for a " + signature(list) + " of " + std::to_string(size) +
             " elements, with the default capacity of " + std::to_string(layout.spec.max_list_bytes) +
             " bytes for all lists. Set SchemaOptions::max_list_bytes");
    }
    return false;
}

bool make_room(Registry& registry, const TypeInfo& list, ListHandle& handle, std::uint64_t capacity,
               bool doubles) {
    registry.tasks().require_no_tasks("growing a List");
    require(handle != freed_list, "a List cannot grow once its component is removed or its entity destroyed");
    if (capacity > max_list_size) {
        return refuse(registry.layout(), list, capacity);
    }
    const std::uint64_t needed = block_lines_for(capacity * list.element_room);
    if (needed <= handle.lines) {
        return true;
    }
    const ListArena arena{registry.storage()};
    const auto elements = list_elements(registry.storage(), list, handle);
    const std::uint64_t doubled = doubles ? 2 * std::uint64_t{handle.lines} : 0;
    const std::uint64_t lines = doubled > needed && arena.can_grow(handle, doubled) ? doubled : needed;
    if (lines == needed && !arena.can_grow(handle, needed)) {
        return refuse(registry.layout(), list, capacity);
    }
    move_to_block(arena, elements, handle, lines);
    return true;
}

bool lies_in(std::span<const std::byte> part, std::span<const std::byte> whole) {
    return !std::less{}(part.data(), whole.data()) && std::less{}(part.data(), whole.data() + whole.size());
}

/// `target` is a whole number of times as large as `values`.
void fill_with_copies(std::span<std::byte> target, std::span<const std::byte> values) {
    std::memcpy(target.data(), values.data(), values.size());
    for (std::size_t done = values.size(); done < target.size();
         done += std::min(done, target.size() - done)) {
        std::memcpy(&target[done], target.data(), std::min(done, target.size() - done));
    }
}

} // namespace

bool splice_list(Registry& registry, const TypeInfo& list, ListHandle& handle, std::size_t position,
                 std::size_t removed, NewElements added) {
    if (position > handle.size || removed > handle.size - position) [[unlikely]] {
        fail_list_range(position, removed, handle.size);
    }
    const TypeInfo& element = *list.element;
    require_no_blocks(element, added.values);
    if (added.copies > max_list_size || added.values.size() > max_list_size) {
        return refuse(registry.layout(), list, std::max(added.copies, added.values.size() / element.size));
    }
    Vector<std::byte> spare{VectorAllocator<std::byte>{registry.storage().allocator()}};
    if (lies_in(added.values, list_elements(registry.storage(), list, handle))) {
        spare.assign(added.values.begin(), added.values.end());
        added.values = spare;
    }
    const std::uint64_t count = std::uint64_t{added.values.size() / element.size} * added.copies;
    if (count > removed && !make_room(registry, list, handle, handle.size - removed + count, true)) {
        return false;
    }

    const ListArena arena{registry.storage()};
    const auto edit = [&](std::uint64_t first, std::uint64_t elements) {
        return arena.edit(handle, static_cast<std::size_t>(first * element.size),
                          static_cast<std::size_t>(elements * element.size));
    };
    if (element.has_lists && removed != 0) {
        registry.tasks().require_no_tasks("erasing an element that holds a List");
        arena.release_all(element, edit(position, removed));
        arena.trim();
    }
    if (const std::size_t later = handle.size - position - removed; later != 0 && count != removed) {
        const auto source = list_elements(registry.storage(), list, handle).last(later * element.size);
        std::memmove(edit(position + count, later).data(), source.data(), source.size());
    }
    if (count != 0) {
        fill_with_copies(edit(position, count), added.values);
    }
    handle.size = static_cast<std::uint32_t>(handle.size - removed + count);
    return true;
}

bool grow_list(Registry& registry, const TypeInfo& list, ListHandle& handle) {
    return make_room(registry, list, handle, handle.size + std::uint64_t{1}, true);
}

bool reserve_list(Registry& registry, const TypeInfo& list, ListHandle& handle, std::size_t capacity) {
    return make_room(registry, list, handle, capacity, false);
}

void shrink_list(Registry& registry, const TypeInfo& list, ListHandle& handle) {
    registry.tasks().require_no_tasks("shrink_to_fit");
    const ListArena arena{registry.storage()};
    if (const std::uint64_t lines = block_lines_for(std::uint64_t{handle.size} * list.element_room);
        lines != handle.lines) {
        arena.release(handle);
        handle = {handle.size, lines != 0 ? handle.first : 0, static_cast<std::uint32_t>(lines)};
        arena.claim(handle);
        arena.trim();
    }
}

void move_list(Registry& registry, const TypeInfo& list, ListHandle& from, ListHandle& to) {
    registry.tasks().require_no_tasks("moving a List");
    require(from != freed_list && to != freed_list,
            "a List cannot be moved once its component is removed or its entity destroyed");
    if (&from != &to) {
        const ListArena arena{registry.storage()};
        arena.release_all(list, std::as_writable_bytes(std::span{&to, 1}));
        arena.trim();
        to = std::exchange(from, {});
    }
}

void reorder_elements(std::span<std::byte> elements, std::span<const std::uint32_t> order) {
    const std::vector<std::byte> before{elements.begin(), elements.end()};
    for (std::size_t i = 0; i < order.size(); ++i) {
        const std::size_t size = elements.size() / order.size();
        std::memcpy(&elements[i * size], &before[order[i] * size], size);
    }
}

void fail_list_index(std::size_t index, std::size_t size) {
    fail(size == 0 ? "an empty List has no element"
                   : "index " + std::to_string(index) + " is outside a List of size " + std::to_string(size));
}

void fail_list_range(std::size_t first, std::size_t count, std::size_t size) {
    fail(std::to_string(count) + " elements from position " + std::to_string(first) +
         " are outside a List of size " + std::to_string(size));
}

void fail_foreign_list() {
    fail("this List does not lie in this world. Get its component by reference, from the same world");
}

} // namespace retick::detail
