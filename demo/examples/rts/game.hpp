// The rules of a strategy game: 5,000 units find their paths over a 512 by 512 map, and dig away the walls
// that they are sent to.
#pragma once

#include <retick/core/list.hpp>
#include <retick/core/random.hpp>
#include <retick/core/step.hpp>
#include <retick/navigation/navigation.hpp>

namespace rts {

using retick::Agent, retick::AgentStatus, retick::Entity, retick::Transform, retick::Vec2, retick::World;
using namespace retick::literals;

inline constexpr int map_size = 512;

struct Unit {
    retick::PlayerId owner;
    retick::List<Vec2> orders{}; // The places to go to after this one.
};
struct Tally {
    std::int32_t breaches = 0;
    std::int32_t units_ordered = 0;
};
RETICK_COMPONENT(Unit, owner, orders);
RETICK_COMPONENT(Tally, breaches, units_ordered);

/// Lockstep predicts no entity, so handles are safe in a command.
struct Move {
    retick::Cell by;
    retick::InlineVector<Entity, 2000> units;
};
RETICK_STRUCT(Move, by, units);

inline retick::Navigation make_navigation() {
    retick::NavigationGrid grid{.width = map_size,
                                .costs = std::vector<retick::CellCost>(std::size_t{map_size} * map_size)};
    retick::Random random{7};
    for (retick::CellCost& cost : grid.costs) {
        cost = random.below(10) == 0 ? retick::wall_cost : 1;
    }
    return *retick::Navigation::build(grid);
}

inline World make_world() {
    retick::SchemaBuilder builder;
    retick::register_navigation(builder.singletons<Tally>());
    static_cast<void>(builder.filter<Unit, Agent>());
    World world{builder.build()};
    retick::Random random{8};
    for (int i = 0; i < 5000; ++i) {
        const Vec2 at{random.below(map_size) + 0.5_fx, random.below(map_size) + 0.5_fx};
        world.create(Unit{{static_cast<std::uint8_t>(i % 2)}}, Transform{at},
                     Agent{.radius = 0.4_fx, .speed = 8});
    }
    return world;
}

inline void take_next_order(World& world, Entity entity) {
    Unit& unit = world.get<Unit>(entity);
    world.get<Agent>(entity).goal = world.read(unit.orders).front();
    world.edit(unit.orders).erase(0);
}

inline void step(World& world, const retick::StepContext<retick::None, retick::Navigation>& context) {
    const retick::Navigation& navigation = context.assets();
    Tally& tally = world.singleton<Tally>();
    for (const retick::PlayerId player : context.players()) {
        for (const retick::Command command : context.commands(player)) {
            const Move move = command.as<Move>().value_or(Move{});
            for (const Entity entity : move.units) {
                if (Unit* unit = world.try_get<Unit>(entity); unit != nullptr && unit->owner == player) {
                    world.edit(unit->orders)
                        .push_back(world.get<const Transform>(entity).position + Vec2{move.by.x, move.by.y});
                    ++tally.units_ordered;
                }
            }
        }
    }
    // Only the units that change are asked for mutably, so copies and hashes pass over the rest.
    world.each(world.schema().filter<const Unit, const Agent>(),
               [&](Entity entity, const Unit& unit, const Agent& agent) {
                   const bool has_stopped =
                       agent.status == AgentStatus::arrived || agent.status == AgentStatus::unreachable;
                   if (agent.status == AgentStatus::unreachable &&
                       is_shorter(agent.goal - world.get<const Transform>(entity).position, {2, 0}) &&
                       navigation.cost(world, navigation.cell_at(agent.goal)) == retick::wall_cost) {
                       navigation.set_cost(world, navigation.cell_at(agent.goal), 1);
                       ++tally.breaches;
                   }
                   if ((has_stopped || agent.status == AgentStatus::idle) && !unit.orders.empty()) {
                       take_next_order(world, entity);
                   }
               });
    navigation.step(world, context);
}

} // namespace rts
