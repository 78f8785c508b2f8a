#include "step/joints.hpp"

#include "geometry/mix.hpp"

namespace retick {
namespace detail {
namespace {

std::uint32_t stamp_of_joint(const World& world, const Joint& joint) {
    const JointOptions& options = joint.options;
    Mix mix;
    mix.add(joint.kind, joint.a, joint.b, joint.anchor_a, joint.anchor_b, joint.axis, joint.angle, joint.rest,
            options.limit.low, options.limit.high, options.motor.speed, options.motor.max_force,
            options.spring.hertz, options.spring.damping, options.collide);
    // An end that the game moves by hand pulls on the other.
    for (const Entity end : {joint.a, joint.b}) {
        if (const Body* const body = world.try_get<Body>(end);
            body == nullptr || body->type != BodyType::dynamic) {
            mix.add(place_of(world, end));
        }
    }
    return static_cast<std::uint32_t>(mix.value());
}

void require_valid_joint(Entity entity, const Joint& joint) {
    const char* const problem = joint.a == joint.b ? "it needs two different bodies"
                                : joint.options.limit.low > joint.options.limit.high
                                    ? "its low limit is above its high one"
                                : joint.axis == Vec2{} ? "its axis has no direction"
                                                       : nullptr;
    if (problem != nullptr) {
        fail("the joint of " + to_string(entity) + " is not valid: " + problem);
    }
}

Joint joint_at(const World& world, JointKind kind, Entity a, Entity b, std::array<Vec2, 2> anchors, Vec2 axis,
               const JointOptions& options) {
    const Transform of_a = place_of(world, a);
    const Transform of_b = place_of(world, b);
    return {.kind = kind,
            .a = a,
            .b = b,
            .anchor_a = of_a.to_local(anchors[0]),
            .anchor_b = of_b.to_local(anchors[1]),
            .axis = rotate(axis, -of_a.angle),
            .angle = of_b.angle - of_a.angle,
            .rest = length(anchors[1] - anchors[0]),
            .options = options};
}

} // namespace

void Joints::update(World& world) {
    for (const Entity entity : watcher_.update(world)) {
        members_.set(entity.index, world.has<Joint>(entity));
        if (members_.has(entity.index)) {
            by_index_.resize(std::max<std::size_t>(by_index_.size(), entity.index + std::size_t{1}));
            by_index_[entity.index] = entity;
        }
    }
    all_.clear();
    apart_.clear();
    members_.each([&](std::uint32_t index) {
        const Entity entity = by_index_[index];
        const Joint joint = world.get<const Joint>(entity);
        if ((joint.a && !world.alive(joint.a)) || (joint.b && !world.alive(joint.b))) {
            world.remove<Joint>(entity);
            return world.mask(entity) == ComponentMask{} ? world.destroy(entity) : void();
        }
        require_valid_joint(entity, joint);
        all_.push_back(entity);
        if (!joint.options.collide) {
            apart_.emplace_back(std::minmax(joint.a, joint.b));
        }
    });
    std::sort(apart_.begin(), apart_.end());
}

void Joints::find_sleepers_to_wake(World& world, const Roster& roster,
                                   const std::function<void(Entity)>& wake) const {
    for (const Entity entity : all_) {
        const Joint& joint = world.get<const Joint>(entity);
        const std::uint32_t stamp = stamp_of_joint(world, joint);
        if (stamp != joint.stamp || roster.mover_of(joint.a) != 0 || roster.mover_of(joint.b) != 0) {
            wake(joint.a);
            wake(joint.b);
        }
        if (stamp != joint.stamp) {
            world.get<Joint>(entity).stamp = stamp;
        }
    }
}

std::span<SolverJoint> Joints::load(const World& world, const Roster& roster) {
    loaded_.clear();
    owners_.clear();
    for (const Entity entity : all_) {
        const Joint& joint = world.get<Joint>(entity);
        const std::uint32_t a = roster.mover_of(joint.a);
        const std::uint32_t b = roster.mover_of(joint.b);
        if (!roster.movers()[a].is_dynamic && !roster.movers()[b].is_dynamic) {
            continue;
        }
        const Transform of_a = place_of(world, joint.a);
        const Transform of_b = place_of(world, joint.b);
        const Vec2 on_a = of_a.to_world(joint.anchor_a);
        const Vec2 on_b = of_b.to_world(joint.anchor_b);
        loaded_.push_back({a, b, joint.kind, a != 0 ? on_a - roster.movers()[a].centre : Vec2{},
                           b != 0 ? on_b - roster.movers()[b].centre : Vec2{}, on_b - on_a,
                           rotate(normalise(joint.axis), of_a.angle), of_b.angle - of_a.angle - joint.angle,
                           joint.rest, joint.options, joint.impulses});
        owners_.push_back(entity);
    }
    return loaded_;
}

void Joints::store(World& world) const {
    for (std::size_t i = 0; i < loaded_.size(); ++i) {
        world.get<Joint>(owners_[i]).impulses = loaded_[i].impulses;
    }
}

} // namespace detail

void Joint::retick_release(ReleaseContext world, Entity entity) {
    const Joint& joint = world.get<const Joint>(entity);
    for (const Entity end : {joint.a, joint.b}) {
        if (Body* const body = world.try_get<Body>(end)) {
            body->still_ticks = 0;
        }
    }
}

Joint distance_joint(const World& world, Entity a, Entity b, Vec2 on_a, Vec2 on_b,
                     const JointOptions& options) {
    return detail::joint_at(world, JointKind::distance, a, b, {on_a, on_b}, {1, 0}, options);
}

Joint revolute_joint(const World& world, Entity a, Entity b, Vec2 pivot, const JointOptions& options) {
    return detail::joint_at(world, JointKind::revolute, a, b, {pivot, pivot}, {1, 0}, options);
}

Joint prismatic_joint(const World& world, Entity a, Entity b, Vec2 anchor, Vec2 axis,
                      const JointOptions& options) {
    return detail::joint_at(world, JointKind::prismatic, a, b, {anchor, anchor}, axis, options);
}

Joint weld_joint(const World& world, Entity a, Entity b, Vec2 anchor, const JointOptions& options) {
    return detail::joint_at(world, JointKind::weld, a, b, {anchor, anchor}, {1, 0}, options);
}

Joint wheel_joint(const World& world, Entity chassis, Entity wheel, Vec2 hub, Vec2 axis,
                  const JointOptions& options) {
    return detail::joint_at(world, JointKind::wheel, chassis, wheel, {hub, hub}, axis, options);
}

} // namespace retick
