// Physics, beside Box2D 2.4 and beside itself.
#include "harness.hpp"
#include "support/physics_scenes.hpp"

#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>

#include <box2d/box2d.h>

namespace bench {
namespace physics {

using namespace scenes;

constexpr int ticks_to_settle = 600;

enum class Scene : std::uint8_t { pile, pyramid };

void lay_out(Scene scene, std::uint32_t count, const auto& add) {
    if (scene == Scene::pile) {
        lay_out_pile(static_cast<int>(count), add);
    } else {
        lay_out_pyramid(20, [&](Vec2 at) { add(at, Box{{1, 1}}); });
    }
}

/// It steps as a game does, through a Simulation.
class Ours : public Workload {
public:
    Ours() = default;
    Ours(Scene scene, std::uint32_t count) {
        lay_out_pit([&](Vec2 at, Box shape) { world_.create(Transform{at}, Collider{shape}); });
        lay_out(scene, count, [&](Vec2 at, Box shape) {
            bodies_.push_back(world_.create(Transform{at}, Body{.can_sleep = false}, Collider{shape}));
        });
        step(ticks_to_settle);
        take_snapshot();
    }

    void run() override { step(1); }
    /// How many lie still in the pit.
    std::uint64_t result() override {
        return static_cast<std::uint64_t>(std::ranges::count_if(bodies_, [&](Entity body) {
            const Vec2 at = world_.get<const Transform>(body).position;
            return abs(at.x) < 20 && at.y < 0 && length(world_.get<const Body>(body).velocity) < 2;
        }));
    }

protected:
    void step(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            simulation_.step(world_, inputs_);
        }
    }

    /// As any session does. What was handed out before it is then no longer searched for changes.
    void take_snapshot() { static_cast<void>(hash(world_)); }

    Physics physics_{{{0, 10}}};
    World world_{physics_schema()};
    std::vector<Entity> bodies_;

private:
    Simulation simulation_{[](World& world, const StepContext<None, Physics>& context) {
                               context.assets().step(world, context);
                           },
                           physics_};
    TickInputs inputs_ = simulation_.first_inputs(1);
};

b2Vec2 to_box2d(Vec2 v) {
    return {v.x.to_float(), v.y.to_float()};
}

/// It has no capsules, so those are boxes.
class Theirs : public Workload {
public:
    Theirs() = default;
    Theirs(Scene scene, std::uint32_t count) {
        world_.SetAllowSleeping(false);
        lay_out_pit([&](Vec2 at, Box shape) { add({at}, shape, b2_staticBody); });
        lay_out(scene, count, [&](Vec2 at, Box shape) { add({at}, shape, b2_dynamicBody); });
        for (int tick = 0; tick < ticks_to_settle; ++tick) {
            step();
        }
    }

    void run() override { step(); }
    std::uint64_t result() override {
        std::uint64_t count = 0;
        for (const b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext()) {
            const b2Vec2 at = body->GetPosition();
            count += std::abs(at.x) < 20 && at.y < 0 && body->GetLinearVelocity().Length() < 2 ? 1U : 0U;
        }
        return count;
    }

protected:
    b2Fixture* add(Transform at, Box shape, b2BodyType type) {
        b2BodyDef body;
        body.type = type;
        body.position = to_box2d(at.position);
        body.angle = at.angle.to_float();
        b2CircleShape circle;
        circle.m_radius = shape.radius.to_float();
        b2PolygonShape box;
        box.SetAsBox(max(shape.size.x / 2, shape.radius).to_float(),
                     max(shape.size.y / 2, shape.radius).to_float());
        b2FixtureDef fixture;
        fixture.shape = shape.size == Vec2{} ? static_cast<b2Shape*>(&circle) : &box;
        fixture.density = 1;
        fixture.friction = 0.6F;
        return world_.CreateBody(&body)->CreateFixture(&fixture);
    }

    b2World world_{{0, 10}};

private:
    void step() { world_.Step(1.0F / 60, 8, 3); }
};

/// Both sides repeat the same eight ticks. Only one is timed as it restores and saves.
template <bool RollsBack>
class Rollback final : public Ours {
public:
    explicit Rollback(std::uint32_t count) : Ours(Scene::pile, count) { history_.save(world_); }

    void run() override {
        auto start = std::chrono::steady_clock::now();
        static_cast<void>(history_.restore(Tick{ticks_to_settle}, world_));
        start = RollsBack ? start : std::chrono::steady_clock::now();
        for (int tick = 0; tick < 8; ++tick) {
            step(1);
            if (RollsBack) {
                history_.save(world_);
            }
        }
        time_ = std::chrono::steady_clock::now() - start;
    }
    std::uint64_t result() override { return hash(world_).value; }
    [[nodiscard]] std::chrono::duration<double> own_time() const override { return time_; }

private:
    History history_{9};
    std::chrono::duration<double> time_{};
};

/// A pile of 100 in the pit, and outside it stacks of five that sleep.
template <bool HasSleepers>
class Asleep final : public Ours {
public:
    explicit Asleep(std::uint32_t count) : Ours(Scene::pile, 100) {
        for (int i = 0; HasSleepers && i < static_cast<int>(count); ++i) {
            const Vec2 foot{30 + i / 5 % 100 * 2, i / 500 * 10};
            if (i % 500 == 0) {
                world_.create(Transform{foot + Vec2{100, 1}}, Collider{Box{{210, 2}}});
            }
            world_.create(Transform{foot - Vec2{0, i % 5 + 0.5_fx}}, Body{}, Collider{Box{{1, 1}}});
        }
        step(90);
    }

