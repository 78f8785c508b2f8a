// All the state of the arena game. Distances are in pixels at normal zoom, and times in ticks.
#pragma once

#include <retick/core/component.hpp>
#include <retick/core/entity.hpp>
#include <retick/core/player.hpp>
#include <retick/core/tick.hpp>
#include <retick/core/vec.hpp>

#include <cstdint>

namespace arena {

using retick::Entity;
using retick::Fixed;
using retick::PlayerId;
using retick::Tick;
using retick::Vec2;

inline constexpr int ship_radius = 14;
inline constexpr int full_health = 100;

struct Position {
    Vec2 at;
};
RETICK_COMPONENT(Position, at);

struct Velocity {
    Vec2 per_tick;
};
RETICK_COMPONENT(Velocity, per_tick);

struct Health {
    std::int32_t points = 0;
};
RETICK_COMPONENT(Health, points);

/// Two ticks rather than a countdown: a component that is only read costs nothing to save and to hash again.
struct Lifetime {
    Tick born;
    Tick ends;
};
RETICK_COMPONENT(Lifetime, born, ends);

struct Ship {
    PlayerId player;
    Fixed heading;
    std::int32_t score = 0;
    Tick reloaded;    ///< When it can fire again.
    Tick spread_ends; ///< Until then it fires three bullets at once.
    Tick state_ends;  ///< When it stops being Shielded or Wrecked.
};
RETICK_COMPONENT(Ship, player, heading, score, reloaded, spread_ends, state_ends);

/// One of the drifting targets.
struct Rock {
    std::uint8_t radius = 0;
};
RETICK_COMPONENT(Rock, radius);

struct Bullet {
    Entity shooter; ///< Its ship may be gone by the time that it hits.
    PlayerId player;
};
RETICK_COMPONENT(Bullet, shooter, player);

struct Pickup {
    enum class Kind : std::uint8_t { mote, spread, shield, repair };
    Kind kind = Kind::mote;
};
RETICK_COMPONENT(Pickup, kind);

/// A ship whose engine burns.
struct Thrusting {};
RETICK_COMPONENT(Thrusting);

/// A ship that takes no damage.
struct Shielded {};
RETICK_COMPONENT(Shielded);

/// A ship that waits to come back.
struct Wrecked {};
RETICK_COMPONENT(Wrecked);

/// A rock that is still fading in, and touches nothing.
struct Phasing {};
RETICK_COMPONENT(Phasing);

/// A singleton: the best score of the match so far.
struct HighScore {
    PlayerId player;
    std::int32_t score = 0;
};
RETICK_COMPONENT(HighScore, player, score);

} // namespace arena
