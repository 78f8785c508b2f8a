// The order of one step, and each agent's status.
#include "agents/crowd.hpp"
#include "agents/fields.hpp"
#include "agents/routes.hpp"
#include "grid/walls.hpp"

#include <retick/core/change_watcher.hpp>
#include <retick/core/culling.hpp>
#include <retick/core/fixed_text.hpp>
#include <retick/physics/character.hpp>

namespace retick {
namespace detail {
namespace {

/// A world's own. It keeps only spare memory between steps.
class AgentStepper {
public:
    void step(World& world, Map& map, int tick_rate) {
        tick_rate_ = tick_rate;
        const Schema& schema = world.schema();
        world.each(schema.filter<const Route>(without<Agent>),
                   [&](Entity entity, const Route& /*route*/) { world.remove<Route>(entity); });
        std::as_const(world).each(schema.filter<const Agent>(without<Transform>),
                                  [](Entity entity, const Agent& /*agent*/) {
                                      fail(to_string(entity) + " has an Agent, so it needs a Transform");
                                  });
        const auto agents = schema.filter<const Agent, const Transform>(without<Culled>);
        all_.resize(std::max<std::size_t>(all_.size(), world.count(agents)));
        arrivals_.assign(std::bit_ceil(world.count(agents) + std::size_t{256}), 0);
        on_paths_.clear();
        on_fields_.clear();
        std::size_t count = 0;
        std::as_const(world).each(agents, [&](Entity entity, const Agent& agent, const Transform& place) {
            Walker& walker = all_[count++];
            walker.entity = entity;
            walker.agent = agent;
            walker.has_turn = (world.tick().value + entity.index) % 4 == 0;
            measure(map, walker, place.position);
            take_goal(world, map, walker);
            arrivals_of(walker) += walker.has_stopped() ? 1U : 0U;
        });
        const std::span walkers = std::span{all_}.first(count);
        routes_.guide(world, map, on_paths_, tick_rate);
        fields_.guide(map, on_fields_);

        for (Walker& walker : walkers) {
            walker.arrivals = arrivals_of(walker);
            choose_move(walker);
        }
        crowd_.steer(walkers, world.scheduler(), tick_rate);
        write_briefly<Transform>(world, [&] {
            for (Walker& walker : walkers) {
                update_status(walker);
                write_back(world, map.setup(), walker);
            }
        });
    }

private:
    void measure(Map& map, Walker& walker, Vec2 position) const {
        const NavigationSetup& setup = map.setup();
        const Agent& agent = walker.agent;
        walker.radius = setup.to_length(agent.radius);
        if (walker.radius < one_cell / 64 || walker.radius > largest_agent * one_cell / 2 ||
            agent.speed < 0) {
            fail("the Agent of " + to_string(walker.entity) + " has a radius of " + to_string(agent.radius) +
                 " and a speed of " + to_string(agent.speed) +
                 ". The radius must be from 1/64 of a cell to 8 cells, and the speed not negative");
        }
        walker.layer = &map.layer(size_for(walker.radius));
        walker.wall_radius = walker.layer->fitted(walker.radius);
        walker.pace = std::min(setup.to_length(agent.speed) / tick_rate_, 64 * walker.wall_radius);
        walker.reach = std::clamp<std::int64_t>(setup.to_length(agent.reach), 0, max_grid_side * one_cell);
        walker.placed = setup.to_spot(position);
        walker.at = walker.placed;
        walker.node = walker.layer->node_at(walker.placed);
        walker.is_free = true;
        walker.is_in_the_open =
            walker.layer->cells().open().is_clear(walker.placed, walker.wall_radius + walker.pace);
        if (!walker.is_in_the_open || !walker.layer->open().test(walker.node)) {
            get_clear_of_walls(map, walker);
        }
        const Spot moved = walker.at - Spot{agent.memory.last[0], agent.memory.last[1]};
        walker.last_move = moved.is_within(2 * walker.pace) ? moved : Spot{};
        walker.patience =
            std::min<std::int64_t>(3 * walker.radius / std::max<std::int64_t>(walker.pace, 1), 30'000);
        walker.is_slow = agent.memory.slow_ticks > walker.patience + tick_rate_ / 4;
        walker.has_way = walker.touches_arrived = walker.is_near_arrived = false;
        walker.goal = walker.end = walker.at;
    }

    static void get_clear_of_walls(const Map& map, Walker& walker) {
        // The rounding of a position must not count as an overlap.
        const std::optional<Spot> outside =
            pushed_out(walker.layer->cells().open(), walker.placed, walker.wall_radius - wall_slack / 64);
        const std::optional<Cell> node = map.start_for(*walker.layer, outside.value_or(walker.placed));
        walker.is_free = node.has_value();
        walker.node = node.value_or(Cell{});
        walker.at = outside ? *outside : node ? walker.layer->centre_of(*node) : walker.placed;
    }

    void take_goal(const World& world, const Map& map, Walker& walker) {
        Agent& agent = walker.agent;
        if (agent.target) {
            const Transform* const place = world.try_get<Transform>(agent.target);
            agent.goal = place != nullptr ? place->position : Agent::nowhere;
            agent.target = place != nullptr ? agent.target : Entity{};
            // It cannot get nearer to another agent than touching.
            if (const Agent* const other = world.try_get<Agent>(agent.target)) {
                walker.reach =
                    std::max(walker.reach,
                             walker.radius + std::clamp<std::int64_t>(map.setup().to_length(other->radius), 0,
                                                                      largest_agent * one_cell));
            }
        }
        const auto goal =
            static_cast<std::uint32_t>(stirred(stirred(0, agent.goal.x.raw()), agent.goal.y.raw()));
        const bool is_new = std::exchange(agent.memory.goal, goal) != goal;
        if (agent.goal == Agent::nowhere) {
            agent.status = AgentStatus::idle;
            return;
        }
        agent.status = agent.status == AgentStatus::idle || (is_new && walker.has_stopped())
                           ? AgentStatus::moving
                           : agent.status;
        walker.goal = map.setup().to_spot(agent.goal);
        if (walker.is_free) {
            (agent.guidance == Guidance::field ? on_fields_ : on_paths_).push_back(&walker);
        }
    }

    /// Of its goal, or of the building that this lies in, with no wall between.
    static bool is_in_reach(const Walker& walker, Spot at, std::int64_t slack) {
        if (walker.reach == 0 || !(walker.goal - at).is_within(walker.reach + slack + 16 * one_cell)) {
            return false;
        }
        const BitGrid& open = walker.layer->cells().open();
        const Spot surface = surface_of(open, walker.goal, at);
        return (surface - at).is_within(walker.reach + slack) && open.is_clear(at, surface, 0);
    }

    /// By the hashes of their goals. A goal that shares its slot only gets a looser crowd.
    std::uint32_t& arrivals_of(const Walker& walker) {
        return arrivals_[walker.agent.memory.goal & (arrivals_.size() - 1)];
    }

    void choose_move(Walker& walker) const {
        walker.wanted = {};
        Agent::Memory& memory = walker.agent.memory;
        const Spot way = walker.aim - walker.at;
        if (walker.has_way && !walker.has_stopped() && walker.pace != 0 && way != Spot{} &&
            !is_in_reach(walker, walker.at, 0)) {
            const std::int64_t distance = way.length();
            const Spot heading = way.direction(distance);
            walker.wanted = distance <= walker.pace ? way : heading.times(walker.pace);
            memory.progress = static_cast<std::int32_t>(
                std::max(memory.progress + heading.part_of(walker.last_move), -walker.radius));
        }
        if (walker.wanted == Spot{} || memory.progress >= walker.radius) {
            memory.progress = 0;
            memory.slow_ticks = 0;
        } else {
            memory.slow_ticks = static_cast<std::uint16_t>(std::min(memory.slow_ticks + 1, 65'533));
        }
        // It takes a second to grow, and two to go.
        const std::int64_t change = std::max<std::int64_t>(full_squeeze / tick_rate_, 2);
        memory.squeeze = static_cast<std::uint16_t>(std::clamp<std::int64_t>(
            memory.squeeze + (walker.is_slow ? change : -change / 2), 0, full_squeeze));
    }

    void update_status(Walker& walker) const {
        AgentStatus& status = walker.agent.status;
        if (status == AgentStatus::idle) {
            return;
        }
        // One that has stopped stays so through a push, so that it does not jostle back.
        const Spot at = walker.at + walker.move;
        const bool is_in_range = is_in_reach(walker, at, walker.has_stopped() ? wall_slack : 0);
        const std::int64_t slack = walker.has_stopped() ? 3 * walker.radius
                                   : walker.is_jostled  ? walker.radius
                                                        : wall_slack;
        if (walker.has_way &&
            (is_in_range || has_joined_others(walker) ||
             (walker.end - at).is_within(walker.reach == 0 ? slack : std::min(slack, walker.radius)))) {
            const bool is_reached =
                is_in_range ||
                is_goal_reached(*walker.layer, walker.layer->node_at(walker.end), walker.goal) ||
                is_in_reach(walker, walker.end, 0);
            status = is_reached ? AgentStatus::arrived : AgentStatus::unreachable;
        } else if (!walker.is_free ||
                   walker.agent.memory.slow_ticks > walker.patience + std::int64_t{2} * tick_rate_) {
            status = AgentStatus::stuck;
        } else {
            status = walker.has_way ? AgentStatus::moving : AgentStatus::waiting;
        }
    }

    [[nodiscard]] bool has_joined_others(const Walker& walker) const {
        if (walker.has_room_in_reach() || walker.has_stopped()) {
            return !walker.has_room_in_reach() && walker.is_near_arrived;
        }
        return walker.touches_arrived && (walker.is_in_huddle() || walker.agent.memory.slow_ticks >
                                                                       walker.patience + 3 * tick_rate_ / 2);
    }

    void write_back(World& world, const NavigationSetup& setup, Walker& walker) const {
        Agent& agent = walker.agent;
        const Vec2 move = setup.to_move(walker.move);
        agent.velocity = move * tick_rate_;
        agent.memory.last = {static_cast<std::int32_t>(walker.at.x), static_cast<std::int32_t>(walker.at.y)};
        const Body* const body = world.try_get<const Body>(walker.entity);
        const bool has_body = body != nullptr && body->type != BodyType::fixed;
        if (has_body && body->velocity != agent.velocity) {
            world.get<Body>(walker.entity).velocity = agent.velocity;
        }
        if (walker.at != walker.placed) {
            world.get<Transform>(walker.entity).position = setup.to_point(walker.at);
        }
        const Character* const character = world.try_get<const Character>(walker.entity);
        if (character != nullptr && !character->is_in_crowd) {
            world.get<Character>(walker.entity).is_in_crowd = true;
        }
        if (walker.move != Spot{} && !has_body && character == nullptr) {
            world.get<Transform>(walker.entity).position += move;
        }
        if (walker.move != Spot{} || agent != world.get<const Agent>(walker.entity)) {
            world.get<Agent>(walker.entity) = agent;
        }
    }

    int tick_rate_ = 0;
    std::vector<Walker> all_;
    std::vector<Walker*> on_paths_, on_fields_;
    std::vector<std::uint32_t> arrivals_;
    Routes routes_;
    Fields fields_;
    Crowd crowd_;
};

} // namespace
} // namespace detail

void register_navigation(SchemaBuilder& builder) {
    builder.components<Body, Character>().singletons<detail::NavigationState>();
    static_cast<void>(builder.filter<Agent, Transform>(without<Culled>));
    static_cast<void>(builder.filter<Agent>(without<Transform>));
    static_cast<void>(builder.filter<detail::Route>(without<Agent>));
}

void Navigation::step_at(World& world, int tick_rate) const {
    detail::require_in_range("the tick rate", tick_rate, 1, 10'000);
    const detail::Map::Use map{world, setup()};
    world.cache<detail::AgentStepper>().step(world, *map, tick_rate);
}

} // namespace retick
