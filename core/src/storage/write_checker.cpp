#include "storage/write_checker.hpp"

#include <retick/core/detail/lists/list_arena.hpp>
#include <retick/core/detail/storage/bit_scan.hpp>
#include <retick/core/failure.hpp>

#include <algorithm>
#include <cstring>
#include <string>

namespace retick::detail {
namespace {

[[noreturn]] void fail_untracked_write(const Storage& world, ColumnId column, std::size_t offset) {
    const auto position = static_cast<std::uint32_t>(offset / world.layout()[column].type->size);
    const auto& lists = world.layout().lists;
    std::string subject = lists && column == lists->lines ? "an element of a List" : "the world's block";
    if (const auto id = world.layout().owner_of_values(column)) {
        const ComponentInfo& component = world.layout()[*id].info;
        if (component.role == Role::singleton) {
            subject = "the singleton " + std::string{component.type->name};
        } else if (component.role == Role::pool) {
            subject = std::string{component.type->name} + " of entity " +
                      std::to_string(world.layout()[column].presence
                                         ? position
                                         : world.column<std::uint32_t>(entities_column(*id))[position]);
        }
    }
    fail(subject +
         " was written through a reference that was kept past a snapshot. Get it again after each copy, "
         "restore or hash");
}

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
                fail_untracked_write(world, values_column(id), std::size_t{position} * type.size);
            }
        });
    });
}

} // namespace

void WriteChecker::verify(const Storage& world) const {
    if (!world.is_tracked()) {
        return;
    }
    for (std::uint32_t id = 0; id < world.layout().components.size(); ++id) {
        if (world.layout().components[id].info.type->has_lists) {
            verify_list_owners(world, ComponentId{id});
        }
    }
    world.for_each_live_column([&](ColumnId id) {
        const ColumnLayout& column = world.layout()[id];
        const auto line_versions = world.line_versions(id);
        const auto bytes = world.bytes(id);
        const auto verify_line = [&](std::size_t line) {
            if (line_versions[line] == LineVersion::dirty) {
                return;
            }
            const std::size_t start = line * column.line_size();
            const std::byte* now = bytes.data() + start;
            const std::byte* then = shadow_.bytes(id).data() + start;
            const std::size_t size = std::min(column.line_size(), bytes.size() - start);
            if (std::memcmp(now, then, size) != 0) {
                fail_untracked_write(
                    world, id,
                    static_cast<std::size_t>(std::mismatch(now, now + size, then).first - bytes.data()));
            }
        };
        if (column.presence) {
            // A clean line with a live element had that element at the last snapshot, so the shadow has the
            // line.
            for_each_occupied_block(world.bits(*column.presence), column.line_shift, verify_line);
            return;
        }
        for (std::size_t line = 0; line < std::min(line_versions.size(), shadow_.line_versions(id).size());
             ++line) {
            verify_line(line);
        }
    });
}

} // namespace retick::detail
