// Damage: bullets hit rocks and ships, and ships crash into rocks and bump each other.
#include "arena/systems.hpp"

namespace arena {
namespace {

constexpr int bullet_radius = 4;
constexpr int bullet_damage = 10;
constexpr int crash_damage = 8;
constexpr int points_for_a_rock = 10;
constexpr int points_for_a_ship = 100;
constexpr int wrecked_ticks = 100;

/// True if the victim is destroyed.
bool apply_damage(World& world, const Context& context, Entity victim, int damage, Vec2 at) {
    auto& health = world.get<Health>(victim);
    health.points -= world.has<Shielded>(victim) ? 0 : damage;
    if (health.points > 0) {
        context.emit(Impact{at}, {.key = victim.index});
        return false;
    }
    if (world.has<Rock>(victim)) {
        break_rock(world, context, victim);
        return true;
    }
    auto& ship = world.get<Ship>(victim);
    ship.state_ends = context.tick() + wrecked_ticks;
    ship.spread_ends = context.tick();
    world.add<Wrecked>(victim);
    context.emit(ShipWrecked{world.get<const Position>(victim).at, ship.player}, {.key = ship.player.index});
    drop_loot(world, at, 12);
    return true;
}

/// The grid was filled earlier in this step, so a rock in it may have been broken since.
Entity rock_touching(const World& world, const Context& context, Vec2 at, int radius) {
    Entity found;
    context.scratch().each_touching(at, radius,
                                    [&](Entity rock) { found = world.alive(rock) ? rock : found; });
    return found;
}

Entity ship_touching(const World& world, FlyingShips flying, Vec2 at, int radius, Entity except) {
    const int reach = ship_radius + radius;
    Entity found;
    world.each(flying, [&](Entity ship, const Ship&, const Position& position, const Velocity&) {
        if (ship != except && length_squared(position.at - at) < reach * reach) {
            found = ship;
        }
    });
    return found;
}

} // namespace

void land_bullets(World& world, const Context& context, Bullets bullets, FlyingShips flying) {
    world.each(bullets, [&](Entity entity, const Bullet& bullet, const Position& position) {
        const Entity ship = ship_touching(world, flying, position.at, bullet_radius, bullet.shooter);
        const Entity victim = ship ? ship : rock_touching(world, context, position.at, bullet_radius);
        if (!victim) {
            return;
        }
        if (apply_damage(world, context, victim, bullet_damage, position.at)) {
            award(world, context, bullet.shooter, ship ? points_for_a_ship : points_for_a_rock, position.at);
        }
        world.destroy(entity);
    });
}

void crash_ships(World& world, const Context& context, FlyingShips flying) {
    world.each(flying, [&](Entity ship, const Ship&, const Position& position, const Velocity&) {
        const Entity rock = rock_touching(world, context, position.at, ship_radius);
        if (rock && bounce(world, ship, ship_radius, rock, world.get<const Rock>(rock).radius)) {
            apply_damage(world, context, rock, crash_damage, position.at);
            apply_damage(world, context, ship, crash_damage, position.at);
        }
        const Entity other = ship_touching(world, flying, position.at, ship_radius, ship);
        if (other && bounce(world, ship, ship_radius, other, ship_radius)) {
            context.emit(Impact{position.at}, {.key = ship.index});
        }
    });
}

} // namespace arena
