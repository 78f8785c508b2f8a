// Lays a world's columns out in its block.
#include <retick/core/detail/storage/bit_scan.hpp>
#include <retick/core/detail/storage/storage.hpp>
#include <retick/core/failure.hpp>

#include <algorithm>
#include <cstring>
#include <limits>
#include <string>

namespace retick::detail {

/// Hands out consecutive pieces of an allocation. With no memory it only adds up their sizes.
class Storage::BumpAllocator {
public:
    explicit BumpAllocator(std::byte* memory = nullptr) : memory_(memory) {}

    template <class T>
    T* take(std::uint64_t count, std::size_t alignment = alignof(T)) {
        const std::uint64_t offset = count == 0 ? size_ : (size_ + alignment - 1) / alignment * alignment;
        size_ = offset + count * sizeof(T);
        return memory_ != nullptr ? reinterpret_cast<T*>(memory_ + offset) : nullptr;
    }

    [[nodiscard]] std::size_t size() const {
        if (size_ > std::uint64_t{std::numeric_limits<std::ptrdiff_t>::max()}) {
            fail("a world of this schema needs " + std::to_string(size_) +
                 " bytes, which does not fit the address space. Lower max_entities");
        }
        return static_cast<std::size_t>(size_);
    }

private:
    std::byte* memory_;
    std::uint64_t size_ = 0;
};

Storage::Storage(const Layout& layout, Allocator* allocator, Fit fit) : layout_(&layout), fit_(fit) {
    std::vector<std::uint32_t> capacities(layout.columns.size());
    if (fit == Fit::full) {
        std::transform(layout.columns.begin(), layout.columns.end(), capacities.begin(),
                       [](const ColumnLayout& column) { return column.capacity; });
    }
    allocate(allocator, capacities);
}

void Storage::allocate(Allocator* allocator, std::span<const std::uint32_t> capacities) {
    const auto reserve = [&](const BumpAllocator& measured) {
        return Memory{static_cast<std::byte*>(detail::allocate(allocator, measured.size())),
                      {allocator, measured.size()}};
    };
    BumpAllocator block;
    BumpAllocator metadata;
    assign_addresses(block, metadata, capacities);
    block_.reset();
    metadata_memory_.reset();
    block_ = reserve(block);
    metadata_memory_ = reserve(metadata);
    block = BumpAllocator{block_.get()};
    metadata = BumpAllocator{metadata_memory_.get()};
    assign_addresses(block, metadata, capacities);
    std::memset(block_.get(), 0, header_size_);
}

void Storage::assign_addresses(BumpAllocator& block, BumpAllocator& metadata,
                               std::span<const std::uint32_t> capacities) {
    block.take<Tick>(1);
    lengths_ =
        block.take<std::uint32_t>((capacities.size() + length_batch - 1) / length_batch * length_batch);
    counters_ = block.take<std::uint32_t>(layout().counter_count);
    header_size_ = block.size();

    columns_ = metadata.take<ColumnMemory>(capacities.size());
    metadata_ = metadata.take<ColumnMetadata>(capacities.size());
    std::size_t packing_size = layout().list_packing_size;
    for (std::size_t id = 0; id < capacities.size(); ++id) {
        const ColumnLayout& column = layout().columns[id];
        const std::uint32_t chunks = blocks_for(capacities[id], column.chunk_shift);
        const std::uint32_t pages = blocks_for(capacities[id], column.page_shift);
        const ColumnMemory memory{
            block.take<std::byte>(std::uint64_t{capacities[id]} * column.type->size, cache_line),
            metadata.take<LineVersion>(std::uint64_t{pages} * column.lines_per_page(), cache_line),
            column.type->size, column.line_shift};
        PageVersion* const page_versions = metadata.take<PageVersion>(pages);
        const HashCache hashes{
            0, metadata.take<std::uint64_t>(chunks),
            metadata.take<PageVersion>(column.presence
                                           ? std::uint64_t{chunks} << (column.chunk_shift - column.page_shift)
                                           : chunks)};
        if (columns_ != nullptr) {
            columns_[id] = memory;
            metadata_[id] = {.capacity = capacities[id], .page_versions = page_versions, .hashes = hashes};
        }
        if (!column.type->dense || column.presence) {
            const std::size_t elements = std::min(capacities[id], std::uint32_t{1} << column.chunk_shift);
            packing_size = std::max(packing_size, elements * column.type->packed_size);
        }
    }
    auto* packing = metadata.take<std::byte>(packing_size, cache_line);
    packing_buffer_ = {packing, packing != nullptr ? packing_size : 0};
}

std::size_t Storage::live_bytes() const {
    std::size_t total = header_size_;
    for_each_live_column([&](ColumnId id) {
        const ColumnLayout& column = layout()[id];
        if (column.presence) {
            for_each_occupied_block(bits(*column.presence), column.page_shift,
                                    [&](std::uint32_t /*page*/) { total += column.page_size(); });
        } else {
            total += bytes(id).size();
        }
    });
    return total;
}

std::span<const std::byte> Storage::full_block() const {
    if (fit_ == Fit::full) {
        return block();
    }
    if (!full_copy_) {
        full_copy_ = std::make_unique<Storage>(layout(), allocator(), Fit::full);
    }
    // Another thread may be reading the copy, so it is written only when this has changed.
    if (!std::exchange(full_copy_is_current_, true)) {
        full_copy_->copy_from(*this);
    }
    return full_copy_->block();
}

void Storage::reserve_for(const Storage& source) {
    bool fits = true;
    source.for_each_live_column(
        [&](ColumnId id) { fits = fits && source.length(id) <= metadata_[number(id)].capacity; });
    if (fits) {
        return;
    }
    // A quarter to spare, and a kilobyte at least, so that a population that fluctuates soon stops causing
    // allocations.
    std::vector<std::uint32_t> capacities(layout().columns.size());
    for (std::uint32_t id = 0; id < capacities.size(); ++id) {
        const ColumnLayout& column = layout().columns[id];
        const std::uint32_t length = source.lengths_[id];
        const bool is_used = length != 0 || ColumnId{id} == free_column;
        const std::uint32_t wanted =
            is_used ? length + length / 4 + (std::uint32_t{1} << shift_to_fit(1024, column.type->size)) : 0;
        capacities[id] = std::max(metadata_[id].capacity, std::min(wanted, column.capacity));
    }
    allocate(allocator(), capacities);
}

} // namespace retick::detail
