// Things to fly into: motes, worth a point each, and the rarer power-ups.
#include "arena/systems.hpp"

namespace arena {
namespace {

constexpr int magnet_reach = 90;
constexpr int pickup_reach = ship_radius + 10;
constexpr int spread_ticks = 480;
constexpr int shield_ticks = 300;

void spawn_pickup(World& world, Pickup::Kind kind, Vec2 at, Fixed speed, int ticks) {
    const Vec2 velocity = random_direction(world.singleton<Random>()) * speed;
    world.create(Pickup{kind}, Position{at}, Velocity{velocity},
                 Lifetime{world.tick(), world.tick() + ticks});
}

void apply(World& world, const Context& context, Pickup::Kind kind, Entity ship, Vec2 at) {
    switch (kind) {
    case Pickup::Kind::mote:
        break;
    case Pickup::Kind::spread:
        world.get<Ship>(ship).spread_ends = context.tick() + spread_ticks;
        break;
    case Pickup::Kind::shield:
        raise_shield(world, ship, shield_ticks);
        break;
    case Pickup::Kind::repair:
        world.get<Health>(ship).points = full_health;
        break;
    }
    award(world, context, ship, kind == Pickup::Kind::mote ? 1 : 25, at);
}

} // namespace

void scatter_motes(World& world, const Context& context) {
    const Vec2 at = random_point(world.singleton<Random>(), context.assets().field());
    spawn_pickup(world, Pickup::Kind::mote, at, 0.2_fx, 90);
}

void drop_loot(World& world, Vec2 at, int motes) {
    for (int i = 0; i < motes; ++i) {
        spawn_pickup(world, Pickup::Kind::mote, at, world.singleton<Random>().fraction(), 150);
    }
    constexpr Pickup::Kind power_ups[] = {Pickup::Kind::spread, Pickup::Kind::shield, Pickup::Kind::repair};
    if (const auto roll = world.singleton<Random>().below(std::size_t{30}); roll < std::size(power_ups)) {
        spawn_pickup(world, power_ups[roll], at, 0.3_fx, 600);
    }
}

void collect_pickups(World& world, const Context& context, Pickups pickups, FlyingShips flying) {
    world.each(flying, [&](Entity ship, const Ship&, const Position& ship_position, const Velocity&) {
        world.each(pickups, [&](Entity entity, const Pickup& pickup, const Position& position) {
            const Vec2 to_ship = ship_position.at - position.at;
            if (abs(to_ship.x) > magnet_reach || length_squared(to_ship) > magnet_reach * magnet_reach) {
                return;
            }
            world.get<Velocity>(entity).per_tick = to_ship * 0.08_fx;
            if (length_squared(to_ship) < pickup_reach * pickup_reach) {
                apply(world, context, pickup.kind, ship, position.at);
                world.destroy(entity);
            }
        });
    });
}

} // namespace arena
