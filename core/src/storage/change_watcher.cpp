#include "storage/dirty_tracking.hpp"

#include <retick/core/change_watcher.hpp>
#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/storage/bit_scan.hpp>

#include <algorithm>
#include <cstring>

namespace retick {
namespace {

bool has_dirty_line(std::span<const detail::LineVersion> lines) {
    return !lines.empty() &&
           std::memchr(lines.data(), static_cast<int>(detail::LineVersion::dirty), lines.size()) != nullptr;
}

std::uint64_t dirty_lines_of(std::span<const detail::LineVersion> lines, std::size_t page,
                             std::size_t lines_per_page) {
    const std::span own = lines.subspan(page * lines_per_page)
                              .first(std::min(lines.size() - page * lines_per_page, lines_per_page));
    return has_dirty_line(own)
               ? detail::PageLines<std::size_t>{const_cast<detail::LineVersion*>(own.data()), lines_per_page}
                     .dirty_lines()
               : 0;
}

bool has_any_bit(std::span<const std::uint64_t> bits, std::size_t first, std::size_t end) {
    for (std::size_t at = first; at < end && at / 64 < bits.size(); at = (at | 63U) + 1) {
        if (bits[at / 64] >> (at % 64) << (64 - std::min<std::size_t>(end - at, 64)) != 0) {
            return true;
        }
    }
    return false;
}

/// Calls `visit(first, end)` for each run of set bits from `first` up to `end`, which lie in whole words or
/// in one.
template <class Visitor>
void for_each_run(std::span<const std::uint64_t> bits, std::size_t first, std::size_t end, Visitor visit) {
    for (std::size_t at = first; at < end && at / 64 < bits.size();) {
        const std::uint64_t rest = bits[at / 64] >> (at % 64);
        const std::size_t start =
            rest == 0 ? (at | 63U) + 1 : at + static_cast<std::size_t>(std::countr_zero(rest));
        at = rest == 0 ? start : start + static_cast<std::size_t>(std::countr_one(rest >> (start - at)));
        if (start < std::min(at, end)) {
            visit(start, std::min(at, end));
        }
    }
}

} // namespace

std::span<const Entity> ChangeWatcher::update(const World& world) {
    const detail::Registry& registry = detail::Access::registry(world);
    if (!schema_) {
        find_columns(world);
    }
    detail::require(&detail::Access::layout(*schema_) == &registry.layout(),
                    "a ChangeWatcher was given a world of another schema");
    if (registry.tasks().has_writing_tasks()) {
        for (const detail::ComponentInfo* component : components_) {
            static_cast<void>(registry.find<const void>(*component));
        }
    }
    const detail::Storage& storage = registry.storage();
    {
        const std::lock_guard lock{detail::Access::snapshot_mutex(world)};
        for (Shadow& shadow : shadows_) {
            compare(storage, shadow);
            if (storage.layout()[shadow.column].presence) {
                take_arrivals(storage, shadow);
            }
            if (shadow.role != Shadow::Role::bits) {
                arrivals_.clear();
            }
        }
        arrivals_.clear();
    }
    changed_.clear();
    if (std::exchange(has_changes_, false)) {
        const auto generations = storage.column<std::uint32_t>(detail::generations_column);
        changed_.reserve(64 * is_changed_.size());
        detail::for_each_bit(is_changed_, [&](std::uint32_t index) {
            const bool is_alive = index < generations.size() && (generations[index] & detail::dead_bit) == 0;
            changed_.push_back({index, is_alive ? generations[index] : 0});
        });
        std::fill(is_changed_.begin(), is_changed_.end(), 0);
    }
    return changed_;
}

void detail::write_briefly(World& world, const ComponentInfo& component, const std::function<void()>& write) {
    struct CleanPages {
        std::vector<bool> flags;
    };
    const Storage& storage = Access::storage(world);
    const ColumnId column = values_column(storage.layout().find(component));
    const std::size_t lines_per_page = storage.layout()[column].lines_per_page();
    const std::span<const LineVersion> lines = storage.line_versions(column);
    // A dirty page may have other references into it. The checker would take a write to a clean one for a
    // missed write.
    std::vector<bool> is_clean = std::move(world.cache<CleanPages>().flags);
    is_clean.assign(Access::checks_writes(world) ? 0 : storage.committed_versions(column).size(), false);
    for (std::size_t page = 0; page < is_clean.size(); ++page) {
        is_clean[page] = dirty_lines_of(lines, page, lines_per_page) == 0;
    }
    write();
    if (!is_clean.empty() && storage.is_tracked()) {
        static_cast<void>(storage.commit_dirty(column, storage.begin_snapshot(), &is_clean));
    }
    world.cache<CleanPages>().flags = std::move(is_clean);
}

void ChangeWatcher::find_columns(const World& world) {
    const detail::Layout& layout = detail::Access::layout(schema_.emplace(world.schema()));
    shadows_.push_back({detail::generations_column, Shadow::Role::index});
    for (const detail::ComponentInfo* component : components_) {
        const detail::ComponentId id = layout.find(*component);
        if (const auto bits = layout.bits_of(id)) {
            shadows_.push_back({*bits, Shadow::Role::bits});
        }
        if (layout[id].store == detail::Store::by_entity) {
            shadows_.push_back({values_column(id), Shadow::Role::index});
        } else if (layout[id].store == detail::Store::packed) {
            shadows_.push_back({sparse_column(id), Shadow::Role::index});
            shadows_.push_back({values_column(id), Shadow::Role::position, entities_column(id)});
        }
    }
}

void ChangeWatcher::note(std::size_t word, std::uint64_t indices) {
    if (word >= is_changed_.size()) {
        is_changed_.resize(std::bit_ceil(word + 1));
    }
    is_changed_[word] |= indices;
    has_changes_ = true;
}

void ChangeWatcher::compare(const detail::Storage& storage, Shadow& shadow) {
    const std::span<const std::byte> bytes = storage.bytes(shadow.column);
    if (bytes.empty() && shadow.bytes.empty()) {
        return;
    }
    const std::span<const detail::PageVersion> versions = storage.committed_versions(shadow.column);
    const std::span<const detail::LineVersion> lines = storage.line_versions(shadow.column);
    if (shadow.is_settled && bytes.size() == shadow.bytes.size() &&
        versions.size() == shadow.versions.size() &&
        std::memcmp(versions.data(), shadow.versions.data(), versions.size_bytes()) == 0 &&
        !has_dirty_line(lines)) {
        return;
    }

    const detail::ColumnLayout& column = storage.layout()[shadow.column];
    const std::size_t length = storage.length(shadow.column);
    const std::size_t old_length = shadow.bytes.size() / column.type->size;
    // A value that comes or goes shows in its pool's other column.
    const bool holds_values = column.presence || shadow.role == Shadow::Role::position;
    for (std::size_t i = std::min(length, old_length); !holds_values && i < std::max(length, old_length);
         ++i) {
        shadow.role == Shadow::Role::bits ? note(i, ~std::uint64_t{0})
                                          : note(i / 64, std::uint64_t{1} << (i % 64));
    }
    shadow.bytes.resize(bytes.size());
    shadow.versions.resize(detail::blocks_for(static_cast<std::uint32_t>(length), column.page_shift));
    shadow.dirty_lines.resize(shadow.versions.size());
    shadow.is_settled = !bytes.empty();
    for (std::size_t page = 0; page < shadow.versions.size(); ++page) {
        const std::size_t first = page << column.page_shift;
        const std::size_t end = std::min(length, (page + 1) << column.page_shift);
        const bool is_occupied = !column.presence || has_any_bit(storage.bits(*column.presence), first, end);
        const detail::PageVersion version =
            is_occupied && page < versions.size() ? versions[page] : detail::PageVersion::none;
        const std::uint64_t dirty =
            version != detail::PageVersion::none ? dirty_lines_of(lines, page, column.lines_per_page()) : 0;
        shadow.is_settled = shadow.is_settled && version != detail::PageVersion::none && dirty == 0;
        const bool is_known = std::exchange(shadow.versions[page], version) == version &&
                              version != detail::PageVersion::none && end <= old_length;
        // A rollback may have undone what was dirty at the last call.
        const std::uint64_t suspects = std::exchange(shadow.dirty_lines[page], dirty) | dirty;
        const auto compare_range = [&](std::size_t from, std::size_t to) {
            const auto visit = [&](std::size_t run, std::size_t run_end) {
                compare_elements(storage, shadow, run, run_end);
            };
            column.presence ? for_each_run(storage.bits(*column.presence), from, to, visit) : visit(from, to);
        };
        if (!is_known) {
            compare_range(first, end);
        } else if (suspects != 0) {
            for_each_run({&suspects, 1}, 0, 64, [&](std::size_t line, std::size_t end_line) {
                compare_range(std::min(first + (line << column.line_shift), end),
                              std::min(first + (end_line << column.line_shift), end));
            });
        }
    }
}

/// A value that a rollback brings back may lie in a page that it has not changed.
void ChangeWatcher::take_arrivals(const detail::Storage& storage, Shadow& shadow) {
    const std::size_t size = storage.memory(shadow.column).element_size;
    for (const std::uint32_t index : arrivals_) {
        if ((index + std::size_t{1}) * size <= shadow.bytes.size()) {
            std::memcpy(&shadow.bytes[index * size], &storage.bytes(shadow.column)[index * size], size);
        }
    }
}

void ChangeWatcher::compare_elements(const detail::Storage& storage, Shadow& shadow, std::size_t first,
                                     std::size_t end) {
    const std::size_t size = storage.memory(shadow.column).element_size;
    const std::byte* const now = storage.bytes(shadow.column).data();
    std::byte* const before = shadow.bytes.data();
    if (std::memcmp(now + first * size, before + first * size, (end - first) * size) == 0) {
        return;
    }
    for (std::size_t i = first; i < end; ++i) {
        if (shadow.role == Shadow::Role::bits) {
            std::uint64_t old = 0;
            std::memcpy(&old, before + i * size, sizeof old);
            const std::uint64_t bits = storage.bits(shadow.column)[i];
            note(i, old ^ bits);
            for (std::uint64_t rest = bits & ~old; rest != 0; rest &= rest - 1) {
                arrivals_.push_back(static_cast<std::uint32_t>(i * 64) +
                                    static_cast<std::uint32_t>(std::countr_zero(rest)));
            }
        } else if (std::memcmp(now + i * size, before + i * size, size) != 0) {
            const std::size_t index =
                shadow.role == Shadow::Role::index
                    ? i
                    : storage.column<std::uint32_t>(shadow.entities)[static_cast<std::uint32_t>(i)];
            note(index / 64, std::uint64_t{1} << (index % 64));
        }
    }
    std::memcpy(before + first * size, now + first * size, (end - first) * size);
}

} // namespace retick
