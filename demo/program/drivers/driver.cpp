// The setup of the arena that all drivers share.
#include "program/drivers/driver.hpp"

#include <retick/snapshot/file.hpp>

namespace demo {

retick::Simulation make_simulation(const arena::Arena& arena, std::optional<std::int64_t> corrupt_at) {
    const auto step = [corrupt_at](retick::World& world, const arena::Context& context) {
        arena::step(world, context);
        if (context.tick().value + 1 == corrupt_at) {
            corrupt(world, context.assets());
        }
    };
    return {step, arena};
}

void corrupt(retick::World& world, const arena::Arena& arena) {
    for (auto [entity, ship] : world.each(arena.filters().ships)) {
        ship.score += 10;
        break;
    }
}

retick::Result<arena::Settings> read_settings(std::span<const std::byte> bytes) {
    const auto settings = retick::from_bytes<arena::Settings>(bytes);
    if (!settings || settings->entities < 0 || settings->entities > arena::max_entities) {
        return retick::Error{retick::ErrorCode::mismatch, "these are not the settings of an arena match"};
    }
    return *settings;
}

retick::Result<arena::Settings> read_file_settings(const std::string& file) {
    auto game = retick::read_game_info(file);
    if (!game) {
        return game.error();
    }
    if (game->version == "arena 1") { // It lacks the last two settings, which were both zero.
        game->version = game_version;
        game->data.resize(game->data.size() + 2);
    }
    auto settings = read_settings(game->data);
    if (!settings || game->version != game_version) {
        return retick::Error{retick::ErrorCode::mismatch,
                             file + " was made by another game, or another version of this one"};
    }
    return settings;
}

} // namespace demo
