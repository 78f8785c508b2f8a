// The part of the test game that uses lists, the hierarchy, stable ids and keyed events.
#pragma once

#include <retick/core/list.hpp>
#include <retick/core/stable_id.hpp>
#include <retick/core/tick_inputs.hpp>

#include <cstdint>
#include <vector>

namespace test_game {

using namespace retick;

struct Ship {
    std::uint32_t x = 0;
    std::uint8_t life = 0;
    List<std::uint32_t> trail{};
};
RETICK_COMPONENT(Ship, x, life, trail);

/// What has happened to the fleet, so that a test can tell what a match has exercised.
struct Logbook {
    List<StableId> newest_ships{}; ///< Some of them may have sunk.
    List<std::uint8_t> last_large_command{};
    std::uint32_t trails_cut = 0;
    std::uint32_t convoys_sunk = 0;
    std::uint32_t orders_obeyed = 0;
    std::uint32_t orders_for_no_ship = 0;
};
RETICK_COMPONENT(Logbook, newest_ships, last_large_command, trails_cut, convoys_sunk, orders_obeyed,
                 orders_for_no_ship);

/// A command that makes one ship the child of another.
struct Follow {
    StableId ship;
    StableId leader;
};
RETICK_STRUCT(Follow, ship, leader);

/// An event, whose key is the ship's id.
struct Sunk {
    StableId ship;
    std::uint32_t x = 0;
};
RETICK_STRUCT(Sunk, ship, x);

class Fleet {
public:
    static constexpr std::uint32_t max_ships = 100;

    /// Registers the fleet's types.
    explicit Fleet(SchemaBuilder& builder);

    /// Makes a ship as a child of `pawn`, unless the fleet is full.
    void launch(World& world, Entity pawn, PlayerId owner, std::uint32_t x) const;
    /// Carries out each `Follow`, and copies each large command into the logbook.
    static void obey(World& world, Commands commands);
    /// Moves each ship by its parent's position, and sinks the old ones.
    [[nodiscard]] std::vector<Sunk> sail(World& world) const;

private:
    Filter<Ship, StableId> ships_;
};

} // namespace test_game
