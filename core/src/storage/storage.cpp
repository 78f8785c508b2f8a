// Lays a world's columns out in its block.
#include <retick/core/detail/storage/storage.hpp>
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
        const std::uint32_t pages = blocks_for(rooms[id], column.page_shift);
        const ColumnMemory memory{
            block.take<std::byte>(std::uint64_t{rooms[id]} * column.type->size, cache_line),
            side.take<Mark>(std::uint64_t{pages} * column.lines_per_page(), cache_line), column.type->size,
            column.line_shift};
        Stamp* const stamps = side.take<Stamp>(pages);
        const HashCache hashes{0, side.take<std::uint64_t>(chunks), side.take<Stamp>(chunks)};
        if (columns_ != nullptr) {
            columns_[id] = memory;
            sides_[id] = {rooms[id], stamps, hashes};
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

void Storage::make_room_for(const Storage& source) {
    bool fits = true;
    source.for_each_live_column(
        [&](ColumnId id) { fits = fits && source.length(id) <= sides_[number(id)].room; });
    if (fits) {
        return;
    }
    // A quarter to spare, and a kilobyte at least, so that a population that wavers soon stops causing
    // allocations.
    std::vector<std::uint32_t> rooms(layout().columns.size());
    for (std::uint32_t id = 0; id < rooms.size(); ++id) {
        const ColumnLayout& column = layout().columns[id];
        const std::uint32_t length = source.lengths_[id];
        const bool is_used = length != 0 || ColumnId{id} == free_column;
        const std::uint32_t wanted =
            is_used ? length + length / 4 + (std::uint32_t{1} << shift_to_fit(1024, column.type->size)) : 0;
        rooms[id] = std::max(sides_[id].room, std::min(wanted, column.capacity));
    }
    allocate(allocator(), rooms);
}

} // namespace retick::detail
