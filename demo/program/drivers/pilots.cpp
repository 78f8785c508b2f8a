#include "program/drivers/pilots.hpp"

#include "arena/bots.hpp"
#include "program/drawing/palette.hpp"

namespace demo {

void Pilots::update(const retick::Session& session, const arena::Arena& arena, bool has_finished) {
    for (const retick::Notice& notice : session.notices()) {
        if (notice.kind == retick::Notice::Kind::match_changed) {
            *this = {};
        }
    }
    if (has_finished) {
        return;
    }
    const retick::PlayerSet flying = session.world().players();
    for (const retick::PlayerId bot :
         arena::bot_slots(arena.settings(), session.settings().players) - flying) {
        names_[bot.index] = colour_name(bot) + " BOT";
    }
    for (const retick::PeerInfo& peer : session.roster()) {
        for (const retick::PlayerId player : peer.players& flying) {
            names_[player.index] = peer.profile.name;
        }
    }
    const retick::PlayerSet local = session.local_players();
    own_ = local.empty() ? std::nullopt : std::optional{*local.begin()};
}

retick::PlayerSet slots_for(const retick::Applicant& applicant, const retick::World& world,
                            const arena::Arena& arena) {
    retick::PlayerSet with_ships;
    world.each(arena.filters().ships, [&](const arena::Ship& ship) { with_ships.insert(ship.player); });
    const retick::PlayerSet unused = applicant.free_slots - with_ships;
    if (!applicant.late || !applicant.wanted_slots.empty() || applicant.local_players != 1 ||
        unused.empty()) {
        return applicant.players;
    }
    retick::PlayerSet chosen;
    chosen.insert(*unused.begin());
    return chosen;
}

} // namespace demo
