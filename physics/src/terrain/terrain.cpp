#include "geometry/mix.hpp"
#include "terrain/terrain_data.hpp"

#include <retick/core/fixed_text.hpp>

namespace retick {
namespace detail {
namespace {

Error bad_terrain(const std::string& problem) {
    return {ErrorCode::invalid_argument, "the terrain's " + problem};
}

Result<> check_grid(const TerrainPlan& plan) {
    if (plan.tiles.empty()) {
        return {};
    }
    if (plan.width < 1 || std::ssize(plan.tiles) % plan.width != 0) {
        return bad_terrain(std::to_string(plan.tiles.size()) + " tiles do not make rows of " +
                           std::to_string(plan.width));
    }
    const Vec2 far = plan.origin + Vec2{plan.cell_size.x * plan.width,
                                        plan.cell_size.y * (std::ssize(plan.tiles) / plan.width)};
    if (min(plan.cell_size.x, plan.cell_size.y) < 16 * smallest_size ||
        max(max(abs(far.x), abs(far.y)), max(abs(plan.origin.x), abs(plan.origin.y))) > 1'000'000) {
        return bad_terrain(
            "cells must be at least 1/64 wide and high, and lie within 1,000,000 of the origin");
    }
    const auto most = std::max_element(plan.tiles.begin(), plan.tiles.end());
    if (*most > plan.kinds.size()) {
        const auto index = most - plan.tiles.begin();
        return bad_terrain("tile (" + std::to_string(index % plan.width) + ", " +
                           std::to_string(index / plan.width) + ") is of kind " + std::to_string(*most) +
                           ", and the plan has " + std::to_string(plan.kinds.size()));
    }
    return {};
}

Result<std::vector<Ring>> rings_of(const TileShape& shape, Vec2 size) {
    std::vector<Ring> rings;
    const std::vector<std::vector<Vec2>> whole{{{0, 0}, {size.x, 0}, size, {0, size.y}}};
    for (const std::vector<Vec2>& polygon : shape.polygons.empty() ? whole : shape.polygons) {
        if (std::any_of(polygon.begin(), polygon.end(),
                        [&](Vec2 p) { return p.x < 0 || p.y < 0 || p.x > size.x || p.y > size.y; })) {
            return Error{ErrorCode::invalid_argument, "it reaches outside its cell"};
        }
        Result<Ring> ring = ring_of({polygon, true, shape.options});
        if (!ring) {
            return ring.error();
        }
        rings.push_back(*std::move(ring));
    }
    return rings;
}

std::uint64_t hash_of_plan(const TerrainPlan& plan) {
    Mix mix;
    mix.add(plan.origin, plan.cell_size, plan.width, plan.tiles.size(), plan.kinds.size());
    for (const TileKind tile : plan.tiles) {
        mix.add(tile);
    }
    for (const TileShape& kind : plan.kinds) {
        mix.add(kind.options, kind.polygons.size());
        for (const std::vector<Vec2>& polygon : kind.polygons) {
            mix.add(polygon);
        }
    }
    for (const Chain& chain : plan.chains) {
        mix.add(chain.points, chain.closed, chain.options);
    }
    return mix.value();
}

void index_chains(TerrainData& terrain) {
    terrain.edges = outline_of(terrain.rings);
    std::vector<BoundsTree::Item> items;
    items.reserve(terrain.edges.size());
    for (const Edge& edge : terrain.edges) {
        items.push_back({Bounds::around(edge.shape, edge.start), static_cast<std::uint32_t>(items.size())});
    }
    terrain.edge_tree.build(items);
    items.clear();
    for (std::uint32_t i = 0; i < terrain.rings.size(); ++i) {
        if (terrain.rings[i].is_solid) {
            items.push_back({bounds_of(terrain.rings[i].points), i});
        }
    }
    terrain.ring_tree.build(items);
}

} // namespace
} // namespace detail

Result<Terrain> Terrain::build(const TerrainPlan& plan) {
    if (const Result<> checked = detail::check_grid(plan); !checked) {
        return checked.error();
    }
    std::vector<std::vector<detail::Ring>> kinds;
    for (const TileShape& kind : plan.kinds) {
        auto rings = detail::rings_of(kind, plan.cell_size);
        if (!rings) {
            return detail::bad_terrain("kind " + std::to_string(kinds.size() + 1) +
                                       " is not valid: " + rings.error().message);
        }
        kinds.push_back(*std::move(rings));
    }
    auto data = std::make_shared<detail::TerrainData>();
    for (const Chain& chain : plan.chains) {
        Result<detail::Ring> ring = detail::ring_of(chain);
        if (!ring) {
            const Vec2 start = chain.points.empty() ? Vec2{} : chain.points[0];
            return detail::bad_terrain("chain " + std::to_string(data->rings.size()) + ", from (" +
                                       to_string(start.x) + ", " + to_string(start.y) +
                                       "), is not valid: " + ring.error().message);
        }
        data->rings.push_back(*std::move(ring));
    }
    data->tiles = {plan, std::move(kinds)};
    detail::index_chains(*data);
    data->hash = detail::hash_of_plan(plan);
    Terrain terrain;
    terrain.data_ = std::move(data);
    return terrain;
}

} // namespace retick
