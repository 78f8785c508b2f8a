// Gives back what a value owns, when its component goes or is overwritten.
#include "ecs/filter_update.hpp"
#include "relations/hierarchy_links.hpp"

#include <retick/core/detail/ecs/ownership.hpp>
#include <retick/core/detail/lists/list_arena.hpp>
#include <retick/core/failure.hpp>

namespace retick::detail {

void require_no_blocks(const TypeInfo& type, std::span<const std::byte> values) {
    for_each_list(type, values, [&](const TypeInfo& /*list*/, const std::byte* at) {
        if (handle_at(at) != ListHandle{}) {
            fail("a new " + std::string{type.name.empty() ? "element" : type.name} +
                 " holds a List that was taken from a world. Add it with empty lists, and then fill them "
                 "with World::edit");
        }
    });
}

void Registry::release_owned(std::uint32_t index, ComponentId component) {
    if (component == layout().hierarchy) {
        HierarchyLinks{storage_}.isolate(index);
        return;
    }
    const TypeInfo& type = *layout()[component].info.type;
    std::byte* const value =
        storage_.raw_column(values_column(component)).edit(value_position(storage_, component, index));
    const ListArena arena{storage_};
    arena.release_all(type, {value, type.size});
    arena.trim();
}

void Registry::release_owned(std::uint32_t index) {
    for (const ComponentId component : layout().owners) {
        if (has_mask_bit(index, component)) {
            release_owned(index, component);
        }
    }
}

} // namespace retick::detail
