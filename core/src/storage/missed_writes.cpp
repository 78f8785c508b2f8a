// Values are compared in their packed form, since padding and dead values may be uninitialised.
#include <retick/core/detail/lists/list_arena.hpp>
#include <retick/core/detail/storage/missed_writes.hpp>
#include <retick/core/failure.hpp>

#include <algorithm>
#include <cstring>
#include <string>

namespace retick::detail {
namespace {

using Bytes = std::span<const std::byte>;

/// What it costs to come to a page, as a number of bytes compared.
constexpr std::size_t page_overhead = 64;

bool same_bytes(Bytes a, Bytes b) {
    return a.empty() || std::memcmp(a.data(), b.data(), a.size()) == 0;
}

class CopyComparer {
public:
    CopyComparer(const Storage& world, const Storage& copy) : world_(world), copy_(copy) {}

    /// Returns how many bytes it compared.
    std::size_t page(ColumnId id, std::uint32_t page) {
        const ColumnLayout& column = world_.layout()[id];
        const TypeInfo& type = *column.type;
        const std::uint32_t first = page << column.page_shift;
        const std::uint32_t count = std::min(1U << column.page_shift, world_.length(id) - first);
        const BitBlock presence{column.presence ? world_.bits(*column.presence)
                                                : std::span<const std::uint64_t>{},
                                column.page_shift, page};
        const std::uint32_t live = column.presence ? count_bits(presence.words()) : count;
        const auto values = [&](const Storage& storage, std::size_t from, std::size_t size) {
            return storage.bytes(id).subspan((first + from) * type.size, size * type.size);
        };
        const auto packed = [&](const Storage& storage) -> Bytes {
            return live == count ? packed_form(type, values(storage, 0, count), storage.packing_buffer())
                                 : pack_where(type, values(storage, 0, count), presence.words(),
                                              storage.packing_buffer());
        };
        compared_ = std::size_t{live} * type.size;
        if (live == 0 || (same_bytes(packed(world_), packed(copy_)) && !type.has_lists)) {
            return compared_;
        }
        for (std::uint32_t i = 0; i < count; ++i) {
            if (live != count &&
                (i / 64 >= presence.words().size() || (presence.words()[i / 64] >> (i % 64) & 1U) == 0)) {
                continue;
            }
            if (!same_values(type, values(world_, i, 1), values(copy_, i, 1))) {
                fail_missed_write(name_of_value(world_, id, first + i));
            }
            for_each_nested_list(world_, type, values(world_, i, 1),
                                 [this](const TypeInfo& list, ListHandle handle) { elements(list, handle); });
        }
        return compared_;
    }

private:
    [[nodiscard]] bool same_values(const TypeInfo& type, Bytes ours, Bytes theirs) const {
        return same_bytes(packed_form(type, ours, world_.packing_buffer()),
                          packed_form(type, theirs, copy_.packing_buffer()));
    }

    void elements(const TypeInfo& list, ListHandle handle) {
        const TypeInfo& type = *list.element;
        const Bytes ours = list_elements(world_, list, handle);
        const Bytes theirs = list_elements(copy_, list, handle);
        const std::size_t chunk = std::size_t{type.size} << shift_to_fit(chunk_bytes, type.packed_size);
        for (std::size_t at = 0; at < ours.size(); at += chunk) {
            const std::size_t size = std::min(chunk, ours.size() - at);
            if (!same_values(type, ours.subspan(at, size), theirs.subspan(at, size))) {
                fail_missed_write("an element of a List");
            }
        }
        compared_ += page_overhead + ours.size();
    }

    const Storage& world_;
    const Storage& copy_;
    std::size_t compared_ = 0;
};

std::uint32_t page_count(const Storage& world, ColumnId id) {
    return blocks_for(world.length(id), world.layout()[id].page_shift);
}

} // namespace

std::string name_of_value(const Storage& world, ColumnId column, std::optional<std::uint32_t> position) {
    const std::optional<ComponentId> id = world.layout().owner_of_values(column);
    if (!id || world.layout()[*id].store == Store::tag) {
        return "the world's block";
    }
    const Store store = world.layout()[*id].store;
    const std::string name{world.layout()[*id].info.type->name};
    if (store == Store::singleton || !position) {
        return store == Store::singleton ? "the singleton " + name : "a value of " + name;
    }
    return name + " of entity " +
           std::to_string(store == Store::packed
                              ? world.column<std::uint32_t>(entities_column(*id))[*position]
                              : *position);
}

void fail_missed_write(const std::string& subject) {
    fail(subject + " was written through a reference that was kept past a snapshot. Get it again after each "
                   "copy, restore or hash, and in each step");
}

void check_whole_copy(const Storage& world, const Storage& copy) {
    CopyComparer comparer{world, copy};
    world.for_each_live_column([&](ColumnId id) {
        const bool is_arena = world.layout().lists && id == world.layout().lists->lines;
        for (std::uint32_t page = 0; !is_arena && page < page_count(world, id); ++page) {
            comparer.page(id, page);
        }
    });
}

void check_part_of_copy(const Storage& world, const Storage& copy, std::size_t copied) {
    const auto components = static_cast<std::uint32_t>(world.layout().components.size());
    CheckCursor& cursor = world.copy_cursor();
    CopyComparer comparer{world, copy};
    cursor.allowance = std::min<std::int64_t>(cursor.allowance, 0) + check_allowance(copied);
    for (std::uint32_t passed = 0; cursor.allowance > 0 && passed < components;) {
        const ColumnId id = values_column(ComponentId{cursor.component});
        if (cursor.position < page_count(world, id)) {
            cursor.allowance -=
                static_cast<std::int64_t>(page_overhead + comparer.page(id, cursor.position++));
        } else {
            cursor = {cursor.allowance - 1, cursor.component + 1 == components ? 0 : cursor.component + 1, 0};
            ++passed;
        }
    }
}

} // namespace retick::detail
