// Says which cells can be reached from which. Each chunk labels its own areas, so a change costs one chunk,
// and the joining of the chunks.
#pragma once

#include "grid/bit_grid.hpp"

#include <optional>

namespace retick::detail {

/// Its number means nothing once the grid has changed.
enum class Region : std::uint32_t { none };

class Regions {
public:
    Regions(std::int32_t width, std::int32_t height);

    void note_change(Cell cell) { chunks_[chunk_of(cell)].is_stale = true; }
    void update(const BitGrid& open);

    /// The cell is open. Most chunks have one area, which saves reading its label.
    [[nodiscard]] Region at(Cell cell) const {
        const Chunk& chunk = chunks_[chunk_of(cell)];
        return Region{
            roots_[chunk.first_area + (chunk.sizes.size() == 1 ? 0U : labels_[index_of(cell)] - 1U)]};
    }
    [[nodiscard]] std::uint32_t size_of(Region region) const {
        return sizes_[static_cast<std::uint32_t>(region)];
    }
    /// Of a region, or with `none` of any. Of two that are as near, it takes the one in the earlier row or
    /// column.
    [[nodiscard]] std::optional<Cell> nearest(Cell to, Region region) const;

private:
    static constexpr std::int32_t side = 32;

    struct Chunk {
        bool is_stale = true;
        std::uint32_t first_area = 0;
        std::vector<std::uint16_t> sizes; // of its areas
        /// Its labels that meet those of the next chunk along x, and along y.
        std::array<std::vector<std::array<std::uint16_t, 2>>, 2> links;
    };

    [[nodiscard]] std::size_t index_of(Cell cell) const {
        return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(width_) +
               static_cast<std::size_t>(cell.x);
    }
    [[nodiscard]] std::size_t chunk_of(Cell cell) const {
        return static_cast<std::size_t>(cell.y) / side * across_ + static_cast<std::size_t>(cell.x) / side;
    }
    [[nodiscard]] Cell end_of(Cell corner) const {
        return {std::min(corner.x + side, width_), std::min(corner.y + side, height_)};
    }
    template <class Visit>
    void each_chunk(const Visit& visit) const;
    void label(const BitGrid& open, Cell corner);
    void link(Cell corner, std::size_t axis);
    void join();

    std::int32_t width_, height_;
    std::size_t across_;
    std::vector<std::uint16_t> labels_; // within the chunk, from 1
    std::vector<Chunk> chunks_;
    std::vector<std::uint32_t> roots_; // for each area, from 1
    std::vector<std::uint32_t> sizes_;
};

} // namespace retick::detail
