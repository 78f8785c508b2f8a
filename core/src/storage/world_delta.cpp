// A delta is the tick, the counters, and then ranges: each a `ColumnRange` and its elements.
#include "storage/dirty_tracking.hpp"
#include "storage/stream_copy.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/storage/bit_scan.hpp>
#include <retick/core/detail/storage/world_delta.hpp>

#include <bit>
#include <cstring>

namespace retick::detail {
namespace {

std::span<const std::byte> bytes_in(const Storage& storage, const ColumnRange& range) {
    const std::size_t element_size = storage.layout()[range.column].type->size;
    return storage.bytes(range.column).subspan(range.first * element_size, range.count * element_size);
}

/// Whether it is a page of a pool by entity that holds no value.
bool is_empty_page(const Storage& storage, const ColumnLayout& column, std::size_t page) {
    return column.presence &&
           !BitBlock{storage.bits(*column.presence), column.page_shift, static_cast<std::uint32_t>(page)}
                .any();
}

template <class T>
void write_delta_field(const T& value, ByteSink& sink) {
    sink.write(std::as_bytes(std::span{&value, 1}));
}

template <class T>
void read_delta_field(std::span<const std::byte>& delta, T& value) {
    std::memcpy(static_cast<void*>(&value), delta.data(), sizeof value);
    delta = delta.subspan(sizeof value);
}

} // namespace

void Storage::find_differences(const Storage& other, std::vector<ColumnRange>& ranges) const {
    const PageVersion our_version = begin_snapshot();
    const PageVersion their_version = other.begin_snapshot();
    other.for_each_live_column([&](ColumnId id) {
        if (length(id) < other.length(id)) {
            ranges.push_back({id, length(id), 0, 0});
        }
    });
    for_each_live_column([&](ColumnId id) {
        const ColumnLayout& column = layout()[id];
        const auto add_lines = [&](std::size_t first_line, std::size_t end_line) {
            const auto element_at = [&](std::size_t line) {
                return static_cast<std::uint32_t>(
                    std::min<std::uint64_t>(std::uint64_t{line} << column.line_shift, length(id)));
            };
            const std::uint32_t first = element_at(first_line);
            const std::uint32_t count = element_at(end_line) - first;
            if (!ranges.empty() && ranges.back().column == id &&
                ranges.back().first + ranges.back().count == first) {
                ranges.back().count += count;
            } else if (count != 0) {
                ranges.push_back({id, length(id), first, count});
            }
        };
        const auto our_pages = commit_dirty(id, our_version);
        const auto their_pages = other.commit_dirty(id, their_version);
        const std::size_t shared_lines = std::min(line_versions(id).size(), other.line_versions(id).size());
        with_lines_per_page(column, [&](auto lines) {
            for (std::size_t page = 0, line = 0; line < shared_lines; ++page, line += lines) {
                // The versions of an empty page are stale, and a copy of its world does not have its bytes.
                const bool is_empty_there = is_empty_page(other, column, page);
                if (is_empty_page(*this, column, page) ||
                    (!is_empty_there && our_pages[page] == their_pages[page])) {
                    continue;
                }
                LineSet differing = first_lines(std::min<std::size_t>(lines, shared_lines - line));
                if (!is_empty_there && base_of(our_pages[page]) == base_of(their_pages[page])) {
                    differing &= ~PageLines{columns_[number(id)].line_versions + line, lines}.lines_equal_to(
                        other.columns_[number(id)].line_versions + line);
                }
                while (differing != 0) {
                    const auto first = static_cast<std::size_t>(std::countr_zero(differing));
                    const std::size_t end =
                        first + static_cast<std::size_t>(std::countr_one(differing >> first));
                    add_lines(line + first, line + end);
                    differing &= ~first_lines(end);
                }
            }
        });
        add_lines(shared_lines, line_versions(id).size());
    });
}

std::size_t DeltaWriter::prepare(const World& from, const World& to) {
    const Storage& target = Access::snapshot(to, "comparing");
    ranges_.clear();
    target.find_differences(Access::snapshot(from, "comparing"), ranges_);
    std::size_t size = sizeof(Tick) + target.layout().counter_count * sizeof(std::uint32_t);
    for (const ColumnRange& range : ranges_) {
        size += sizeof range + bytes_in(target, range).size();
    }
    return size;
}

void DeltaWriter::write(const World& to, ByteSink& sink) const {
    const Storage& target = Access::storage(to);
    write_delta_field(target.tick(), sink);
    for (std::uint32_t id = 0; id < target.layout().counter_count; ++id) {
        write_delta_field(target.counter(CounterId{id}), sink);
    }
    for (const ColumnRange& range : ranges_) {
        write_delta_field(range, sink);
        sink.write(bytes_in(target, range));
    }
    end_streaming(); // The sink may have used `copy_past_the_caches`.
}

void copy_past_the_caches(std::span<const std::byte> from, std::byte* to) noexcept {
    constexpr std::size_t shortest_run = 1024;
    from.size() < shortest_run ? void(std::memcpy(to, from.data(), from.size())) : stream_copy(from, to);
}

void apply_delta(std::span<const std::byte> delta, World& world) {
    Storage& storage = Access::storage(world);
    read_delta_field(delta, storage.tick());
    for (std::uint32_t id = 0; id < storage.layout().counter_count; ++id) {
        read_delta_field(delta, storage.counter(CounterId{id}));
    }
    while (!delta.empty()) {
        ColumnRange range;
        read_delta_field(delta, range);
        const RawColumn column = storage.raw_column(range.column);
        if (range.length < column.size()) {
            column.shrink(column.size() - range.length);
        } else {
            column.grow(range.length - column.size());
        }
        const std::span<std::byte> elements = column.edit(range.first, range.first + range.count);
        std::copy_n(delta.begin(), elements.size(), elements.begin());
        delta = delta.subspan(elements.size());
    }
}

} // namespace retick::detail
