// A small game whose world depends on every status, input and command, so that any slip in a session shows.
#pragma once

#include <retick/net/game.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace test_game {

using namespace retick;

struct Input {
    std::uint8_t move = 0;
    bool fire = false;

    friend bool operator==(const Input&, const Input&) = default;
};
RETICK_STRUCT(Input, move, fire);

struct LargeInput {
    std::array<std::uint64_t, max_input_size / 8> noise{};
};
RETICK_STRUCT(LargeInput, noise);

/// A stick that never rests.
struct AnalogInput {
    std::int16_t x = 0;
    std::int16_t y = 0;
};
RETICK_STRUCT(AnalogInput, x, y);

struct Pawn {
    PlayerId player;
    std::uint32_t x = 0;
};
struct Bullet {
    PlayerId owner;
    std::uint32_t x = 0;
    std::uint8_t life = 0;
};
struct Health {
    std::int32_t points = 0;
};
struct Rock {
    std::uint64_t x = 0;
    std::uint64_t y = 0;
};
/// Folds in all that the step has ever been given.
struct Tally {
    std::uint64_t digest = 0;
};
RETICK_COMPONENT(Pawn, player, x);
RETICK_COMPONENT(Bullet, owner, x, life);
RETICK_COMPONENT(Health, points);
RETICK_COMPONENT(Rock, x, y);
RETICK_COMPONENT(Tally, digest);

struct Shot {
    PlayerId player;
    std::uint32_t x = 0;

    friend auto operator<=>(const Shot&, const Shot&) = default;
};
RETICK_STRUCT(Shot, player, x);

struct Rules {
    int change_every = 6; ///< Each player's input changes once in so many ticks. 0 is never.
    bool large_inputs = false;
    int rocks = 0; ///< Entities with incompressible values, which only add weight.
    Tick start;
    int moving_rocks = 0; ///< So many of the rocks change on every tick.
    bool analog_inputs = false;
    /// From this tick on, one step in eight finishes the match. Which one depends on every input.
    std::optional<Tick> finish_from{};
    bool has_fleet = false; ///< Shots also launch the ships of `fleet.hpp`.
    PoolLayout pools = PoolLayout::packed;
    /// The game's cull function wrecks the world, and its step goes wrong on some predicted ticks.
    bool culls = false;
    bool asks_if_predicted = false;
};

/// Entity 0 of every world, with 90 points of Health.
inline constexpr Entity statue{0, 1};

[[nodiscard]] Input input_of(const Rules& rules, PlayerId player, Tick tick);
/// That, or the large or the analog input, as the rules say.
[[nodiscard]] std::vector<std::byte> input_bytes_of(const Rules& rules, PlayerId player, Tick tick);

[[nodiscard]] World make_world(const Rules& rules);
/// The step of `corrupt_on` also takes 10 points from the statue.
[[nodiscard]] Simulation make_simulation(const Rules& rules, std::optional<Tick> corrupt_on = {});
[[nodiscard]] Game make_game(const Rules& rules, std::optional<Tick> corrupt_on = {});

} // namespace test_game
