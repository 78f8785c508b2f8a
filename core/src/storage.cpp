#include "stream_copy.hpp"

#include <retick/core/detail/storage.hpp>
#include <retick/core/failure.hpp>

#include <algorithm>
#include <cstring>
#include <limits>

namespace retick::detail {

/// Deals out consecutive pieces of an allocation. With no memory it only adds up their sizes.
class Storage::Carver {
public:
    explicit Carver(std::byte* memory = nullptr) : memory_(memory) {}

    template <class T>
    T* take(std::uint64_t count, std::size_t alignment = alignof(T)) {
        const std::uint64_t offset = count == 0 ? size_ : (size_ + alignment - 1) / alignment * alignment;
        size_ = offset + count * sizeof(T);
        return memory_ != nullptr ? reinterpret_cast<T*>(memory_ + offset) : nullptr;
    }

    [[nodiscard]] std::size_t size() const {
        require(size_ <= std::uint64_t{std::numeric_limits<std::ptrdiff_t>::max()},
                "a world of this schema does not fit the address space. Lower max_entities");
        return static_cast<std::size_t>(size_);
    }

private:
    std::byte* memory_;
    std::uint64_t size_ = 0;
};

Storage::Storage(const Layout& layout, Allocator* allocator, Fit fit) : layout_(&layout), fit_(fit) {
    std::vector<std::uint32_t> rooms(layout.columns.size());
    if (fit == Fit::full) {
        std::transform(layout.columns.begin(), layout.columns.end(), rooms.begin(),
                       [](const ColumnLayout& column) { return column.capacity; });
    }
    allocate(allocator, rooms);
}

void Storage::allocate(Allocator* allocator, std::span<const std::uint32_t> rooms) {
    const auto reserve = [&](const Carver& measured) {
        return Memory{static_cast<std::byte*>(detail::allocate(allocator, measured.size())),
                      {allocator, measured.size()}};
    };
    Carver block;
    Carver side;
    carve(block, side, rooms);
    block_.reset();
    side_.reset();
    block_ = reserve(block);
    side_ = reserve(side);
    block = Carver{block_.get()};
    side = Carver{side_.get()};
    carve(block, side, rooms);
    std::memset(block_.get(), 0, header_size_);
}

void Storage::carve(Carver& block, Carver& side, std::span<const std::uint32_t> rooms) {
    block.take<Tick>(1);
    lengths_ = block.take<std::uint32_t>((rooms.size() + length_batch - 1) / length_batch * length_batch);
    counters_ = block.take<std::uint32_t>(layout().counter_count);
    header_size_ = block.size();

    columns_ = side.take<ColumnMemory>(rooms.size());
    sides_ = side.take<ColumnSide>(rooms.size());
    std::size_t packing_size = 0;
    for (std::size_t id = 0; id < rooms.size(); ++id) {
        const ColumnLayout& column = layout().columns[id];
        const std::uint32_t chunks = blocks_for(rooms[id], column.chunk_shift);
        const ColumnMemory memory{
            block.take<std::byte>(std::uint64_t{rooms[id]} * column.type->size, cache_line),
            side.take<Stamp>(blocks_for(rooms[id], column.page_shift)), column.type->size, column.page_shift};
        const HashCache hashes{0, side.take<std::uint64_t>(chunks), side.take<Stamp>(chunks)};
        if (columns_ != nullptr) {
            columns_[id] = memory;
            sides_[id] = {rooms[id], hashes};
        }
        if (!column.type->dense) {
            const std::size_t elements = std::min(rooms[id], std::uint32_t{1} << column.chunk_shift);
            packing_size = std::max(packing_size, elements * column.type->packed_size);
        }
    }
    auto* packing = side.take<std::byte>(packing_size, cache_line);
    packing_buffer_ = {packing, packing != nullptr ? packing_size : 0};
}

std::size_t Storage::live_bytes() const {
    std::size_t total = header_size_;
    for_each_live_column([&](ColumnId id) { total += bytes(id).size(); });
    return total;
}

std::span<std::byte> Storage::writable_block() {
    // The lengths may change too, so which pages to mark is known only at the next snapshot.
    untracked_ = true;
    return {block_.get(), block().size()};
}

std::span<Stamp> Storage::live_stamps(ColumnId id) const {
    return {columns_[number(id)].stamps, blocks_for(length(id), layout()[id].page_shift)};
}

void Storage::forget_stamps_if_untracked() const {
    if (untracked_) {
        for_each_live_column([&](ColumnId id) {
            const auto pages = live_stamps(id);
            std::fill(pages.begin(), pages.end(), Stamp::changed);
        });
        untracked_ = false;
    }
}

Stamp Storage::begin_snapshot() const {
    forget_stamps_if_untracked();
    return Stamp{layout().last_stamp.fetch_add(1, std::memory_order_relaxed) + 1};
}

std::span<const Stamp> Storage::seal(ColumnId id, Stamp stamp) const {
    const auto pages = live_stamps(id);
    std::replace(pages.begin(), pages.end(), Stamp::changed, stamp);
    return pages;
}

void Storage::make_room_for(const Storage& source) {
    bool fits = true;
    source.for_each_live_column(
        [&](ColumnId id) { fits = fits && source.length(id) <= sides_[number(id)].room; });
    if (fits) {
        return;
    }
    // A quarter to spare, and a page at least, so that a population that wavers soon stops causing
    // allocations.
    std::vector<std::uint32_t> rooms(layout().columns.size());
    for (std::uint32_t id = 0; id < rooms.size(); ++id) {
        const ColumnLayout& column = layout().columns[id];
        const std::uint32_t length = source.lengths_[id];
        const bool is_used = length != 0 || ColumnId{id} == free_column;
        const std::uint32_t wanted =
            is_used ? length + length / 4 + (std::uint32_t{1} << column.page_shift) : 0;
        rooms[id] = std::max(sides_[id].room, std::min(wanted, column.capacity));
    }
    allocate(allocator(), rooms);
}

void Storage::copy_from(const Storage& source) {
    if (fit_ == Fit::compact) {
        make_room_for(source);
    }
    forget_stamps_if_untracked();
    const Stamp stamp = source.begin_snapshot();
    // A ring of slots that each take this much outgrows any cache. The last copy is the guide to this one.
    constexpr std::size_t streaming_threshold = std::size_t{4} << 20U;
    const bool streaming = std::exchange(last_copied_, 0) >= streaming_threshold && fit_ == Fit::compact;
    source.for_each_live_column(
        [&](ColumnId id) { last_copied_ += copy_column(source, id, stamp, streaming); });
    if (streaming) {
        end_streaming();
    }
    std::memcpy(block_.get(), source.block_.get(), header_size_);
}

std::size_t Storage::copy_column(const Storage& source, ColumnId id, Stamp stamp, bool streaming) {
    const std::span<Stamp> theirs = source.live_stamps(id);
    Stamp* const ours = columns_[number(id)].stamps;
    // The pages that become live here have no stamps yet.
    std::fill(ours + std::min(live_stamps(id).size(), theirs.size()), ours + theirs.size(), Stamp::changed);

    const std::span<const std::byte> from = source.bytes(id);
    std::byte* const to = columns_[number(id)].data;
    const std::size_t page_size = layout()[id].page_size();
    const auto differs = [&](std::size_t page) {
        return theirs[page] != ours[page] || theirs[page] == Stamp::changed;
    };

    std::size_t copied = 0;
    for (std::size_t page = 0; page < theirs.size(); ++page) {
        if (differs(page)) {
            const std::size_t start = page * page_size;
            do {
                ours[page] = theirs[page] = std::min(theirs[page], stamp);
            } while (++page < theirs.size() && differs(page));
            const auto run = from.subspan(start, std::min(page * page_size, from.size()) - start);
            if (streaming) {
                stream_copy(run, to + start);
            } else {
                std::memcpy(to + start, run.data(), run.size());
            }
            copied += run.size();
        }
    }
    return copied;
}

} // namespace retick::detail
