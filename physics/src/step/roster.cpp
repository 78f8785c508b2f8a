#include "step/roster.hpp"

#include "geometry/mix.hpp"

#include <retick/core/culling.hpp>

namespace retick::detail {
namespace {

bool is_lively(const Body& body, const Force* force) {
    const bool is_moving = body.velocity != Vec2{} || body.spin != 0;
    const bool is_forced = force != nullptr && (force->linear != Vec2{} || force->torque != 0);
    return body.type == BodyType::dynamic ? !body.is_asleep() || is_moving || is_forced
                                          : body.type == BodyType::kinematic && is_moving;
}

} // namespace

std::uint32_t stamp_of(const World& world, const Proxy& proxy) {
    Mix mix;
    mix.add(proxy.shape_hash, place_of(world, proxy));
    if (const Body* const body = world.try_get<Body>(proxy.body)) {
        mix.add(body->type, body->gravity_scale, body->fixed_rotation, body->can_sleep, body->still_ticks,
                body->island);
    }
    return (static_cast<std::uint32_t>(mix.value()) | 2U) & ~supports_sleepers;
}

void Roster::update(const World& world, Space& space) {
    for (const Entity entity : stamps_.update(world)) {
        space.changed.set(entity.index, true);
    }
    for (const Entity entity : watcher_.update(world)) {
        const Body* const body = world.try_get<Body>(entity);
        if (body != nullptr && entity.index >= notes_.size()) {
            notes_.resize(entity.index + std::size_t{1});
            places_.resize(notes_.size());
        }
        const bool had_body = has_body(entity);
        if (entity.index < notes_.size()) {
            notes_[entity.index] = {body != nullptr ? entity : Entity{}, body != nullptr ? body->island : 0};
        }
        lively_.set(entity.index, body != nullptr && is_lively(*body, world.try_get<Force>(entity)));
        space.each_collider_of(entity, [&](const Proxy& proxy) {
            space.changed.set(proxy.entity.index, true);
            if (had_body != (body != nullptr)) {
                space.regrown.set(proxy.entity.index, true);
            }
        });
    }
}

void Roster::find_disturbed(World& world, Space& space) {
    disturbed_.clear();
    has_lost_supports_ = false;
    space.changed.each([&](std::uint32_t index) {
        const Proxy* const proxy = space.find(index);
        if (proxy == nullptr) {
            return space.changed.set(index, false);
        }
        const Stamp* const known = world.try_get<const Stamp>(proxy->entity);
        const std::uint32_t old = known != nullptr ? known->bits : 0;
        const std::uint32_t stamp = lively_.has(proxy->body.index) ? 0 : stamp_of(world, *proxy);
        // One that is stamped anew stays in the set. A rollback could undo that before the watcher sees it.
        if (known != nullptr && (stamp != 0 ? (old & ~supports_sleepers) == stamp : old == 0)) {
            return space.changed.set(index, false);
        }
        known != nullptr ? void(world.get<Stamp>(proxy->entity).bits = stamp)
                         : void(world.set(proxy->entity, Stamp{stamp}));
        disturbed_.set(index, stamp != 0);
        has_lost_supports_ = has_lost_supports_ || (old & supports_sleepers) != 0;
    });
}

void Roster::list(const World& world, const Space& space, int tick_rate) {
    for (const Mover& mover : movers_) {
        if (mover.entity) {
            places_[mover.entity.index] = 0;
        }
    }
    movers_.assign(1, {});
    bodies_.assign(1, {});
    active_.clear();
    disturbed_.each([&](std::uint32_t index) { active_.set(index, true); });
    each_lively([&](Entity entity) {
        if (!world.has<Culled>(entity)) {
            add_mover(world, space, entity, tick_rate);
        }
    });
}

void Roster::add_mover(const World& world, const Space& space, Entity entity, int tick_rate) {
    const Body& body = world.get<Body>(entity);
    if (const Proxy* const own = space.find(entity);
        own != nullptr ? own->body != entity : world.has<PartOf>(entity)) {
        fail(to_string(entity) + " is a part of another, so it cannot have a Body of its own");
    }
    places_[entity.index] = static_cast<std::uint32_t>(movers_.size());
    Mover& mover = movers_.emplace_back();
    mover.entity = entity;
    mover.is_dynamic = body.type == BodyType::dynamic;
    SolverBody& solved =
        bodies_.emplace_back(bodies_[0]); // copying zeros is quicker than g++'s way to write them
    solved.velocity = body.velocity;
    solved.spin = body.spin;
    if (mover.is_dynamic) {
        const MassProperties mass = space.mass_of(world, entity);
        const Force* const force = world.try_get<Force>(entity);
        mover.centre = mass.centre;
        solved.mass = mass.mass;
        solved.inertia_per_mass = body.fixed_rotation ? 0 : mass.inertia_per_mass;
        solved.spin = body.fixed_rotation ? 0 : body.spin;
        solved.acceleration = space.setup().gravity * body.gravity_scale;
        solved.force = force != nullptr ? *force : Force{};
        solved.damping = body.damping;
        solved.spin_damping = body.spin_damping;
    } else {
        mover.centre = place_of(world, entity).position;
    }
    space.each_collider_of(entity, [&](const Proxy& proxy) {
        active_.set(proxy.entity.index, true);
        const Vec2 offset = proxy.position - mover.centre;
        mover.scale = mover.scale == 0 ? proxy.scale : min(mover.scale, proxy.scale);
        mover.thickness = mover.thickness == 0 ? proxy.thickness : min(mover.thickness, proxy.thickness);
        mover.reach = max(mover.reach, abs(offset.x) + abs(offset.y) + Fixed::from_raw(proxy.shape.reach));
        mover.swing = max(mover.swing, abs(offset.x) + abs(offset.y) +
                                           Fixed::from_raw(proxy.shape.reach - proxy.shape.radius));
    });
    const Fixed tip_speed = abs(solved.spin) * mover.swing;
    mover.swing = tip_speed > mover.thickness * tick_rate / 2 ? min(tip_speed / tick_rate, mover.swing) : 0;
}

} // namespace retick::detail
