// A grid of tiles, with the outline in each cell.
#pragma once

#include "geometry/bounds.hpp"
#include "terrain/outline.hpp"

#include <map>

namespace retick::detail {

/// A cell's edges follow from the nine tiles around it. So they are worked out once for each such pattern.
class TileMap {
public:
    TileMap() = default;
    /// The plan is valid, and `kinds` has the rings of each of its kinds.
    TileMap(const TerrainPlan& plan, std::vector<std::vector<Ring>> kinds);

    [[nodiscard]] std::size_t kind_count() const { return kinds_.size(); }
    [[nodiscard]] Vec2 cell_size() const { return cell_size_; }
    [[nodiscard]] Bounds bounds() const { return Bounds::between(origin_, corner_of({width_, height_})); }
    [[nodiscard]] bool empty() const { return tiles_.empty(); }
    [[nodiscard]] bool has(Cell cell) const {
        return cell.x >= 0 && cell.x < width_ && cell.y >= 0 && cell.y < height_;
    }
    [[nodiscard]] TileKind at(Cell cell) const { return has(cell) ? tiles_[index_of(cell)] : 0; }
    [[nodiscard]] Cell cell_at(Vec2 point) const {
        return {cell_index(point.x - origin_.x, cell_size_.x), cell_index(point.y - origin_.y, cell_size_.y)};
    }
    [[nodiscard]] Vec2 corner_of(Cell cell) const {
        return origin_ + Vec2{cell_size_.x * cell.x, cell_size_.y * cell.y};
    }
    /// The options of the tile that covers a point, or null.
    [[nodiscard]] const ColliderOptions* solid_at(Vec2 point) const;

    void set(Cell cell, TileKind kind);

    /// Calls `visit(cell, edges)` for each cell that has any and overlaps `area`. The edges are from the
    /// cell's corner.
    template <class Visit>
    void search(Bounds area, const Visit& visit) const {
        if (empty() || !bounds().overlaps(area)) {
            return;
        }
        const Cell first = cell_at(area.low());
        const Cell last = cell_at(area.high());
        for (std::int32_t y = std::max(first.y, 0); y <= std::min(last.y, height_ - 1); ++y) {
            for (std::int32_t x = std::max(first.x, 0); x <= std::min(last.x, width_ - 1); ++x) {
                if (const std::uint32_t pattern = pattern_of_[index_of({x, y})]; pattern != 0) {
                    visit(Cell{x, y}, std::span<const Edge>{patterns_[pattern]});
                }
            }
        }
    }

private:
    using Neighbourhood = std::array<TileKind, 9>;

    [[nodiscard]] std::size_t index_of(Cell cell) const {
        return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(width_) +
               static_cast<std::size_t>(cell.x);
    }
    void find_pattern(Cell cell);

    Vec2 origin_;
    Vec2 cell_size_{1, 1};
    std::int32_t width_ = 0;
    std::int32_t height_ = 0;
    std::vector<std::vector<Ring>> kinds_;
    std::vector<TileKind> tiles_;
    std::vector<std::uint32_t> pattern_of_;
    std::vector<std::vector<Edge>> patterns_{1}; // the first has no edge
    std::map<Neighbourhood, std::uint32_t> known_patterns_;
};

} // namespace retick::detail
