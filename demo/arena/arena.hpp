// The arena: ships shoot rocks and each other, and collect what is left. This is the whole simulation, and
// it knows nothing of networks or windows.
#pragma once

#include "arena/components.hpp"
#include "arena/grid.hpp"
#include "arena/input.hpp"

#include <retick/core/step.hpp>
#include <retick/core/systems.hpp>
#include <retick/core/world.hpp>

namespace arena {

inline constexpr int max_entities = 1'000'000;

/// What the host chooses. It is sent to clients and kept in recordings.
struct Settings {
    std::uint64_t seed = 1;
    std::int32_t entities = 120; ///< Rocks, from 0 to `max_entities`. The field grows to hold them.
    /// A player who leaves keeps its score, in a ship that is parked. In the files of "arena 1" this is
    /// false.
    bool keeps_scores = true;
    std::uint8_t bots = 0; ///< Bots fly the ships of this many of the last slots, while those are empty.
};
RETICK_STRUCT(Settings, seed, entities, keeps_scores, bots);

/// A host command: someone else takes the slot, and does not inherit its score.
struct NewPilot {
    PlayerId player;
};
RETICK_STRUCT(NewPilot, player);

/// Handles for the loops of the game and of the window. They are valid in every copy of the world.
struct Filters {
    retick::Group<Position, Velocity> movers;
    retick::Filter<const Lifetime> expiring;
    retick::Filter<Ship> ships;
    retick::Filter<Ship, const Position, Velocity> flying_ships;
    retick::Filter<const Rock, const Position> rocks;
    retick::Filter<const Rock, const Position> solid_rocks;
    retick::Filter<const Lifetime> phasing_rocks;
    retick::Filter<const Bullet, const Position> bullets;
    retick::Filter<const Pickup, const Position> pickups;
};

class Arena;
using Context = retick::StepContext<Input, Arena, Grid>;

/// The step function. `retick::Simulation{step, arena}` is all that a session needs.
void step(retick::World& world, const Context& context);

/// The game's assets: what follows from the settings and never changes.
class Arena {
public:
    explicit Arena(const Settings& settings);

    /// The world at tick 0. Ships appear when their players join.
    [[nodiscard]] retick::World make_world() const;

    [[nodiscard]] const Settings& settings() const { return settings_; }
    /// The corner opposite the origin.
    [[nodiscard]] Vec2 field() const { return field_; }
    [[nodiscard]] const Filters& filters() const { return filters_; }
    [[nodiscard]] const retick::Schema& schema() const { return schema_; }
    [[nodiscard]] const retick::Systems<Context>& systems() const { return systems_; }

private:
    Arena(const Settings& settings, retick::SchemaBuilder builder);

    Settings settings_;
    Vec2 field_;
    Filters filters_;
    retick::Schema schema_;
    retick::Systems<Context> systems_;
};

} // namespace arena
