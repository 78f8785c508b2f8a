// A list's handle does not say what its elements are, so the caller's word is checked against the schema.
#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/lists/list_arena.hpp>
#include <retick/core/detail/reflect/value_access.hpp>
#include <retick/core/reflection.hpp>

namespace retick {
namespace detail {
namespace {

/// The list that begins at this offset of a value, or null.
const TypeInfo* list_at_offset(const TypeInfo& type, std::size_t offset) {
    if (type.kind == TypeKind::array) {
        return list_at_offset(*type.element, offset % type.element->size);
    }
    for (const FieldInfo& field : type.fields) {
        if (offset - field.offset < field.type->size) {
            return list_at_offset(*field.type, offset - field.offset);
        }
    }
    return type.kind == TypeKind::list && offset == 0 ? &type : nullptr;
}

/// A list of `element` that lies within another list of this type, or null.
const TypeInfo* nested_list_of(const TypeInfo& type, Type element, bool is_in_list) {
    const bool is_list = type.kind == TypeKind::list;
    if (!type.has_lists || (is_list && is_in_list && Type{*type.element} == element)) {
        return type.has_lists ? &type : nullptr;
    }
    for (const FieldInfo& field : type.fields) {
        if (const TypeInfo* const found = nested_list_of(*field.type, element, is_in_list)) {
            return found;
        }
    }
    return type.element != nullptr ? nested_list_of(*type.element, element, is_in_list || is_list) : nullptr;
}

struct PlacedList {
    const TypeInfo* type;
    ColumnId column;
    std::size_t offset; // of the handle, in the column
};

std::optional<PlacedList> place_of_list(const Storage& storage, const void* address, Type element) {
    const Layout& layout = storage.layout();
    const auto offset_in = [&](ColumnId column) {
        const std::size_t offset = reinterpret_cast<std::uintptr_t>(address) -
                                   reinterpret_cast<std::uintptr_t>(storage.bytes(column).data());
        return offset < storage.bytes(column).size() ? std::optional{offset} : std::nullopt;
    };
    // A list within a list may be any of the schema's that are.
    const auto in_arena = layout.lists ? offset_in(layout.lists->lines) : std::nullopt;
    for (std::uint32_t id = 0; id < layout.components.size(); ++id) {
        const TypeInfo& type = *layout.components[id].info.type;
        if (const TypeInfo* const found = in_arena ? nested_list_of(type, element, false) : nullptr) {
            return PlacedList{found, layout.lists->lines, *in_arena};
        }
        const ColumnId column = values_column(ComponentId{id});
        if (const auto offset = type.has_lists ? offset_in(column) : std::nullopt) {
            const TypeInfo* const found = list_at_offset(type, *offset % type.size);
            if (found != nullptr && Type{*found->element} == element) {
                return PlacedList{found, column, *offset};
            }
        }
    }
    return std::nullopt;
}

std::optional<PlacedList> checked_list(const Storage& storage, const void* address, Type element) {
    const std::optional<PlacedList> list = place_of_list(storage, address, element);
    if (list) {
        const ListHandle handle = handle_at(static_cast<const std::byte*>(address));
        require(std::uint64_t{handle.size} * list->type->element_room <=
                        std::uint64_t{handle.lines} * list_line_bytes &&
                    (handle.lines == 0 || std::uint64_t{handle.first} + handle.lines <=
                                              storage.length(storage.layout().lists->lines)),
                "this list's fields were overwritten");
    }
    return list;
}

} // namespace
} // namespace detail

std::optional<ValueView> read_list_at(const World& world, const void* address, Type element) {
    const detail::Registry& registry = detail::Access::registry(world);
    const auto list = detail::checked_list(registry.storage(), address, element);
    if (!list) {
        return std::nullopt;
    }
    return detail::ValueAccess::view(*list->type, static_cast<const std::byte*>(address), registry);
}

std::optional<ValueEditor> edit_list_at(World& world, const void* address, Type element) {
    detail::Registry& registry = detail::Access::registry(world);
    const auto list = detail::checked_list(registry.storage(), address, element);
    if (!list) {
        return std::nullopt;
    }
    // The caller may have only read the value that holds the list, which marks nothing.
    const detail::RawColumn column = registry.storage().raw_column(list->column);
    const std::size_t size = column.element_size();
    const std::span<std::byte> holder =
        column.edit(static_cast<std::uint32_t>(list->offset / size),
                    static_cast<std::uint32_t>((list->offset + sizeof(detail::ListHandle) - 1) / size + 1));
    return detail::ValueAccess::editor(*list->type, &holder[list->offset % size], registry);
}

} // namespace retick
