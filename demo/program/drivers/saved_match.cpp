#include "program/drivers/saved_match.hpp"

#include "program/drivers/driver.hpp"

#include <retick/snapshot/save.hpp>

namespace demo {
namespace {

retick::Error mismatch(std::string message) {
    return {retick::ErrorCode::mismatch, std::move(message)};
}

retick::Result<SavedMatch> load_match(const std::string& file) {
    const auto settings = read_file_settings(file);
    if (!settings) {
        return settings.error();
    }
    const arena::Arena arena{*settings};
    SavedMatch saved{arena, retick::World{arena.schema()}};
    if (const auto loaded = retick::load_world(file, saved.world); !loaded) {
        return loaded.error();
    }
    retick::PlayerSet with_ships; // a save of 1.1 does not say who was playing
    for (const auto [entity, ship] : std::as_const(saved.world).each(arena.filters().ships)) {
        if (ship.player.index >= retick::max_player_slots) {
            return mismatch(file + " has a ship of player " + std::to_string(ship.player.index));
        }
        with_ships.insert(ship.player);
    }
    if (saved.world.players().empty()) {
        saved.world.set_players(with_ships);
    }
    return saved;
}

} // namespace

retick::Result<Options> resume_saved_match(Options options) {
    auto saved = load_match(options.resume_file);
    if (!saved) {
        return saved.error();
    }
    int needed_slots = 1;
    for (const retick::PlayerId player : saved->world.players()) {
        needed_slots = player.index + 1;
    }
    const std::int64_t first_tick = saved->world.tick().value;
    options.settings = saved->arena.settings();
    options.players = options.has_players ? options.players : needed_slots;
    options.ticks += options.has_ticks ? 0 : first_tick;
    if (options.players < needed_slots) {
        return mismatch("--players is " + std::to_string(options.players) + ", but " + options.resume_file +
                        " needs " + std::to_string(needed_slots));
    }
    if (options.ticks <= first_tick) {
        return mismatch("--ticks ends the match on tick " + std::to_string(options.ticks) + ", but " +
                        options.resume_file + " is of tick " + std::to_string(first_tick));
    }
    if (const char* const conflict = options.conflict()) {
        return mismatch(conflict);
    }
    options.saved_match = std::make_shared<const SavedMatch>(*std::move(saved));
    return options;
}

} // namespace demo
