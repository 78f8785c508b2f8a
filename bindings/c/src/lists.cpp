// Lists, by their address and the type of their elements.
#include "types.hpp"

#include <retick/core/detail/lists/list_handle.hpp>

namespace retick::c {
namespace {

/// `find` is `read_list_at` or `edit_list_at`.
template <class AnyWorld, class Find>
auto list_in(AnyWorld& world, const retick_list* list, const retick_type* element, Find find) {
    const auto found = find(world, &need(list, "the list"), Type{need(element, "the element's type").info});
    if (!found) {
        misuse("this is not a list of " + signature(element->info) +
               " that lies in this world. Pass it by reference, and not as a copy");
    }
    return *found;
}

} // namespace
} // namespace retick::c

using namespace retick;
using namespace retick::c;

retick_status retick_list_read(const retick_world* world, const retick_list* list, const retick_type* element,
                               const void** elements) {
    return guarded([&] {
        need(elements, "the result") = list_in(world_at(world), list, element, read_list_at).bytes().data();
        lend_from(world);
    });
}

retick_status retick_list_edit(retick_world* world, retick_list* list, const retick_type* element,
                               size_t first, size_t count, void** elements) {
    return guarded([&] {
        need(elements, "the result") =
            list_in(world_at(world), list, element, edit_list_at).edit_bytes(first, count).data();
        lend_from(world, element->info.has_lists);
    });
}

retick_status retick_list_splice(retick_world* world, retick_list* list, const retick_type* element,
                                 size_t position, size_t removed, const void* values, size_t added) {
    return guarded([&] {
        const ValueEditor editor = list_in(world_at(world), list, element, edit_list_at);
        // No world has room for more than 2 GiB, so those are refused without being read.
        const bool has_values = values != nullptr && added <= INT32_MAX / element->info.size;
        const auto bytes = bytes_at(values, has_values ? added * element->info.size : 0, "the values");
        require_valid(*element, bytes);
        unwrap(editor.splice(position, removed, added, bytes));
        if (const auto handle = as<detail::ListHandle>(*list); handle.lines != 0) {
            at(world).list_sizes[handle.first] = handle.size;
        }
    });
}
