// Finds the lowest run of empty pages in the lists' arena, without walking its holes.
#pragma once

#include <retick/core/detail/storage/storage.hpp>

namespace retick::detail {

/// A binary tree whose leaves are 64 pages each. Its nodes lie in order, so it grows by appending: leaf i is
/// node 2i, and a node with k trailing ones in its number has 2^k leaves. Pages past its end are empty.
class EmptyPages {
public:
    explicit EmptyPages(Storage& storage);

    /// The first page of the lowest run of `pages` empty ones.
    [[nodiscard]] std::uint32_t find(std::uint32_t pages) const;
    /// Call it when some of the pages from `first` to `last` have become empty, or have ceased to be.
    void update(std::uint32_t first, std::uint32_t last) const;

private:
    /// Numbers of empty pages in a row.
    struct Node {
        std::uint32_t at_start = 0;
        std::uint32_t at_end = 0;
        std::uint32_t longest = 0;
    };

    /// A bit for each page of the leaf.
    [[nodiscard]] std::uint64_t empty_pages_of(std::uint32_t leaf) const;
    [[nodiscard]] std::uint32_t leaf_count() const { return (nodes_.size() + 1) / 2; }
    void grow_to(std::uint32_t leaf) const;
    void join_children(std::uint32_t node, std::uint32_t leaves_in_each) const;

    Column<std::uint64_t> used_;
    Column<Node> nodes_;
};

} // namespace retick::detail
