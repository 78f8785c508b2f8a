#include "character/surroundings.hpp"

namespace retick::detail {

Surroundings::Surroundings(const World& world, const Space& space, const Proxy& own, Fixed reach,
                           std::vector<Obstacle>& memory)
    : setup_(space.setup()), shape_(own.shape), gap_(margin_at(own.thickness) / 2) {
    const Bounds area = own.bounds.grown(reach);
    const Character& character = world.get<Character>(own.entity);
    const auto is_of_its_crowd = [&](Entity entity) {
        const Character* const other = character.is_in_crowd ? world.try_get<Character>(entity) : nullptr;
        return other != nullptr && other->is_in_crowd;
    };
    const auto stops_it = [&](const ColliderOptions& options) {
        return can_meet(own.options, options) && !options.sensor && !(character.drops && options.one_way);
    };
    memory.clear();
    space.ground().search(area, [&](const PlacedEdge& placed) {
        if (const Edge& edge = *placed.edge; stops_it(edge.options)) {
            memory.push_back({&edge.shape, placed.start, {}, {}, &edge, edge.options.one_way, placed.id});
        }
    });
    space.tree().search(area, [&](std::uint32_t index) {
        if (const Proxy& other = space[index]; other.body != own.body && area.overlaps(other.bounds) &&
                                               stops_it(other.options) && !is_of_its_crowd(other.body)) {
            memory.push_back({&other.shape, other.position, other.body, other.entity, nullptr,
                              other.options.one_way, std::uint64_t{1} << 63U | index});
        }
    });
    std::sort(memory.begin(), memory.end(),
              [](const Obstacle& a, const Obstacle& b) { return a.order < b.order; });
    obstacles_ = memory;
}

std::optional<Bump> Surroundings::cast(Vec2 from, Vec2 move, Entity except) const {
    const Bounds way = Bounds::around(shape_, from, 2 * gap_).swept(move);
    std::optional<Bump> first;
    for (const Obstacle& obstacle : obstacles_) {
        const Point offset = raw_point(from - obstacle.position);
        if ((except && obstacle.body == except) ||
            !way.overlaps(Bounds::around(*obstacle.shape, obstacle.position)) ||
            (obstacle.edge != nullptr && obstacle.edge->height_of(offset + shape_.centre) < 0)) {
            continue;
        }
        // Once its foot is below a one-way edge, the end of that cannot catch it either.
        if (obstacle.edge != nullptr && obstacle.is_one_way && obstacle.edge->height_of(shape_, offset) < 0) {
            continue;
        }
        // It stops within half the gap, and then backs off to the whole. So sliding at the whole gap meets
        // nothing.
        const std::optional<CastHit> hit = sweep(*obstacle.shape, shape_, offset, move, gap_.raw() / 2);
        if (!hit || (obstacle.is_one_way && (!setup_.faces_up(to_direction(hit->normal)) ||
                                             touch(*obstacle.shape, shape_, offset, 0, 0).overlaps()))) {
            continue;
        }
        if (!first || hit->fraction < first->fraction) {
            first = {&obstacle, hit->fraction, obstacle.position + hit->point, hit->normal};
        }
    }
    if (first) {
        first->fraction =
            max(first->fraction - gap_ / 2 / max(-dot(first->normal, move), Fixed::epsilon()), 0);
    }
    return first;
}

Touch Surroundings::touch_of(const Obstacle& obstacle, Vec2 at, std::int64_t margin) const {
    if (!Bounds::around(shape_, at, gap_).overlaps(Bounds::around(*obstacle.shape, obstacle.position))) {
        return {};
    }
    const Point offset = raw_point(at - obstacle.position);
    return obstacle.edge != nullptr ? touch_edge(*obstacle.edge, shape_, offset, margin, 0)
                                    : touch(*obstacle.shape, shape_, offset, margin, 0);
}

bool Surroundings::overlaps(Vec2 at, const std::function<bool(const Obstacle&)>& counts) const {
    return std::any_of(obstacles_.begin(), obstacles_.end(), [&](const Obstacle& obstacle) {
        return !obstacle.is_one_way && touch_of(obstacle, at, -4 * gap_.raw()).count != 0 && counts(obstacle);
    });
}

Vec2 Surroundings::free_place(Vec2 from,
                              const std::function<std::optional<Fixed>(const Obstacle&)>& lift) const {
    for (int round = 0; round < 6; ++round) {
        std::int64_t deepest = gap_.raw() * 5 / 8;
        Point way_out{};
        for (const Obstacle& obstacle : obstacles_) {
            const Touch found = touch_of(obstacle, from, deepest);
            if (found.count == 0 || found.deepest().distance >= deepest) {
                continue;
            }
            if (const std::optional<Fixed> most = lift(obstacle);
                !most || (setup_.faces_up(found.normal) && -found.deepest().distance < most->raw())) {
                deepest = found.deepest().distance;
                way_out = found.normal;
            }
        }
        if (way_out == Point{}) {
            break;
        }
        // It is not pushed through a wall by what presses on it.
        const Vec2 push = from_direction(way_out) * (gap_ - Fixed::from_raw(deepest));
        const std::optional<Bump> bump = cast(from, push);
        from += bump && !bump->obstacle->is_one_way
                    ? push * bump->fraction +
                          (push - bump->normal * dot(push, bump->normal)) * (1 - bump->fraction) / 2
                    : push;
    }
    return from;
}

} // namespace retick::detail
