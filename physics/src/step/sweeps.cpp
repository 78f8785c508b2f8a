#include "step/sweeps.hpp"

namespace retick::detail {
namespace {

/// How far `own` can move. What it is close to already has had a contact, which let it slide or press a
/// little. So against that only its core is stopped, which keeps it on the right side.
std::optional<Fixed> fraction_until(const Convex& target, Point offset, const Proxy& own, Vec2 move,
                                    Fixed scale, const PhysicsSetup* if_one_way) {
    const std::int64_t margin = margin_at(scale).raw();
    std::optional<CastHit> hit;
    if (touch(target, own.shape, offset, margin, 0).count == 0) {
        hit = sweep(target, own.shape, offset, move, margin / 4);
    } else if (if_one_way == nullptr) {
        hit = sweep(target, circle_at(own.shape.centre, own.thickness.raw() / 4), offset, move, 0);
    }
    if (!hit || (if_one_way != nullptr && !if_one_way->faces_up(to_direction(hit->normal)))) {
        return std::nullopt;
    }
    return hit->fraction;
}

std::optional<Fixed> fraction_until(const Proxy& target, const Proxy& own, Vec2 move,
                                    const PhysicsSetup& setup) {
    if (own.options.one_way && !target.options.one_way) {
        return fraction_until(own, target, -move, setup);
    }
    return fraction_until(target.shape, raw_point(own.position - target.position), own, move,
                          min(own.scale, target.scale), target.options.one_way ? &setup : nullptr);
}

bool is_further_than(Vec2 move, Fixed distance) {
    return abs(move.x) + abs(move.y) > distance && is_shorter(Vec2{distance, 0}, move);
}

} // namespace

bool Sweeps::Scene::is_fast(std::uint32_t mover) const {
    const Fixed thickness = roster.movers()[mover].thickness;
    return thickness != 0 &&
           is_further_than(roster.bodies()[mover].moved, Fixed::from_raw(thickness.raw() / 2));
}

void Sweeps::run(const Space& space, Roster& roster, const Joints& joints, Contacts& contacts) {
    const Scene scene{space, roster, joints};
    const std::span<const Mover> movers = roster.movers();
    index_fast_colliders(scene);
    stops_.assign(movers.size(), {});
    bool is_any_pressed = false;
    for (const SolverContact& contact : contacts.solved()) {
        const std::uint32_t mover = std::max(contact.a, contact.b);
        if (std::min(contact.a, contact.b) == 0 &&
            std::min(contact.spots[0].distance, contact.spots[contact.count - 1].distance) <
                -movers[mover].thickness.raw() / 4) {
            is_any_pressed = stops_[mover].is_pressed = true;
        }
    }
    if (fast_.empty() && !is_any_pressed) {
        return;
    }
    for (const std::uint32_t mover : fast_) {
        space.each_collider_of(movers[mover].entity, [&](const Proxy& own) { stop_at_movers(scene, own); });
    }
    // What is at rest comes last, so that nothing is carried through a wall.
    for (std::uint32_t mover = 1; mover < movers.size(); ++mover) {
        SolverBody& body = roster.bodies()[mover];
        const Stop& stop = stops_[mover];
        if (movers[mover].is_dynamic && (stop.fraction < 1 || stop.is_pressed || scene.is_fast(mover))) {
            body.moved = body.moved * stop.fraction + stop.carried;
            Fixed fraction = 1;
            space.each_collider_of(movers[mover].entity, [&](const Proxy& own) {
                fraction = min(fraction, free_fraction(scene, own));
            });
            body.moved *= fraction;
            body.turned *= fraction * stop.fraction;
        }
    }
    index_fast_colliders(scene);
    for (const std::uint32_t mover : fast_) {
        space.each_collider_of(movers[mover].entity,
                               [&](const Proxy& own) { report_sensors(scene, own, contacts); });
    }
}

void Sweeps::index_fast_colliders(const Scene& scene) {
    fast_.clear();
    items_.clear();
    for (std::uint32_t mover = 1; mover < scene.roster.movers().size(); ++mover) {
        if (scene.is_fast(mover)) {
            fast_.push_back(mover);
            scene.space.each_collider_of(scene.roster.movers()[mover].entity, [&](const Proxy& own) {
                items_.push_back({own.bounds.swept(scene.move_of(own)), own.entity.index});
            });
        }
    }
    if (!fast_.empty()) {
        fast_colliders_.build(items_);
    }
}

/// Calls `visit(const Proxy&)` for each collider that a fast one may meet, in no set order and perhaps twice.
template <class Visit>
void Sweeps::each_in_the_way(const Scene& scene, const Proxy& own, const Visit& visit) const {
    const auto offer = [&](const Proxy& other) {
        if (other.body != own.body && can_meet(own.options, other.options) &&
            !scene.joints.keeps_apart(own.body, other.body)) {
            visit(other);
        }
    };
    const SweptBounds path{own.bounds, scene.move_of(own)};
    scene.space.tree().search(path, [&](std::uint32_t index) {
        if (path.meets(scene.space[index].bounds)) {
            offer(scene.space[index]);
        }
    });
    fast_colliders_.search(path, [&](std::uint32_t index) { offer(scene.space[index]); });
}

void Sweeps::stop_at_movers(const Scene& scene, const Proxy& own) {
    const std::uint32_t mover = scene.roster.mover_of(own.body);
    each_in_the_way(scene, own, [&](const Proxy& other) {
        const std::uint32_t its_mover = scene.roster.mover_of(other.body);
        const bool is_own_dynamic = scene.roster.movers()[mover].is_dynamic;
        const bool is_other_dynamic = scene.roster.movers()[its_mover].is_dynamic;
        const Vec2 closing = scene.move_of(own) - scene.move_of(other);
        if (its_mover == 0 || own.options.sensor || other.options.sensor ||
            (!is_own_dynamic && !is_other_dynamic) ||
            !is_further_than(closing, min(own.thickness, other.thickness) / 2)) {
            return;
        }
        // Two fast bodies both stop where they meet. Otherwise the one that can be moved goes on with the
        // other.
        const Proxy& stopped = is_own_dynamic ? own : other;
        const Proxy& stopper = is_own_dynamic ? other : own;
        const bool do_both_stop = is_own_dynamic && is_other_dynamic && scene.is_fast(its_mover);
        const std::optional<Fixed> fraction =
            fraction_until(stopper, stopped, is_own_dynamic ? closing : -closing, scene.space.setup());
        Stop& stop = stops_[is_own_dynamic ? mover : its_mover];
        if (fraction && *fraction != 0 &&
            std::pair{*fraction, stopper.entity.index} < std::pair{stop.fraction, stop.other}) {
            stop = {*fraction, stopper.entity.index,
                    do_both_stop ? Vec2{} : scene.move_of(stopper) * (1 - *fraction), stop.is_pressed};
        }
    });
}

Fixed Sweeps::free_fraction(const Scene& scene, const Proxy& own) const {
    const Vec2 move = scene.move_of(own);
    SweptBounds path{own.bounds, move};
    const auto stop_at = [&](std::optional<Fixed> fraction) {
        if (fraction && *fraction < path.fraction()) {
            path.end_at(*fraction);
        }
    };
    if (own.options.sensor) {
        return 1;
    }
    scene.space.ground().search(path, [&](const PlacedEdge& placed) {
        const Edge& edge = *placed.edge;
        const Point offset = raw_point(own.position - placed.start);
        // It cannot get through an edge that it only grazes, such as the next one of the floor.
        const Fixed height = edge.height_of(offset + own.shape.centre);
        const Fixed descent = -edge.height_of(raw_point(move));
        if (can_meet(own.options, edge.options) && height >= 0 &&
            descent > min(own.thickness / 4, height - own.thickness / 4)) {
            stop_at(fraction_until(edge.shape, offset, own, move, own.scale,
                                   edge.options.one_way ? &scene.space.setup() : nullptr));
        }
    });
    scene.space.tree().search(path, [&](std::uint32_t index) {
        const Proxy& other = scene.space[index];
        if (scene.roster.mover_of(other.body) == 0 && !other.options.sensor && path.meets(other.bounds) &&
            can_meet(own.options, other.options) && !scene.joints.keeps_apart(own.body, other.body)) {
            stop_at(fraction_until(other, own, move, scene.space.setup()));
        }
    });
    return path.fraction();
}

void Sweeps::report_sensors(const Scene& scene, const Proxy& own, Contacts& contacts) const {
    // It must go in a little, as for any other overlap.
    const auto entry = [&](const Convex& target, Vec2 position, Vec2 move) {
        const Point offset = raw_point(own.position - position);
        const std::optional<CastHit> hit =
            sweep(target, own.shape, offset, move, -margin_at(own.thickness).raw() / 4);
        return hit && hit->fraction != 0 ? hit : std::nullopt;
    };
    each_in_the_way(scene, own, [&](const Proxy& other) {
        if (const auto hit =
                own.options.sensor || other.options.sensor
                    ? entry(other.shape, other.position, scene.move_of(own) - scene.move_of(other))
                    : std::nullopt) {
            contacts.add_passing(contact_between(own, other),
                                 other.position + hit->point + scene.move_of(other) * hit->fraction,
                                 other.entity.index < own.entity.index ? hit->normal : -hit->normal);
        }
    });
    if (own.options.sensor) {
        scene.space.ground().search(
            SweptBounds{own.bounds, scene.move_of(own)}, [&](const PlacedEdge& placed) {
                const bool faces_it = can_meet(own.options, placed.edge->options) &&
                                      placed.edge->height_of(raw_point(scene.move_of(own))) < 0;
                const auto hit = faces_it
                                     ? sweep(placed.edge->shape, own.shape,
                                             raw_point(own.position - placed.start), scene.move_of(own), 0)
                                     : std::nullopt;
                if (hit && hit->fraction != 0) {
                    contacts.add_passing(contact_between(own, scene.space.ground(), placed),
                                         placed.start + hit->point, -hit->normal);
                }
            });
    }
}

} // namespace retick::detail
