// The schema, the order of the systems and the starting world.
#include "arena/arena.hpp"

#include "arena/systems.hpp"

namespace arena {
namespace {

using retick::with;
using retick::without;

/// Room for ships, bullets, pickups and the pieces of broken rocks.
constexpr std::uint32_t spare_entities = 2048;

/// 16 by 9, and at least one screen. Each rock gets about 100 by 100 pixels.
Vec2 field_for(int entities) {
    const Fixed unit = max(floor(sqrt(Fixed{entities * 70})), 100);
    return {16 * unit, 9 * unit};
}

Filters declare(retick::SchemaBuilder& builder) {
    builder.components<Position, Velocity, Health, Lifetime, Ship, Rock, Bullet, Pickup>();
    builder.components<Thrusting, Shielded, Wrecked, Phasing>();
    builder.singletons<Random, HighScore>();
    return {
        // Nearly everything moves, so this loop is worth a group: it runs over plain arrays.
        .movers = builder.group<Position, Velocity>(without<Wrecked>),
        .expiring = builder.filter<const Lifetime>(),
        .ships = builder.filter<Ship>(),
        .flying_ships = builder.filter<Ship, const Position, Velocity>(without<Wrecked>),
        .rocks = builder.filter<const Rock, const Position>(),
        .solid_rocks = builder.filter<const Rock, const Position>(without<Phasing>),
        .phasing_rocks = builder.filter<const Lifetime>(with<Phasing>),
        .bullets = builder.filter<const Bullet, const Position>(),
        .pickups = builder.filter<const Pickup, const Position>(),
    };
}

retick::Systems<Context> make_systems(const Filters& filters) {
    retick::Systems<Context> systems;
    systems.add("update_roster", update_roster, filters.ships);
    systems.add("expire", expire, filters.expiring);
    systems.add("replenish_rocks", replenish_rocks, filters.rocks, filters.phasing_rocks);
    systems.add("scatter_motes", scatter_motes);
    systems.add("move", move, filters.movers);
    systems.add("collide_rocks", collide_rocks, filters.solid_rocks);
    systems.add("pilot_ships", pilot_ships, filters.flying_ships);
    systems.add("land_bullets", land_bullets, filters.bullets, filters.flying_ships);
    systems.add("crash_ships", crash_ships, filters.flying_ships);
    systems.add("collect_pickups", collect_pickups, filters.pickups, filters.flying_ships);
    systems.add("recover_ships", recover_ships, filters.ships);
    return systems;
}

} // namespace

Arena::Arena(const Settings& settings) : Arena(settings, retick::SchemaBuilder{}) {}

Arena::Arena(const Settings& settings, retick::SchemaBuilder builder)
    : settings_(settings), field_(field_for(settings.entities)), filters_(declare(builder)),
      schema_(
          builder.build({.max_entities = static_cast<std::uint32_t>(settings.entities) + spare_entities})),
      systems_(make_systems(filters_)) {}

World Arena::make_world() const {
    World world{schema_};
    world.singleton<Random>() = Random{settings_.seed};
    for (int i = 0; i < settings_.entities; ++i) {
        spawn_drifting_rock(world, field_);
    }
    return world;
}

void step(World& world, const Context& context) {
    context.assets().systems().run(world, context);
}

} // namespace arena
