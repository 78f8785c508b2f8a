// The arena's systems, and the few rules that several of them share.
#pragma once

#include "arena/arena.hpp"
#include "arena/events.hpp"

#include <retick/core/math.hpp>
#include <retick/core/random.hpp>

namespace arena {

using namespace retick::literals;
using retick::Random;
using retick::World;

using Movers = decltype(Filters::movers);
using Lifetimes = decltype(Filters::expiring);
using Ships = decltype(Filters::ships);
using FlyingShips = decltype(Filters::flying_ships);
using Rocks = decltype(Filters::rocks);
using Bullets = decltype(Filters::bullets);
using Pickups = decltype(Filters::pickups);

inline constexpr int bullet_speed = 11;

// motion.cpp
void move(World& world, const Context& context, Movers movers);
void expire(World& world, const Context& context, Lifetimes expiring);
Vec2 random_point(Random& random, Vec2 field);
Vec2 random_direction(Random& random);

// rocks.cpp
void replenish_rocks(World& world, const Context& context, Rocks rocks, Lifetimes phasing);
/// Also fills the grid, for the systems that follow it.
void collide_rocks(World& world, const Context& context, Rocks solid);
Entity spawn_drifting_rock(World& world, Vec2 field);
void break_rock(World& world, const Context& context, Entity rock);
/// Bounces two bodies, whose masses go by their radii. False if they were already moving apart.
bool bounce(World& world, Entity a, int radius_a, Entity b, int radius_b);

// ships.cpp
void update_roster(World& world, const Context& context, Ships ships);
void pilot_ships(World& world, const Context& context, FlyingShips flying);
void recover_ships(World& world, const Context& context, Ships ships);
void raise_shield(World& world, Entity ship, int ticks);
/// Does nothing if the ship is gone.
void award(World& world, const Context& context, Entity ship, int points, Vec2 at);

// autopilot.cpp
/// Turns a bot's input into what a person would press.
Input autopilot(const World& world, const Context& context, Entity ship, Input bot);

// combat.cpp
void land_bullets(World& world, const Context& context, Bullets bullets, FlyingShips flying);
void crash_ships(World& world, const Context& context, FlyingShips flying);

// pickups.cpp
void scatter_motes(World& world, const Context& context);
void collect_pickups(World& world, const Context& context, Pickups pickups, FlyingShips flying);
void drop_loot(World& world, Vec2 at, int motes);

} // namespace arena
