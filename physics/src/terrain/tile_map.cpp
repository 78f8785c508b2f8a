#include "terrain/tile_map.hpp"

namespace retick::detail {

TileMap::TileMap(const TerrainPlan& plan, std::vector<std::vector<Ring>> kinds)
    : origin_(plan.origin), cell_size_(plan.cell_size), width_(plan.width),
      height_(plan.tiles.empty() ? 0 : static_cast<std::int32_t>(std::ssize(plan.tiles) / plan.width)),
      kinds_(std::move(kinds)), tiles_(plan.tiles), pattern_of_(tiles_.size()) {
    for (std::int32_t y = 0; y < height_; ++y) {
        for (std::int32_t x = 0; x < width_; ++x) {
            find_pattern({x, y});
        }
    }
}

const ColliderOptions* TileMap::solid_at(Vec2 point) const {
    const Cell cell = empty() ? Cell{} : cell_at(point);
    if (const TileKind kind = at(cell); kind != 0) {
        for (const Ring& ring : kinds_[kind - 1U]) {
            if (ring.contains(point - corner_of(cell))) {
                return &ring.options;
            }
        }
    }
    return nullptr;
}

void TileMap::set(Cell cell, TileKind kind) {
    if (has(cell) && kind <= kind_count() && std::exchange(tiles_[index_of(cell)], kind) != kind) {
        for (int i = 0; i < 9; ++i) {
            if (const Cell near{cell.x + i % 3 - 1, cell.y + i / 3 - 1}; has(near)) {
                find_pattern(near);
            }
        }
    }
}

void TileMap::find_pattern(Cell cell) {
    std::uint32_t& pattern = pattern_of_[index_of(cell)] = 0;
    if (at(cell) == 0) {
        return;
    }
    const auto offset = [](std::size_t i) {
        return Cell{static_cast<int>(i % 3) - 1, static_cast<int>(i / 3) - 1};
    };
    Neighbourhood tiles;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        tiles[i] = at({cell.x + offset(i).x, cell.y + offset(i).y});
    }
    const auto [known, is_new] = known_patterns_.try_emplace(tiles, 0);
    if (is_new) {
        std::vector<Ring> rings;
        std::vector<bool> is_own;
        for (std::size_t i = 0; i < tiles.size(); ++i) {
            for (const Ring& ring : tiles[i] != 0 ? std::span{kinds_[tiles[i] - 1U]} : std::span<Ring>{}) {
                rings.push_back(ring.moved({cell_size_.x * offset(i).x, cell_size_.y * offset(i).y}));
                is_own.push_back(offset(i) == Cell{});
            }
        }
        std::vector<Edge> edges = outline_of(rings);
        std::erase_if(edges, [&](const Edge& edge) { return !is_own[edge.ring]; });
        if (!edges.empty()) {
            known->second = static_cast<std::uint32_t>(patterns_.size());
            patterns_.emplace_back(edges.begin(), edges.end());
        }
    }
    pattern = known->second;
}

} // namespace retick::detail
