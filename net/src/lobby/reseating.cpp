#include "lobby/reseating.hpp"

namespace retick::detail {

void reseat(SessionContext& session, ClientTable& clients) {
    const int slots = session.settings.players;
    const PlayerSet all = PlayerSet::first(slots);
    if (!(session.players - all).empty()) {
        session.slots.vacate(session.players, EndReason::kicked,
                             {}); // the host may have no token to find them by
    }
    session.slots.resize(slots);

    const auto seat = [&](PeerId peer, PlayerSet& players, const std::optional<TokenCheck>& token) {
        if ((players - all).empty()) {
            return true;
        }
        const PlayerSet found = lowest(session.slots.free_slots(slots, session.now), players.size());
        const bool fits = found.size() == players.size();
        players = fits ? found : PlayerSet{};
        if (!fits) {
            return false;
        }
        session.slots.take(players, token);
        message::RosterEntry entry = session.roster.entry(peer);
        entry.info.players = players;
        clients.update_roster(entry);
        return true;
    };
    seat(session.id, session.players,
         session.token ? std::optional{TokenCheck{*session.token}} : std::nullopt);
    for (ClientRecord& client : clients) {
        // One that was admitted after `set_match` was called may not fit.
        if (client.is_admitted() && !seat(client.id, client.players, client.token)) {
            clients.disconnect(client, {EndReason::full, "the new match has too few slots"});
        }
    }
}

} // namespace retick::detail
