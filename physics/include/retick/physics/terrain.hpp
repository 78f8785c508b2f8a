// A level's static geometry. It is an asset, and lies in no snapshot.
#pragma once

#include <retick/core/cell.hpp>
#include <retick/physics/body.hpp>

#include <memory>

namespace retick {
namespace detail {
struct TerrainData;
}

/// Which of a plan's `kinds` fills a cell, from 1. An empty cell has 0.
using TileKind = std::uint16_t;

struct TileShape {
    /// Measured from the cell's corner with the least x and y, and within the cell. With none, it fills the
    /// cell.
    std::vector<std::vector<Vec2>> polygons{};
    ColliderOptions options{};

    friend bool operator==(const TileShape&, const TileShape&) = default;
};

struct Chain {
    std::vector<Vec2> points;
    /// A closed chain is a solid polygon, which may be concave. An open one is a thin wall, on both of its
    /// sides.
    bool closed = false;
    ColliderOptions options{};
};

struct TerrainPlan {
    Vec2 origin{}; ///< The corner of cell (0, 0).
    Vec2 cell_size{1, 1};
    std::int32_t width = 0;
    std::vector<TileKind> tiles{}; ///< Row by row.
    std::vector<TileShape> kinds{TileShape{}};
    std::vector<Chain> chains{};
};

/// Only the outline of the tiles is solid, and only that of the chains, so nothing catches where two meet. It
/// is immutable, and a copy is cheap.
class Terrain {
public:
    /// None.
    Terrain() = default;

    /// An error names the tile or the chain that is wrong.
    [[nodiscard]] static Result<Terrain> build(const TerrainPlan& plan);

private:
    friend class Physics;

    std::shared_ptr<const detail::TerrainData> data_;
};

} // namespace retick
