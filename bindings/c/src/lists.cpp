// A list's handle does not say what its elements are, so each call checks the game's word against the schema.
#include "types.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/lists/list_arena.hpp>
#include <retick/core/detail/lists/list_ops.hpp>

#include <algorithm>

namespace retick::c {
namespace {

using detail::ListHandle;
using detail::TypeInfo;
using detail::TypeKind;

/// The list that begins at this offset of a value, or null.
const TypeInfo* list_at(const TypeInfo& type, std::size_t offset) {
    if (type.kind == TypeKind::list || type.kind == TypeKind::array) {
        return type.kind == TypeKind::array ? list_at(*type.element, offset % type.element->size)
               : offset == 0                ? &type
                                            : nullptr;
    }
    for (const detail::FieldInfo& field : type.fields) {
        if (offset - field.offset < field.type->size) {
            return list_at(*field.type, offset - field.offset);
        }
    }
    return nullptr;
}

bool has_nested_list_of(const TypeInfo& type, const retick_type& element, bool is_in_list) {
    const bool is_list = type.kind == TypeKind::list;
    return type.has_lists &&
           ((is_list && is_in_list && hash_shape(*type.element) == element.shape) ||
            (type.element != nullptr && has_nested_list_of(*type.element, element, is_in_list || is_list)) ||
            std::any_of(type.fields.begin(), type.fields.end(), [&](const detail::FieldInfo& field) {
                return has_nested_list_of(*field.type, element, is_in_list);
            }));
}

/// The elements of a column in which a list's handle lies.
struct Holder {
    Holder(detail::ColumnId in, std::size_t offset, std::size_t element_size)
        : column(in), first(static_cast<std::uint32_t>(offset / element_size)),
          end(static_cast<std::uint32_t>((offset + sizeof(ListHandle) - 1) / element_size + 1)) {}

    detail::ColumnId column;
    std::uint32_t first;
    std::uint32_t end;
};

std::optional<Holder> find_holder(const detail::Storage& storage, const retick_list* list,
                                  const retick_type& element) {
    const detail::Layout& layout = storage.layout();
    const auto offset_in = [&](detail::ColumnId column) {
        const std::size_t offset = reinterpret_cast<std::uintptr_t>(list) -
                                   reinterpret_cast<std::uintptr_t>(storage.bytes(column).data());
        return offset < storage.bytes(column).size() ? std::optional{offset} : std::nullopt;
    };
    // A list within a list may be any of the schema's that are.
    const auto in_arena = layout.lists ? offset_in(layout.lists->lines) : std::nullopt;
    for (std::uint32_t id = 0; id < layout.components.size(); ++id) {
        const TypeInfo& type = *layout.components[id].info.type;
        if (in_arena && has_nested_list_of(type, element, false)) {
            return Holder{layout.lists->lines, *in_arena, detail::list_line_bytes};
        }
        const detail::ColumnId column = values_column(detail::ComponentId{id});
        if (const auto offset = type.has_lists ? offset_in(column) : std::nullopt) {
            const TypeInfo* const found = list_at(type, *offset % type.size);
            if (found != nullptr && hash_shape(*found->element) == element.shape) {
                return Holder{column, *offset, type.size};
            }
        }
    }
    return std::nullopt;
}

struct CheckedList {
    ListHandle handle;
    Holder holder;
};

CheckedList check_list(const World& world, const retick_list* list, const retick_type* element) {
    const detail::Storage& storage = detail::Access::storage(world);
    const auto holder = find_holder(storage, &need(list, "the list"), need(element, "the element's type"));
    if (!holder) {
        misuse("this is not a list of " + signature(element->info) + " that lies in this world");
    }
    const ListHandle handle = detail::handle_at(reinterpret_cast<const std::byte*>(list));
    if (std::uint64_t{handle.size} * element->list.element_room >
            std::uint64_t{handle.lines} * detail::list_line_bytes ||
        (handle.lines != 0 &&
         std::uint64_t{handle.first} + handle.lines > storage.length(storage.layout().lists->lines))) {
        misuse("this list's fields were overwritten");
    }
    return {handle, *holder};
}

} // namespace
} // namespace retick::c

using namespace retick;
using namespace retick::c;

retick_status retick_list_read(const retick_world* world, const retick_list* list, const retick_type* element,
                               const void** elements) {
    return guarded([&] {
        const ListHandle handle = check_list(world_at(world), list, element).handle;
        need(elements, "the result") =
            list_elements(detail::Access::storage(world_at(world)), element->list, handle).data();
    });
}

retick_status retick_list_edit(retick_world* world, retick_list* list, const retick_type* element,
                               size_t first, size_t count, void** elements) {
    return guarded([&] {
        const ListHandle handle = check_list(world_at(world), list, element).handle;
        if (first > handle.size || count > handle.size - first) {
            detail::fail_list_range(first, count, handle.size);
        }
        const std::size_t size = element->info.size;
        need(elements, "the result") = detail::ListArena{detail::Access::storage(world_at(world))}
                                           .edit(handle, first * size, count * size)
                                           .data();
    });
}

retick_status retick_list_splice(retick_world* world, retick_list* list, const retick_type* element,
                                 size_t position, size_t removed, const void* values, size_t added) {
    return guarded([&] {
        auto [handle, holder] = check_list(world_at(world), list, element);
        detail::Storage& storage = detail::Access::storage(world_at(world));
        const std::uint64_t room =
            std::uint64_t{storage.layout()[storage.layout().lists->lines].capacity} * detail::list_line_bytes;
        const std::vector<std::byte> zeros(values == nullptr && added != 0 ? element->info.size : 0);
        bool fits = added <= room / element->info.size;
        if (fits) {
            const auto elements = zeros.empty()
                                      ? detail::NewElements{bytes_at(values, added * element->info.size, "")}
                                      : detail::NewElements{zeros, added};
            require_valid(*element, elements.values);
            fits = splice_list(detail::Access::registry(world_at(world)), element->list, handle, position,
                               removed, elements);
        }
        if (!fits) {
            raise({ErrorCode::too_large,
                   "the world's lists are full: max_list_bytes is " + std::to_string(room)});
        }
        // The game may have only read the value, which marks nothing.
        std::ignore = storage.raw_column(holder.column).edit(holder.first, holder.end);
        detail::put_handle(reinterpret_cast<std::byte*>(list), handle);
    });
}
