// The part of a world's block that holds the elements of its lists.
#pragma once

#include <retick/core/detail/ecs/component_view.hpp>
#include <retick/core/detail/lists/list_handle.hpp>

#include <cstring>

namespace retick::detail {

[[nodiscard]] inline ListHandle handle_at(const std::byte* bytes) {
    ListHandle handle;
    std::memcpy(static_cast<void*>(&handle), bytes, sizeof handle);
    return handle;
}

inline void put_handle(std::byte* bytes, ListHandle handle) {
    std::memcpy(bytes, &handle, sizeof handle);
}

/// A list's elements, in their form in memory.
[[nodiscard]] inline std::span<const std::byte> list_elements(const Storage& storage, const TypeInfo& list,
                                                              ListHandle handle) {
    if (handle.size == 0) {
        return {};
    }
    return storage.bytes(storage.layout().lists->lines)
        .subspan(handle.first * list_line_bytes, std::size_t{handle.size} * list.element->size);
}

/// The same in their packed form, for which `buffer` may be resized.
[[nodiscard]] inline std::span<const std::byte> packed_elements(const Storage& storage, const TypeInfo& list,
                                                                ListHandle handle,
                                                                std::vector<std::byte>& buffer) {
    buffer.resize(list.element->dense ? 0 : std::size_t{handle.size} * list.element->packed_size);
    return packed_form(*list.element, list_elements(storage, list, handle), buffer);
}

/// Calls `visit(const TypeInfo& list, ListHandle)` for each list in `values` at any depth, each before those
/// in its elements.
template <class Visitor>
void for_each_nested_list(const Storage& storage, const TypeInfo& type, std::span<const std::byte> values,
                          const Visitor& visit) {
    for_each_list(type, values, [&](const TypeInfo& list, const std::byte* at) {
        visit(list, handle_at(at));
        for_each_nested_list(storage, *list.element, list_elements(storage, list, handle_at(at)), visit);
    });
}

/// The same for all the values of a component, in their order.
template <class Visitor>
void for_each_nested_list(const Storage& storage, ComponentId id, const Visitor& visit) {
    if (const TypeInfo& type = *storage.layout()[id].info.type; type.has_lists) {
        for_each_value(storage, id, [&](std::uint32_t /*position*/, std::span<const std::byte> value) {
            for_each_nested_list(storage, type, value, visit);
        });
    }
}

/// Gives out the lowest block that is free. That depends only on the blocks in use, so the arena has no state
/// of its own, and the order in which blocks were freed leaves no trace.
class ListArena {
public:
    explicit ListArena(Storage& storage) : storage_(storage), columns_(*storage.layout().lists) {}

    /// `lines` is a result of `block_lines_for`. A block of less than a page is aligned to its size.
    [[nodiscard]] std::optional<std::uint32_t> find(std::uint64_t lines) const;
    /// Whether `find` would succeed once `block` is released.
    [[nodiscard]] bool can_grow(ListHandle block, std::uint64_t lines) const;
    [[nodiscard]] bool is_within_capacity(ListHandle block) const;

    /// The block must be free.
    void claim(ListHandle block) const;
    /// Its bytes stay where they are.
    void release(ListHandle block) const;
    /// Releases the blocks of all the lists in `values`, at any depth, and leaves them as `freed_list`.
    void release_all(const TypeInfo& type, std::span<std::byte> values) const;
    /// Ends the arena after its last block, so that copies do too.
    void trim() const;

    /// Some of a list's bytes, marked as changed. They may reach past its size.
    [[nodiscard]] std::span<std::byte> edit(ListHandle list, std::size_t offset, std::size_t size) const;

private:
    [[nodiscard]] std::uint32_t page_count() const { return storage_.length(columns_.used); }
    [[nodiscard]] std::uint32_t first_page_above(std::uint8_t level) const;
    void flip(ListHandle block) const;
    void set_level(std::uint32_t page, std::uint8_t level) const;

    Storage& storage_;
    ListColumns columns_;
};

} // namespace retick::detail
