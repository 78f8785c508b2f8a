#include "space/ground.hpp"

#include "geometry/mix.hpp"

namespace retick::detail {

void Ground::update(const World& world, const std::shared_ptr<const PhysicsSetup>& setup) {
    if (setup_ != setup) {
        *this = {};
        setup_ = setup;
        data_ = setup->terrain.get();
    }
    const auto& state = world.singleton<PhysicsState>();
    if (changes_hash_ == state.tile_changes) {
        return;
    }
    changes_hash_ = state.tile_changes;
    if (!changed_) {
        changed_ = data_->tiles;
    }
    const std::span<const TileChange> now = world.read(state.tiles);
    auto next = now.begin();
    for (const TileChange& old : changes_) {
        next = std::find_if_not(next, now.end(),
                                [&](const TileChange& change) { return comes_before(change, old); });
        if (next == now.end() || next->cell != old.cell) {
            changed_->set(old.cell, data_->tiles.at(old.cell));
        }
    }
    for (const TileChange& change : now) {
        changed_->set(change.cell, change.kind);
    }
    changes_.assign(now.begin(), now.end());
}

bool Ground::is_solid(Vec2 point, std::uint32_t mask, std::uint32_t layer) const {
    const auto counts = [mask, layer](const ColliderOptions& options) {
        return (options.layer & mask) != 0 && (layer == UINT32_MAX || (options.mask & layer) != 0) &&
               !options.one_way;
    };
    const ColliderOptions* const tile = tiles().solid_at(point);
    bool is_inside = tile != nullptr && counts(*tile);
    data_->ring_tree.search(Bounds::between(point, point), [&](std::uint32_t index) {
        is_inside = is_inside || (counts(data_->rings[index].options) && data_->rings[index].contains(point));
    });
    return is_inside;
}

std::optional<Vec2> Ground::way_out(Vec2 centre, const ColliderOptions& own) const {
    if (!is_solid(centre, own.mask, own.layer)) {
        return std::nullopt;
    }
    std::optional<Vec2> best;
    std::pair<Fixed, std::uint64_t> least{Fixed::max(), 0};
    for (Fixed reach = tiles().cell_size().x; reach < 16'000'000 && reach / 4 < least.first; reach *= 4) {
        search(Bounds::between(centre, centre).grown(reach), [&](const PlacedEdge& placed) {
            const Vec2 way =
                placed.just_inside(centre) + from_direction(placed.edge->normal()) * smallest_size - centre;
            const bool leads_down = setup_->gravity != Vec2{} && setup_->faces_up(-placed.edge->normal());
            if (const std::pair rank{length(way) * (leads_down ? 8 : 1), placed.id};
                rank < least && !is_solid(centre + way, own.mask, own.layer)) {
                least = rank;
                best = way;
            }
        });
    }
    return best;
}

std::uint32_t Ground::surface_of(const PlacedEdge& placed) const {
    if (!placed.is_of_tile) {
        return placed.edge->surface;
    }
    const Point normal = placed.edge->normal();
    const Fixed line = round(placed.edge->height_of(raw_point(placed.start - tiles().corner_of({}))) * 16 /
                             tiles().cell_size().x);
    const Point rough = (normal + Point{1 << 19, 1 << 19}) >> 20;
    return static_cast<std::uint32_t>(Mix{}.add(rough.x, rough.y, line).value() >> 34U) | 1U << 30U;
}

std::array<Fixed, 3> Ground::legs_of(const SweptBounds& path) const {
    const Bounds grid = tiles().bounds();
    const Vec2 way = path.translation();
    if (tiles().empty() || !path.meets(grid)) {
        return {};
    }
    Fixed first = 0;
    Fixed end = 1;
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        if (way.*axis != 0) {
            const Fixed to_low = (grid.low().*axis - path.start().high().*axis) / way.*axis;
            const Fixed to_high = (grid.high().*axis - path.start().low().*axis) / way.*axis;
            first = max(first, min(to_low, to_high) - Fixed::epsilon());
            end = min(end, max(to_low, to_high) + Fixed::epsilon());
        }
    }
    const Vec2 size = path.start().high() - path.start().low();
    const Fixed leg = max(2 * min(tiles().cell_size().x, tiles().cell_size().y), max(size.x, size.y));
    return {first, end, clamp(leg / max(max(abs(way.x), abs(way.y)), Fixed::epsilon()), Fixed::epsilon(), 1)};
}

} // namespace retick::detail
