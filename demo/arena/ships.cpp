// The players' ships: arriving, flying, firing, scoring and coming back.
#include "arena/bots.hpp"
#include "arena/systems.hpp"

namespace arena {
namespace {

constexpr Fixed turn_rate = 0.085_fx;
constexpr Fixed acceleration = 0.17_fx;
constexpr Fixed drag = 0.97_fx;
constexpr int reload_ticks = 9;
constexpr int bullet_ticks = 48;
constexpr int launch_shield_ticks = 150;
/// A parked ship is a wreck that comes back on this tick.
constexpr Tick never{std::int64_t{1} << 62U};

/// Ships start on a ring about the centre, so that they meet however large the field is.
void launch(World& world, const Context& context, Entity entity) {
    auto& ship = world.get<Ship>(entity);
    const Fixed angle = 2 * retick::pi * ship.player.index / context.player_count();
    ship.heading = angle;
    world.set(entity, Position{context.assets().field() / 2 - rotate(Vec2{360, 0}, angle)});
    world.set(entity, Velocity{});
    world.set(entity, Health{full_health});
    raise_shield(world, entity, launch_shield_ticks);
}

void fire(World& world, Entity entity, Ship& ship, Vec2 at, Vec2 velocity) {
    const Tick now = world.tick();
    const int side_shots = now < ship.spread_ends ? 1 : 0;
    for (int shot = -side_shots; shot <= side_shots; ++shot) {
        const Vec2 direction = rotate(Vec2{1, 0}, ship.heading + shot * 0.17_fx);
        world.create(Bullet{entity, ship.player}, Position{at + direction * ship_radius},
                     Velocity{direction * bullet_speed + velocity / 2}, Lifetime{now, now + bullet_ticks});
    }
    ship.reloaded = now + reload_ticks;
}

void park(World& world, Entity entity) {
    world.get<Ship>(entity).state_ends = never;
    world.remove<Thrusting>(entity);
    world.remove<Shielded>(entity);
    world.set<Wrecked>(entity);
}

} // namespace

void update_roster(World& world, const Context& context, Ships ships) {
    const Settings& settings = context.assets().settings();
    const retick::PlayerSet piloted = context.players() | bot_slots(settings, context.player_count());
    retick::PlayerSet with_ships;
    world.each(ships, [&](Entity entity, Ship& ship) {
        with_ships.insert(ship.player);
        for (const retick::Command command : context.host_commands()) {
            const std::optional<NewPilot> pilot = command.as<NewPilot>();
            ship.score = pilot && pilot->player == ship.player ? 0 : ship.score;
        }
        const bool is_parked = ship.state_ends == never;
        if (piloted.contains(ship.player) && is_parked) {
            ship.state_ends = context.tick();
        } else if (!piloted.contains(ship.player) && !is_parked) {
            context.emit(ShipWrecked{world.get<const Position>(entity).at, ship.player},
                         {.key = ship.player.index});
            settings.keeps_scores ? park(world, entity) : void(world.destroy(entity));
        }
    });
    for (const PlayerId player : settings.keeps_scores ? piloted - with_ships : context.joined()) {
        if (const Entity ship = world.create(Ship{.player = player}, Position{}, Velocity{}, Health{})) {
            launch(world, context, ship);
        }
    }
}

void pilot_ships(World& world, const Context& context, FlyingShips flying) {
    world.each(flying, [&](Entity entity, Ship& ship, const Position& position, Velocity& velocity) {
        Input input = context.players().contains(ship.player)
                          ? context.input(ship.player)
                          : bot_input(context.assets().settings().seed, ship.player, context.tick());
        if (input.autopilot) {
            input = autopilot(world, context, entity, input);
        }
        // An input comes from another machine, so its numbers can be anything.
        const int turn = std::clamp<int>(input.turn, -full_turn, full_turn);
        ship.heading = (ship.heading + turn_rate * turn / full_turn) % (2 * retick::pi);
        velocity.per_tick *= drag;
        if (input.thrust) {
            velocity.per_tick += rotate(Vec2{acceleration, 0}, ship.heading);
            world.set<Thrusting>(entity);
        } else {
            world.remove<Thrusting>(entity);
        }
        if (input.fire && context.tick() >= ship.reloaded) {
            fire(world, entity, ship, position.at, velocity.per_tick);
        }
    });
}

void recover_ships(World& world, const Context& context, Ships ships) {
    world.each(ships, [&](Entity entity, const Ship& ship) {
        if (context.tick() < ship.state_ends) {
            return;
        }
        world.remove<Shielded>(entity);
        if (world.remove<Wrecked>(entity)) {
            launch(world, context, entity);
        }
    });
}

void raise_shield(World& world, Entity ship, int ticks) {
    world.get<Ship>(ship).state_ends = world.tick() + ticks;
    world.set<Shielded>(ship);
}

void award(World& world, const Context& context, Entity ship, int points, Vec2 at) {
    if (!world.alive(ship)) {
        return;
    }
    auto& scorer = world.get<Ship>(ship);
    scorer.score += points;
    context.emit(Scored{at, scorer.player, points}, {.key = scorer.player.index});
    if (auto& best = world.singleton<HighScore>(); scorer.score > best.score) {
        best = {scorer.player, scorer.score};
    }
}

} // namespace arena
