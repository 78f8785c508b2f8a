// What the tests of files share.
#pragma once

#include "sample_game.hpp"

#include <retick/snapshot/diff.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/replay.hpp>
#include <retick/snapshot/save.hpp>

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <random>

namespace files {

using Bytes = std::vector<std::byte>;

template <class T>
testing::AssertionResult succeeds(const retick::Result<T>& result) {
    return result ? testing::AssertionSuccess() : testing::AssertionFailure() << result.error().message;
}

template <class T>
testing::AssertionResult fails(const retick::Result<T>& result, retick::ErrorCode code,
                               std::string_view words) {
    if (result) {
        return testing::AssertionFailure() << "it succeeded";
    }
    const retick::Error& error = result.error();
    return testing::AssertionResult{error.code == code && error.message.find(words) != std::string::npos}
           << "code " << static_cast<int>(error.code) << ": " << error.message;
}

/// A new folder, removed with all that it holds.
class Folder {
public:
    Folder() { std::filesystem::create_directory(path_); }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() { std::filesystem::remove_all(path_); }

    std::filesystem::path operator/(const char* name) const { return path_ / name; }

    [[nodiscard]] std::vector<std::string> names() const {
        std::vector<std::string> found;
        for (const auto& entry : std::filesystem::directory_iterator{path_}) {
            found.push_back(entry.path().filename().string());
        }
        std::sort(found.begin(), found.end());
        return found;
    }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / ("retick-test-" + std::to_string(std::random_device{}()));
};

inline Bytes read_file(const std::filesystem::path& path) {
    Bytes bytes(std::filesystem::file_size(path));
    std::ifstream{path, std::ios::binary}.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    return bytes;
}

inline void write_file(const std::filesystem::path& path, const Bytes& bytes) {
    std::ofstream{path, std::ios::binary}.write(reinterpret_cast<const char*>(bytes.data()),
                                                std::ssize(bytes));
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
                         int ticks) {
    retick::Simulation simulation = game.simulation();
    while (ticks-- > 0) {
        const retick::TickInputs inputs = sample::inputs_at(world.tick());
        simulation.step(world, inputs);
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
    record_steps(*writer, game, world, ticks);
    return writer->finish();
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

} // namespace files
