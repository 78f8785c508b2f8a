// The block that holds a world's state, and the change tracking beside it. It knows columns, not entities.
#pragma once

#include <retick/core/detail/storage/column.hpp>
#include <retick/core/tick.hpp>

namespace retick::detail {

/// Identifies the live bytes of a page: among the worlds of one schema, equal versions on the same page mean
/// equal bytes of equal length. A later snapshot gives a greater one. Only those of live pages mean anything.
enum class PageVersion : std::uint64_t { none };

/// The hashes of a column's chunks, kept from the last time that it was hashed.
struct HashCache {
    std::uint32_t length =
        0; // of the column at that time; with gaps or lists, how many versions are initialised
    std::uint64_t* digests = nullptr;
    PageVersion* page_versions = nullptr; // the newest of each chunk's pages, or with gaps one for each page
};

/// How far the search for missed writes has come, which goes round the world a part at a time.
struct CheckCursor {
    std::int64_t allowance = 0; // the bytes that it may read, or that it owes
    std::uint32_t component = 0;
    std::uint32_t position = 0;
};

/// Consecutive elements of a column that has `length` elements.
struct ColumnRange {
    ColumnId column{};
    std::uint32_t length = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// The block is the tick, each column's length, the counters, and then the columns. It holds no pointer.
class Storage {
public:
    enum class Fit : std::uint8_t {
        full,    // room for the schema's whole capacity, so nothing ever moves
        compact, // room for what was copied in, and so only for reading
    };

    /// Starts with every column empty.
    Storage(const Layout& layout, Allocator* allocator, Fit fit);

    [[nodiscard]] const Layout& layout() const { return *layout_; }
    [[nodiscard]] Allocator* allocator() const { return block_.get_deleter().allocator; }
    [[nodiscard]] Fit fit() const { return fit_; }
    /// False once it is moved from.
    [[nodiscard]] bool is_allocated() const { return block_ != nullptr; }

    [[nodiscard]] Tick tick() const { return *reinterpret_cast<const Tick*>(block_.get()); }
    [[nodiscard]] Tick& tick() { return *reinterpret_cast<Tick*>(block_.get()); }
    [[nodiscard]] std::uint32_t counter(CounterId id) const { return counters_[number(id)]; }
    [[nodiscard]] std::uint32_t& counter(CounterId id) { return counters_[number(id)]; }
    [[nodiscard]] const std::uint32_t& length(ColumnId id) const { return lengths_[number(id)]; }

    template <class T>
    [[nodiscard]] Column<T> column(ColumnId id) {
        return {columns_[number(id)], lengths_[number(id)]};
    }
    template <class T>
    [[nodiscard]] Column<const T> column(ColumnId id) const {
        return {columns_[number(id)], lengths_[number(id)]};
    }
    [[nodiscard]] RawColumn raw_column(ColumnId id) { return {columns_[number(id)], lengths_[number(id)]}; }

    /// Whoever writes through it marks the lines.
    [[nodiscard]] const ColumnMemory& memory(ColumnId id) const { return columns_[number(id)]; }

    [[nodiscard]] std::span<const std::byte> bytes(ColumnId id) const {
        return {columns_[number(id)].data, std::size_t{length(id)} * columns_[number(id)].element_size};
    }

    [[nodiscard]] std::span<const std::uint64_t> bits(ColumnId id) const {
        return column<std::uint64_t>(id).elements();
    }

    /// Calls `visit(ColumnId)` for each column that is not empty, in ascending order.
    template <class Visitor>
    void for_each_live_column(Visitor visit) const {
        // A schema may have hundreds of unused types, so their columns are skipped several at a time.
        const auto count = static_cast<std::uint32_t>(layout().columns.size());
        for (std::uint32_t first = 0; first < count; first += length_batch) {
            std::uint32_t any = 0;
            for (std::size_t i = 0; i < length_batch; ++i) {
                any |= (lengths_ + first)[i];
            }
            for (std::uint32_t id = first; any != 0 && id < first + length_batch; ++id) {
                if (lengths_[id] != 0) {
                    visit(ColumnId{id});
                }
            }
        }
    }

