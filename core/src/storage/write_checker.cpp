#include "storage/write_checker.hpp"

#include <retick/core/failure.hpp>

#include <algorithm>
#include <cstring>
#include <string>

namespace retick::detail {
namespace {

[[noreturn]] void fail_untracked_write(const Storage& world, ColumnId column, std::size_t offset) {
    const auto position = static_cast<std::uint32_t>(offset / world.layout()[column].type->size);
    std::string subject = "the world's block";
    if (const auto id = world.layout().owner_of_values(column)) {
        const ComponentInfo& component = world.layout()[*id].info;
        if (component.role == Role::singleton) {
            subject = "the singleton " + std::string{component.type->name};
        } else if (component.role == Role::pool) {
            subject = std::string{component.type->name} + " of entity " +
                      std::to_string(world.column<std::uint32_t>(entities_column(*id))[position]);
        }
    }
    fail(subject +
         " was written through a reference that was kept past a snapshot. Get it again after each copy, "
         "restore or hash");
}

} // namespace

void WriteChecker::verify(const Storage& world) const {
    if (!world.is_tracked()) {
        return;
    }
    world.for_each_live_column([&](ColumnId id) {
        const auto line_versions = world.line_versions(id);
        const auto bytes = world.bytes(id);
        const std::size_t line_size = world.layout()[id].line_size();
        for (std::size_t line = 0; line < std::min(line_versions.size(), shadow_.line_versions(id).size());
             ++line) {
            if (line_versions[line] == LineVersion::dirty) {
                continue;
            }
            const std::byte* now = bytes.data() + line * line_size;
            const std::byte* then = shadow_.bytes(id).data() + line * line_size;
            const std::size_t size = std::min(line_size, bytes.size() - line * line_size);
            if (std::memcmp(now, then, size) != 0) {
                fail_untracked_write(
                    world, id,
                    static_cast<std::size_t>(std::mismatch(now, now + size, then).first - bytes.data()));
            }
        }
    });
}

} // namespace retick::detail
