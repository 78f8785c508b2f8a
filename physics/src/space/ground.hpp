// The terrain as one world has it, with the tiles that have been changed there.
#pragma once

#include "space/state.hpp"

namespace retick::detail {

/// An edge, and where it lies.
struct PlacedEdge {
    const Edge* edge;
    Vec2 start;
    std::uint64_t id; // orders edges alike on every peer
    bool is_of_tile;

    /// A point on it, moved into the terrain by the least that puts it in the solid cell.
    [[nodiscard]] Vec2 just_inside(Vec2 point) const {
        const Vec2 front = from_direction(edge->normal());
        const Vec2 along_it{-front.y, front.x};
        const Fixed hair = Fixed::from_raw(256);
        const Fixed most = dot(along_it, from_raw(edge->shape.corners[1].at)) - hair;
        return start + along_it * clamp(dot(along_it, point - start), hair, most) - front * hair;
    }
};

class Ground {
public:
    void update(const World& world, const std::shared_ptr<const PhysicsSetup>& setup);

    [[nodiscard]] bool empty() const { return data_->tiles.empty() && data_->rings.empty(); }
    [[nodiscard]] const TileMap& tiles() const { return changed_ ? *changed_ : data_->tiles; }
    /// Whether a point lies within terrain of one of these layers that is not one-way.
    [[nodiscard]] bool is_solid(Vec2 point, std::uint32_t mask, std::uint32_t layer = UINT32_MAX) const;
    /// For the centre of a collider that lies within the terrain, a short move to just outside. It would
    /// rather go up.
    [[nodiscard]] std::optional<Vec2> way_out(Vec2 centre, const ColliderOptions& own) const;
    /// It is the same for all the edges of tiles that lie on one line.
    [[nodiscard]] std::uint32_t surface_of(const PlacedEdge& placed) const;

    /// Calls `visit(PlacedEdge)` for each edge whose bounds overlap `area`. Of one-way edges, it gives only
    /// the tops.
    template <class Visit>
    void search(Bounds area, const Visit& visit) const {
        search_tiles(area, visit);
        data_->edge_tree.search(area, [&](std::uint32_t index) { visit_chain_edge(index, visit); });
    }
    /// The same along a path, which `visit` may cut short. An edge may come twice.
    template <class Visit>
    void search(const SweptBounds& path, const Visit& visit) const {
        data_->edge_tree.search(path, [&](std::uint32_t index) { visit_chain_edge(index, visit); });
        const auto [first, end, stride] = legs_of(path);
        for (Fixed from = first; from < end && from <= path.fraction(); from += stride) {
            const Vec2 way = path.translation();
            search_tiles(
                path.start().moved(way * from).joined(path.start().moved(way * min(from + stride, 1))),
                [&](const PlacedEdge& placed) {
                    if (path.meets(Bounds::around(placed.edge->shape, placed.start))) {
                        visit(placed);
                    }
                });
        }
    }

private:
    /// The fractions of a path that lie over the grid, and that of a few cells.
    [[nodiscard]] std::array<Fixed, 3> legs_of(const SweptBounds& path) const;
    [[nodiscard]] bool is_solid_side(const Edge& edge) const {
        return !edge.options.one_way || setup_->faces_up(edge.normal());
    }

    template <class Visit>
    void visit_chain_edge(std::uint32_t index, const Visit& visit) const {
        if (const Edge& edge = data_->edges[index]; is_solid_side(edge)) {
            visit(PlacedEdge{&edge, edge.start, index, false});
        }
    }
    template <class Visit>
    void search_tiles(Bounds area, const Visit& visit) const {
        tiles().search(area, [&](Cell cell, std::span<const Edge> edges) {
            const Vec2 corner = tiles().corner_of(cell);
            // Its low bits differ between cells along any line.
            const std::uint64_t id = (static_cast<std::uint64_t>(cell.y) + 1) << 36U |
                                     static_cast<std::uint64_t>(cell.x) << 8U |
                                     static_cast<std::uint8_t>(4 * (cell.x + 7 * cell.y));
            for (std::size_t i = 0; i < edges.size(); ++i) {
                if (is_solid_side(edges[i]) &&
                    area.overlaps(Bounds::around(edges[i].shape, corner + edges[i].start))) {
                    visit(PlacedEdge{&edges[i], corner + edges[i].start, id ^ (i & 0xFFU), true});
                }
            }
        });
    }

    std::shared_ptr<const PhysicsSetup> setup_;
    const TerrainData* data_ = nullptr;
    std::optional<TileMap> changed_;  // a copy, once this world has changed a tile
    std::vector<TileChange> changes_; // those that it has
    std::uint64_t changes_hash_ = 0;
};

[[nodiscard]] constexpr bool comes_before(const TileChange& a, const TileChange& b) {
    return a.cell.y != b.cell.y ? a.cell.y < b.cell.y : a.cell.x < b.cell.x;
}

} // namespace retick::detail
