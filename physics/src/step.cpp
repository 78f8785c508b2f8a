// The order of one step.
#include "step/islands.hpp"
#include "step/sweeps.hpp"

namespace retick {
namespace detail {
namespace {

/// A stack is the softer, the more gravity there is for the size of its bodies. Games in pixels have much
/// more of it, and get up to three times the substeps.
int substeps_for(std::span<const SolverContact> contacts, Vec2 gravity, int tick_rate) {
    Fixed scales;
    int count = 0;
    for (const SolverContact& contact : contacts) {
        scales += contact.a != 0 && contact.b != 0 ? contact.scale : 0;
        count += contact.a != 0 && contact.b != 0 ? 1 : 0;
    }
    const int rate =
        count != 0 ? clamp(42 * sqrt(length(gravity) / (scales / count)), 240, 720).to_int() : 240;
    return std::clamp((rate + tick_rate - 1) / tick_rate, 1, 24);
}

/// A world's own. All that it keeps between steps is a cache, or spare memory.
class Stepper {
public:
    void step(World& world, const std::shared_ptr<const PhysicsSetup>& setup, int tick_rate) {
        Space& space = Space::of(world, setup);
        // An orphan is in no tree, so the space stays right without it.
        space.orphans.each([&](std::uint32_t index) { world.destroy(space[index].entity); });
        joints_.update(world);
        contacts_.begin(world);
        roster_.update(world, space);
        roster_.find_disturbed(world, space);
        wake_what_has_changed(world, space);
        do {
            roster_.list(world, space, tick_rate);
            pairs_.find(space, roster_, joints_);
            ask_to_wake_what_is_touched(world);
        } while (wake(world, space));

        const std::span<SolverContact> contacts = contacts_.collide(world, space, roster_, pairs_, tick_rate);
        solver_.solve(tick_rate, substeps_for(contacts, setup->gravity, tick_rate), roster_.bodies(),
                      contacts, joints_.load(world, roster_));
        contacts_.take_results();
        joints_.store(world);
        for (SolverBody& body : roster_.bodies()) {
            if (body.mass == 0) { // a kinematic body moves exactly
                body.moved = body.velocity / tick_rate;
                body.turned = body.spin / tick_rate;
            }
        }
        sweeps_.run(space, roster_, joints_, contacts_);
        dig_out(space);
        write_briefly<Transform>(world, [&] { move_bodies(world); });
        take_passes(world, space);
        contacts_.report(world);
        islands_.let_sleep(world, space, roster_, joints_, contacts_, tick_rate);
        require_room(world.edit(world.singleton<PhysicsState>().contacts).assign(contacts_.current()));
    }

private:
    bool wake(World& world, Space& space) {
        const bool has_woken = islands_.wake(world, roster_, contacts_);
        if (has_woken) {
            roster_.update(world, space);
        }
        return has_woken;
    }

    void wake_what_has_changed(World& world, Space& space) {
        auto& state = world.singleton<PhysicsState>();
        if (std::exchange(state.setup, space.setup().manifest.hash) != space.setup().manifest.hash) {
            islands_.ask_to_wake_all(roster_);
        }
        if (std::exchange(state.has_lost_support, false) || roster_.has_lost_supports()) {
            islands_.ask_to_wake_unsupported(world, space);
        }
        roster_.each_lively([&](Entity body) { islands_.ask_to_wake(roster_, body); });
        roster_.disturbed().each(
            [&](std::uint32_t index) { islands_.ask_to_wake(roster_, space[index].body); });
        wake(world, space);
    }

    void ask_to_wake_what_is_touched(World& world) {
        joints_.find_sleepers_to_wake(world, roster_,
                                      [&](Entity body) { islands_.ask_to_wake(roster_, body); });
        for (const Pair& pair : pairs_.with_sleepers()) {
            Touch found;
            pairs_.find_touch(pair, found);
            if (!pair.has_sensor() && found.count != 0) {
                islands_.ask_to_wake(roster_, pair.a->body);
                islands_.ask_to_wake(roster_, pair.b->body);
            }
        }
    }

    /// Only the terrain's outline is solid, so what is inside it would fall through.
    void dig_out(const Space& space) {
        for (std::size_t i = 1; !space.ground().empty() && i < roster_.movers().size(); ++i) {
            std::pair<std::uint32_t, Vec2> first{UINT32_MAX, {}};
            space.each_collider_of(roster_.movers()[i].entity, [&](const Proxy& own) {
                const bool can_be_buried =
                    roster_.movers()[i].is_dynamic && !own.options.sensor && own.entity.index < first.first;
                if (const auto way =
                        can_be_buried ? space.ground().way_out(own.centre(), own.options) : std::nullopt) {
                    first = {own.entity.index, *way};
                }
            });
            if (first.first != UINT32_MAX) {
                roster_.bodies()[i].moved = first.second;
                roster_.bodies()[i].velocity = {};
            }
        }
    }

    void take_passes(World& world, const Space& space) {
        auto& state = world.singleton<PhysicsState>();
        for (const ContactBegan& pass : world.read(state.passes)) {
            if (const Proxy *sensor = space.find(pass.a), *character = space.find(pass.b);
                sensor != nullptr && character != nullptr && sensor->options.sensor) {
                contacts_.add_passing(contact_between(*sensor, *character), pass.point,
                                      pass.a.index < pass.b.index ? pass.normal : -pass.normal);
            }
        }
        world.edit(state.passes).clear();
    }

    void move_bodies(World& world) {
        for (std::size_t i = 1; i < roster_.movers().size(); ++i) {
            const Mover& mover = roster_.movers()[i];
            const SolverBody& solved = roster_.bodies()[i];
            Transform& place = world.get<Transform>(mover.entity);
            // A body turns about its centre of mass.
            const Vec2 from_centre = place.position - mover.centre;
            place.position = mover.centre + solved.moved +
                             (from_centre == Vec2{} ? from_centre : rotate(from_centre, solved.turned));
            place.angle += solved.turned;
            Body& body = world.get<Body>(mover.entity);
            body.velocity = solved.velocity;
            body.spin = solved.spin;
        }
    }

    Roster roster_;
    Joints joints_;
    Pairs pairs_;
    Contacts contacts_;
    Solver solver_;
    Sweeps sweeps_;
    Islands islands_;
};

} // namespace
} // namespace detail

void Physics::step_at(World& world, int tick_rate) const {
    detail::require_in_range("the tick rate", tick_rate, 1, 1'000'000);
    world.cache<detail::Stepper>().step(world, setup_, tick_rate);
}

} // namespace retick