    void run() override {
        step(1);
        history_.save(world_);
    }

private:
    History history_{9};
};

/// Calls `add(Transform, Box)` for boxes and circles that cover about a tenth of a square.
void scatter(std::uint32_t count, const auto& add) {
    Random random{1};
    for (std::uint32_t i = 0; i < count; ++i) {
        add(Transform{within(random, 150), between(random, -3, 3)},
            i % 2 == 0 ? Box{{1, 1}} : Circle{0.5_fx});
    }
}

/// Each is a ray of up to 40, and at its start a circle of radius 3.
std::vector<std::pair<Vec2, Vec2>> make_questions() {
    Random random{2};
    std::vector<std::pair<Vec2, Vec2>> all(1000);
    std::ranges::generate(all, [&] { return std::pair{within(random, 150), within(random, 28)}; });
    return all;
}

/// The sides differ in what a ray that starts inside a shape hits, so only the overlaps are compared.
class OurRays final : public Ours {
public:
    explicit OurRays(std::uint32_t count) {
        scatter(count, [&](Transform at, Box shape) { world_.create(at, Collider{shape}); });
        step(1);
        take_snapshot();
    }

    void run() override {
        overlaps_ = 0;
        for (const auto& [from, way] : questions_) {
            hits_ += physics_.raycast(world_, from, way) ? 1U : 0U;
            for ([[maybe_unused]] const Entity entity : physics_.overlap(world_, Circle{3}, {from})) {
                ++overlaps_;
            }
        }
    }
    std::uint64_t result() override { return hits_ != 0 ? overlaps_ : 0; }

private:
    std::vector<std::pair<Vec2, Vec2>> questions_ = make_questions();
    std::uint64_t hits_ = 0;
    std::uint64_t overlaps_ = 0;
};

class TheirRays final : public Theirs, b2RayCastCallback, b2QueryCallback {
public:
    explicit TheirRays(std::uint32_t count) {
        scatter(count, [&](Transform at, Box shape) {
            add(at, shape, b2_staticBody)->GetShape()->m_radius = shape.radius.to_float(); // no skin
        });
        probe_.m_radius = 3;
    }

    void run() override {
        overlaps_ = 0;
        for (const auto& [from, way] : questions_) {
            probe_.m_p = to_box2d(from);
            world_.RayCast(this, probe_.m_p, to_box2d(from + way));
            world_.QueryAABB(this, {probe_.m_p - b2Vec2{3, 3}, probe_.m_p + b2Vec2{3, 3}});
        }
    }
    std::uint64_t result() override { return hits_ != 0 ? overlaps_ : 0; }

private:
    float ReportFixture(b2Fixture* /*fixture*/, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                        float fraction) override {
        ++hits_;
        return fraction;
    }
    bool ReportFixture(b2Fixture* fixture) override {
        overlaps_ +=
            b2TestOverlap(fixture->GetShape(), 0, &probe_, 0, fixture->GetBody()->GetTransform(), origin_)
                ? 1U
                : 0U;
        return true;
    }

    std::vector<std::pair<Vec2, Vec2>> questions_ = make_questions();
    b2CircleShape probe_;
    b2Transform origin_{{0, 0}, b2Rot{0}};
    std::uint64_t hits_ = 0;
    std::uint64_t overlaps_ = 0;
};

template <class Side>
Factory in(Scene scene) {
    return [scene](std::uint32_t count) { return std::make_unique<Side>(scene, count); };
}

} // namespace physics

void add_physics_cases() {
    using namespace physics;
    add("physics_pile", "box2d", {1'000}, in<Theirs>(Scene::pile));
    add("physics_pile", "retick_by_entity", {1'000}, in<Ours>(Scene::pile));
    add("physics_pyramid", "box2d", {210}, in<Theirs>(Scene::pyramid));
    add("physics_pyramid", "retick_by_entity", {210}, in<Ours>(Scene::pyramid));
    add<Rollback<false>>("physics_rollback", "steps", {1'000}, Timing::own);
    add<Rollback<true>>("physics_rollback", "retick_by_entity", {1'000}, Timing::own);
    add<Asleep<false>>("physics_asleep", "alone", {10'000});
    add<Asleep<true>>("physics_asleep", "retick_by_entity", {10'000});
    add<TheirRays>("physics_rays", "box2d", {10'000});
    add<OurRays>("physics_rays", "retick_by_entity", {10'000});
}

} // namespace bench
