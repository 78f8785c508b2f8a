// Plays, records and disturbs the sample game, for the tests and the fuzzers.
#pragma once

#include "sample_game.hpp"

#include <retick/snapshot/diff.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/replay.hpp>
#include <retick/snapshot/save.hpp>

#include <fstream>
#include <random>

namespace files {

using Bytes = std::vector<std::byte>;

inline Bytes read_file(const std::filesystem::path& path) {
    Bytes bytes(std::filesystem::file_size(path));
    std::ifstream{path, std::ios::binary}.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    return bytes;
}

/// The sample world after `ticks` more steps.
inline retick::World played(const sample::Game& game, std::int64_t ticks) {
    retick::World world = game.world();
    retick::Simulation simulation = game.simulation();
    while (ticks-- > 0) {
        simulation.step(world, sample::inputs_at(world.tick()));
    }
    return world;
}

/// Records `ticks` steps on from `world`, which ends up after them.
inline void record_steps(retick::ReplayWriter& writer, const sample::Game& game, retick::World& world,
                         int ticks, int tick_rate = 60) {
    retick::Simulation simulation = game.simulation();
    while (ticks-- > 0) {
        const retick::TickInputs inputs = sample::inputs_at(world.tick());
        simulation.step(world, inputs, {.tick_rate = tick_rate});
        writer.record(inputs, world);
    }
}

inline retick::Result<> record_match(const std::filesystem::path& path, int ticks,
                                     const retick::ReplayOptions& options = {}) {
    const sample::Game game;
    auto writer = retick::ReplayWriter::create(path, game.simulation(), options);
    if (!writer) {
        return writer.error();
    }
    retick::World world = game.world();
    writer->start(world);
    record_steps(*writer, game, world, ticks, options.tick_rate);
    return writer->finish();
}

/// One step for each of `player_counts`, in which all join and only the last player spawns and gives a
/// command.
inline retick::World record_crowds(const std::filesystem::path& path, const std::vector<int>& player_counts,
                                   const retick::ReplayOptions& options = {}) {
    const sample::Game game;
    retick::Simulation simulation = game.simulation();
    retick::World world = game.world();
    auto writer = retick::ReplayWriter::create(path, simulation, options);
    writer->start(world);
    for (const int count : player_counts) {
        retick::TickInputs inputs = simulation.first_inputs(count);
        const retick::PlayerId last{static_cast<std::uint8_t>(count - 1)};
        inputs.set_input(last, sample::Input{static_cast<std::int8_t>(count), true});
        inputs.add_command(last, std::array{std::byte{7}});
        simulation.step(world, inputs);
        writer->record(inputs, world);
    }
    retick::detail::require(static_cast<bool>(writer->finish()), "the crowds could not be recorded");
    return world;
}

inline retick::Result<> play_to_end(retick::Result<retick::ReplayPlayer>& player) {
    retick::Result<> result = player ? retick::Result<>{} : player.error();
    while (result && !player->at_end()) {
        result = player->step();
    }
    return result;
}

/// One random change, from few enough that two worlds often stay equal or nearly so.
inline void change_at_random(const sample::Game& game, retick::World& world, std::mt19937& random) {
    using namespace sample;
    std::vector<Entity> alive;
    world.each(game.all, [&](Entity entity) { alive.push_back(entity); });
    const auto action = alive.empty() ? 0 : random() % 9;
    const Entity entity = alive.empty() ? Entity{} : alive[random() % alive.size()];
    const int value = static_cast<int>(random() % 2);
    if (action <= 1) {
        world.create(Place{value, 0});
    } else if (action == 2) {
        world.destroy(entity);
    } else if (action == 3) {
        world.set(entity, Speed{value});
    } else if (action == 4) {
        world.set(entity, Place{value, 0});
    } else if (action == 5) {
        world.remove<Place>(entity);
    } else if (action == 6) {
        value != 0 ? world.set<Asleep>(entity) : world.remove<Asleep>(entity);
    } else if (auto* hero = world.try_get<Hero>(entity); hero != nullptr && !hero->items.empty()) {
        hero->items.pop_back();
    } else {
        world.set(entity, Hero{.brave = value != 0, .items = {Item{}, Item{.weight = value}}});
    }
}

/// Iterates, changes, steps, compares, hashes and saves a world that was loaded from untrusted bytes. Gives
/// whether it behaved as any other world would.
inline bool survives_use(const sample::Game& game, const retick::World& loaded) {
    retick::World world = loaded;
    retick::World reloaded{game.schema};
    std::mt19937 random{5};
    bool is_valid = true;
    for (int round = 0; round < 3; ++round) {
        std::size_t visited = 0;
        world.each(game.moving, [&](sample::Entity entity, const sample::Place&, const sample::Speed&) {
            visited += world.alive(entity) && !world.has<sample::Asleep>(entity) ? 1U : 0U;
        });
        world.each(game.heroes,
                   [&](const sample::Hero& hero) { (void)world.try_get<sample::Place>(hero.rival); });
        is_valid = is_valid && visited == world.count(game.moving) && world.count(game.all) == world.size() &&
                   to_string(diff(world, loaded)).empty() == (hash(world) == hash(loaded));
        for (int i = 0; i < 4; ++i) {
            change_at_random(game, world, random);
        }
    }
    const auto bytes = world_to_bytes(world, {.compress = false});
    is_valid = is_valid && bytes && world_from_bytes(*bytes, reloaded) && hash(reloaded) == hash(world);
    game.simulation().step(world, sample::inputs_at({42}));
    world.clear();
    return is_valid && world.size() == 0;
}

} // namespace files
