#include "host/lobby/host_roster.hpp"

#include <algorithm>

namespace retick::detail {

void HostRoster::set_entry(const message::RosterEntry& entry) {
    members_.set_entry(entry);
    clients_.broadcast(entry);
}

void HostRoster::send_to(ClientRecord& client) const {
    for (const PeerInfo& info : members_.roster().peers()) {
        client.connection().send(members_.roster().entry(info.peer));
    }
}

void HostRoster::add(ClientRecord& client, Seat seat, PeerProfile profile, PeerAddress address) {
    members_.slots().take(seat.players, seat.token);
    set_entry({{seat.id, seat.players, std::move(profile), std::move(address)},
               members_.rules().migrate_host ? std::optional{seat.token.digest()} : std::nullopt});
    send_to(client);
    notices_.peer_event({message::PeerEvent::Type::joined, seat.id, seat.players});
    client.admit(std::move(seat));
}

void HostRoster::on_arrival(const ClientRecord& client) {
    members_.slots().take(client.players(), client.seat().token);
}

void HostRoster::remove(const ClientRecord& client, const Ending& why, bool has_played) {
    members_.slots().vacate(client.players(), client.seat().kick_reason ? EndReason::kicked : why.reason,
                            has_played ? std::optional{local_.now() + members_.rules().hold_slots_for}
                                       : std::nullopt);
    const message::PeerEvent event{message::PeerEvent::Type::left, client.id(), client.players(), why.reason};
    notices_.peer_event(event, why.message);
    // With these two reasons the others are about to go as well.
    if (why.reason != EndReason::finished && why.reason != EndReason::host_left) {
        members_.remove(client.id());
        clients_.broadcast(event, &client);
    }
}

void HostRoster::set_profile(PeerId peer, const PeerProfile& profile) {
    message::RosterEntry entry = members_.roster().entry(peer);
    entry.info.profile = profile;
    set_entry(entry);
}

/// Takes them, or returns none if too few are free.
PlayerSet HostRoster::find_new_slots(PeerId peer, int count, const std::optional<TokenCheck>& token,
                                     int slots) {
    const PlayerSet found = lowest(members_.slots().free_slots(slots, local_.now()), count);
    if (found.size() != count) {
        return {};
    }
    members_.slots().take(found, token);
    message::RosterEntry entry = members_.roster().entry(peer);
    entry.info.players = found;
    set_entry(entry);
    return found;
}

void HostRoster::reseat(int slots) {
    const auto must_move = [&](PlayerSet players) { return !(players - PlayerSet::first(slots)).empty(); };
    const PlayerSet own = members_.players();
    if (must_move(own)) {
        members_.slots().vacate(own, EndReason::kicked, {}); // the host may have no token to find them by
    }
    members_.slots().resize(slots);
    if (must_move(own)) {
        members_.move_to(
            find_new_slots(members_.id(), own.size(), std::optional<TokenCheck>{members_.token()}, slots));
    }
    for (ClientRecord& client : clients_) {
        if (client.is_admitted() && must_move(client.players())) {
            client.move_to(find_new_slots(client.id(), client.players().size(), client.seat().token, slots));
            if (client.players().empty()) { // it was admitted after `set_match` was called
                clients_.disconnect(client, {EndReason::full, "the new match has too few slots"});
            }
        }
    }
}

void HostRoster::send_slots(ClientRecord& client, PlayerSet slots) const {
    const Time now = local_.now();
    for (const PlayerId player : slots) {
        const SlotTable::Slot& slot = members_.slots()[player];
        client.connection().send(
            message::SlotState{player, slot.is_taken, std::max(slot.held_until.value_or(now) - now, Time{}),
                               slot.token ? std::optional{slot.token->digest()} : std::nullopt});
    }
}

void HostRoster::set_successors(const std::vector<PeerId>& successors, int slots) {
    PlayerSet changed;
    for (const PlayerId player : PlayerSet::first(max_player_slots)) {
        if (const SlotTable::Slot& slot = members_.slots()[player];
            std::exchange(slots_sent_[player], slot) != slot) {
            changed.insert(player);
        }
    }
    const bool has_new_successors = successors != members_.successors();
    members_.set_successors(successors);
    for (ClientRecord& client : clients_) {
        if (!client.is_admitted()) {
            continue;
        }
        const bool is_new = client.link().note_successors_sent();
        send_slots(client, is_new ? PlayerSet::first(slots) : changed);
        if (is_new || has_new_successors) {
            client.connection().send(message::Successors{successors});
        }
        if (is_new) {
            client.connection().send(members_.voters());
        }
    }
}

void HostRoster::set_voters(message::Voters voters) {
    members_.set_voters(std::move(voters));
    clients_.broadcast(members_.voters());
}

void HostRoster::give_way_to(const message::RosterEntry& new_host) {
    members_.give_way_to(new_host.info.peer);
    set_entry(new_host);
    clients_.broadcast(message::Successors{{new_host.info.peer}});
}

} // namespace retick::detail
