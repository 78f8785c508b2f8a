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

void HostRoster::announce(const Seat& seat, PeerProfile profile, PeerAddress address) {
    members_.slots().take(seat.players, seat.token);
    set_entry({{seat.id, seat.players, std::move(profile), std::move(address)},
               members_.rules().migrate_host ? std::optional{seat.token.digest()} : std::nullopt});
    notices_.peer_event({message::PeerEvent::Type::joined, seat.id, seat.players});
}

void HostRoster::add(ClientRecord& client, Seat seat, PeerProfile profile, PeerAddress address) {
    announce(seat, std::move(profile), std::move(address));
    send_to(client);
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

void HostRoster::set_profile(PeerId peer, const PeerProfile& profile, bool is_ready) {
    message::RosterEntry entry = members_.roster().entry(peer);
    entry.info.profile = profile;
    entry.info.is_ready = is_ready;
    set_entry(entry);
}

void HostRoster::set_address(PeerId peer, PeerAddress address) {
    message::RosterEntry entry = members_.roster().entry(peer);
    if (entry.info.address != address) {
        entry.info.address = std::move(address);
        set_entry(entry);
    }
}

void HostRoster::clear_ready() {
    for (const PeerInfo& info : members_.roster().peers()) {
        if (info.is_ready) {
            set_profile(info.peer, info.profile, false);
        }
    }
}

/// The client is told too, since it may still hear a host that no longer hears it.
void HostRoster::check_interruption(ClientRecord& client) {
    if (const auto change =
            client.connection().check_interruption(local_.now(), local_.options().interrupt_after)) {
        const message::PeerEvent event{*change, client.id(), client.players()};
        members_.note_silence(event);
        clients_.broadcast(event);
    }
}

std::map<PeerId, PlayerSet> HostRoster::plan_seats(int slots, const SavedSeats& saved) const {
    std::map<PeerId, PlayerSet> plan;
    PlayerSet free = PlayerSet::first(slots);
    // The host comes first, and then those that have been there longest.
    std::vector<PeerInfo> peers{members_.roster().peers().begin(), members_.roster().peers().end()};
    std::stable_partition(peers.begin(), peers.end(),
                          [&](const PeerInfo& info) { return info.peer == members_.id(); });
    const auto give_each = [&](const auto& slots_for) {
        for (const PeerInfo& info : peers) {
            PlayerSet& planned = plan[info.peer];
            if (const PlayerSet found = planned.empty() ? slots_for(info) & free : PlayerSet{};
                !found.empty() && found.size() == info.players.size()) {
                planned = found;
                free = free - found;
            }
        }
    };
    give_each([&](const PeerInfo& info) { return info.players & saved.owned_by(info.profile.name); });
    give_each([&](const PeerInfo& info) {
        return lowest(saved.owned_by(info.profile.name) & free, info.players.size());
    });
    give_each([&](const PeerInfo& info) { return info.players - saved.kept_from(info.profile.name); });
    give_each([&](const PeerInfo& info) {
        return saved.choose(free, info.players.size(), info.profile.name, info.peer == members_.id());
    });
    return plan;
}

void HostRoster::reseat(int slots, const SavedSeats& saved) {
    std::map<PeerId, PlayerSet> moves = plan_seats(slots, saved);
    std::erase_if(moves,
                  [&](const auto& move) { return move.second == members_.roster().players_of(move.first); });
    for (const auto& [peer, players] : moves) {
        members_.slots().vacate(members_.roster().players_of(peer), EndReason::kicked, {});
    }
    members_.slots().resize(slots);
    for (const auto& [peer, players] : moves) {
        ClientRecord* const client = clients_.find_admitted(peer);
        client != nullptr ? client->move_to(players) : members_.move_to(players);
        if (players.empty() && client != nullptr) { // it was admitted after `set_match` was called
            clients_.disconnect(*client, {EndReason::full, "the new match has too few slots"});
            continue;
        }
        members_.slots().take(players, client != nullptr ? client->seat().token
                                                         : std::optional<TokenCheck>{members_.token()});
        message::RosterEntry entry = members_.roster().entry(peer);
        entry.info.players = players;
        set_entry(entry);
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
