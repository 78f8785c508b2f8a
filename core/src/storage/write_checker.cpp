#include "storage/write_checker.hpp"

#include <retick/core/detail/lists/list_arena.hpp>
#include <retick/core/detail/storage/missed_writes.hpp>

#include <algorithm>

namespace retick::detail {
namespace {

/// A hash looks for changes only in the lists of a value that is dirty.
void verify_list_owners(const Storage& world, ComponentId id) {
    const TypeInfo& type = *world.layout()[id].info.type;
    const auto owner_lines = world.line_versions(values_column(id));
    const auto list_lines = world.line_versions(world.layout().lists->lines);
    for_each_value(world, id, [&](std::uint32_t position, std::span<const std::byte> value) {
        if (owner_lines[position >> world.layout()[values_column(id)].line_shift] == LineVersion::dirty) {
            return;
        }
        for_each_nested_list(world, type, value, [&](const TypeInfo& /*list*/, ListHandle handle) {
            const auto lines = list_lines.subspan(handle.first, handle.lines);
            if (std::find(lines.begin(), lines.end(), LineVersion::dirty) != lines.end()) {
                fail_missed_write(name_of_value(world, values_column(id), position));
            }
        });
    });
}

} // namespace

void WriteChecker::verify(const Storage& world) {
    for (std::uint32_t id = 0; world.is_tracked() && id < world.layout().components.size(); ++id) {
        const ComponentLayout& component = world.layout().components[id];
        const bool is_always_dirty =
            component.store == Store::singleton && component.info.type->size <= max_small_singleton;
        if (component.info.type->has_lists && !is_always_dirty) {
            verify_list_owners(world, ComponentId{id});
        }
    }
    shadow_.copy_from(world);
    check_whole_copy(world, shadow_);
}

} // namespace retick::detail
