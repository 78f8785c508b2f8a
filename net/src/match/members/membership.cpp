#include "match/members/membership.hpp"

#include <algorithm>
#include <utility>

namespace retick::detail {

void Membership::become_first_host(const HostRules& rules, PlayerSet players,
                                   std::optional<RejoinToken> token, const PeerProfile& profile) {
    rules_ = rules;
    id_ = PeerId::host;
    players_ = players;
    token_ = token;
    slots_.take(players, std::optional<TokenCheck>{token});
    roster_.set({{id_, players, profile}});
    voters_.peers = {id_};
}

void Membership::join(const message::JoinAccepted& accepted) {
    if (!is_admitted()) {
        for (const PeerInfo& other : roster_.peers()) {
            if (other.peer != accepted.peer && other.peer != accepted.host) {
                notices_.peer_event({message::PeerEvent::Type::joined, other.peer, other.players});
            }
        }
    }
    id_ = accepted.peer;
    players_ = accepted.players;
    token_ = accepted.token;
    host_ = accepted.host;
    epoch_ = accepted.epoch;
}

void Membership::set_entry(const message::RosterEntry& entry) {
    if (roster_.set(entry)) {
        notices_.profile_changed(entry.info);
    }
}

void Membership::note_silence(const message::PeerEvent& event) {
    roster_.set_interrupted(event.peer, event.type == message::PeerEvent::Type::interrupted);
    notices_.peer_event(event);
}

void Membership::give_way_to(PeerId host) {
    host_ = host;
    successors_ = {host};
    is_deposed_ = true;
}

void Membership::report_and_remove(PeerId peer, EndReason reason) {
    notices_.peer_event({message::PeerEvent::Type::left, peer, roster_.players_of(peer), reason});
    roster_.remove(peer);
}

void Membership::replace_host(PeerId host, std::uint64_t epoch, bool is_handover) {
    epoch_ = epoch;
    if (!std::exchange(is_deposed_, false)) {
        report_and_remove(std::exchange(host_, host), is_handover ? EndReason::left : EndReason::timed_out);
    }
    for (const PeerInfo& info : roster_.peers()) {
        roster_.set_interrupted(info.peer, false); // the new host judges that afresh
    }
    notices_.host_changed(host, roster_.players_of(host));
}

void Membership::follow(PeerId host, const message::NewHost& answer, bool is_handover) {
    if (is_deposed_) {
        message::RosterEntry own = roster_.entry(id_);
        roster_.remove(id_);
        id_ = own.info.peer = answer.peer;
        roster_.set(own);
    }
    replace_host(host, answer.epoch, is_handover);
    const std::vector<PeerInfo> known{roster_.peers().begin(), roster_.peers().end()};
    for (const PeerInfo& info : known) {
        if (info.peer != id_ && !is_among(answer.roster, info.peer)) {
            report_and_remove(info.peer, EndReason::connection_lost);
        }
    }
}

/// Whoever had its slots has left since.
void Membership::add_newcomer(const message::RosterEntry& entry) {
    const PlayerSet slots = entry.info.players;
    if (!(slots & players_).empty()) {
        return;
    }
    const std::vector<PeerInfo> known{roster_.peers().begin(), roster_.peers().end()};
    for (const PeerInfo& info : known) {
        if (!(info.players & slots).empty()) {
            report_and_remove(info.peer, EndReason::connection_lost);
        }
    }
    roster_.set(entry);
    slots_.take(slots, std::optional<TokenCheck>{entry.token_digest});
    notices_.peer_event({message::PeerEvent::Type::joined, entry.info.peer, slots});
}

void Membership::take_over(std::uint64_t epoch, const Newcomers& newcomers, bool is_handover,
                           std::optional<Time> hold_until) {
    slots_.vacate(roster_.players_of(host_), is_handover ? EndReason::left : EndReason::timed_out,
                  hold_until);
    replace_host(id_, epoch, is_handover);
    slots_.take(players_, TokenCheck{*token_});
    for (const auto& [peer, entry] : newcomers.entries) {
        add_newcomer(entry);
    }
    roster_.skip_ids(newcomers.last_id);

    // The last host may have told this peer of a change to the roster and not of the one to the slots.
    const PlayerSet taken = roster_.players();
    for (const PlayerId slot : PlayerSet::first(max_player_slots)) {
        slots_[slot].is_taken = taken.contains(slot);
    }
}

} // namespace retick::detail