    [[nodiscard]] std::size_t live_bytes() const;
    [[nodiscard]] std::span<const std::byte> block() const {
        return {block_.get(), block_.get_deleter().size};
    }
    [[nodiscard]] bool holds(const void* address) const {
        return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(block_.get()) <
               block().size();
    }
    /// The block as a world of full capacity lays it out. A compact storage makes a full copy for that, and
    /// keeps it for the next call.
    [[nodiscard]] std::span<const std::byte> full_block() const;
    /// The lengths may change too, so which lines that changes is known only at the next snapshot.
    [[nodiscard]] std::span<std::byte> writable_block() {
        untracked_ = true;
        return {block_.get(), block().size()};
    }
    [[nodiscard]] bool is_tracked() const { return !untracked_; }

    /// Copies the lines that differ. Both have the same layout. Returns the size of the pages that they lie
    /// in.
    std::size_t copy_from(const Storage& source);
    /// Appends the ranges that `other` would have to copy. A column whose length differs has at least one.
    void find_differences(const Storage& other, std::vector<ColumnRange>& ranges) const;

    /// A version newer than all before it, for `commit_dirty`. One serves all the pages that a snapshot finds
    /// dirty. It is `none` if there can be no such page.
    [[nodiscard]] PageVersion begin_snapshot() const;
    /// Gives `version` to the column's dirty pages, or to those that `only` flags, and returns the versions
    /// of all its live pages.
    [[nodiscard]] std::span<const PageVersion> commit_dirty(ColumnId id, PageVersion version,
                                                            const std::vector<bool>* only = nullptr) const;
    /// The versions of the column's first pages, as of their last snapshot. Later pages have none yet.
    [[nodiscard]] std::span<const PageVersion> committed_versions(ColumnId id) const {
        const ColumnMetadata& column = metadata_[number(id)];
        const std::uint32_t live = blocks_for(length(id), layout()[id].page_shift);
        return {column.page_versions, untracked_                    ? 0
                                      : live < column.tracked_pages ? live
                                                                    : column.tracked_pages};
    }
    /// The versions of the column's live lines. They mean nothing unless it `is_tracked`.
    [[nodiscard]] std::span<const LineVersion> line_versions(ColumnId id) const {
        return {columns_[number(id)].line_versions, blocks_for(length(id), layout()[id].line_shift)};
    }

    [[nodiscard]] HashCache& hash_cache(ColumnId id) const { return metadata_[number(id)].hashes; }
    [[nodiscard]] CheckCursor& copy_cursor() const { return copy_cursor_; }
    [[nodiscard]] CheckCursor& hash_cursor() const { return hash_cursor_; }
    /// Room for any one chunk in its packed form.
    [[nodiscard]] std::span<std::byte> packing_buffer() const { return packing_buffer_; }

private:
    /// The lengths are padded with zeros to a multiple of this.
    static constexpr std::uint32_t length_batch = 16;

    struct ColumnMetadata {
        std::uint32_t capacity = 0;
        std::uint32_t tracked_pages =
            0; // how many have their version, and those of all their lines, initialised
        PageVersion* page_versions = nullptr;
        HashCache hashes;
    };

    class BumpAllocator;

    void allocate(Allocator* allocator, std::span<const std::uint32_t> capacities);
    void assign_addresses(BumpAllocator& block, BumpAllocator& metadata,
                          std::span<const std::uint32_t> capacities);
    void reserve_for(const Storage& source);
    /// Neither column has a dirty line. Returns the size of the pages that differed.
    std::size_t copy_column(const Storage& source, ColumnId id, bool streaming);
    /// Only the source has no dirty line.
    std::size_t copy_column_with_gaps(const Storage& source, ColumnId id, bool streaming);
    [[nodiscard]] std::span<PageVersion> live_page_versions(ColumnId id) const;
    /// The tracking of unused capacity is never touched, so a page's is initialised when it is first needed.
    void track_new_pages(ColumnId id) const;

    const Layout* layout_;
    std::uint32_t* lengths_ = nullptr;
    std::uint32_t* counters_ = nullptr;
    ColumnMemory* columns_ = nullptr;
    ColumnMetadata* metadata_ = nullptr;
    std::span<std::byte> packing_buffer_;
    std::size_t header_size_ = 0;
    std::size_t last_touched_ = 0; // the size of the pages that the last `copy_from` wrote to
    Memory block_;
    Memory metadata_memory_; // all that is not state: what `columns_` and `metadata_` are and point to
    mutable std::unique_ptr<Storage> full_copy_;
    mutable CheckCursor copy_cursor_;
    mutable CheckCursor hash_cursor_;
    Fit fit_;
    mutable bool full_copy_is_current_ = false;
    mutable bool untracked_ = false; // the block was handed out for writing since the last snapshot
};

} // namespace retick::detail
