#include "migration/takeover.hpp"

#include "host/pause.hpp"
#include "migration/election_times.hpp"
#include "migration/log_tail.hpp"
#include "session/endings.hpp"

#include <algorithm>

namespace retick::detail {

HostTakeover::HostTakeover(SessionContext& session, ClientTable& clients, HostHandshake& handshake,
                           HostMatch& match, const Takeover& takeover)
    : session_(session), clients_(clients), handshake_(handshake), match_(match), cut_(takeover.cut),
      players_awaited_until_(
          std::max(takeover.host_last_heard + longest_standstill, session.now + shortest_wait_for_players)) {
    const EndReason reason = takeover.is_handover ? EndReason::left : EndReason::timed_out;
    session.slots.vacate(session.roster.players_of(session.host), reason,
                         takeover.has_started ? std::optional{session.now + session.rules.hold_slots_for}
                                              : std::nullopt);
    session.replace_host(session.id, takeover.is_handover);
    session.slots.take(session.players, TokenCheck{*session.token});
    if (takeover.has_started) {
        match.continue_started();
    }
    PlayerSet taken;
    for (const PeerInfo& info : session.roster.peers()) {
        taken = taken | info.players;
        if (info.peer != session.id) {
            await(info);
        }
    }
    // The last host may have told this peer only one of two changes.
    for (const PlayerId slot : PlayerSet::first(max_player_slots)) {
        session.slots[slot].is_taken = taken.contains(slot);
    }
}

bool HostTakeover::is_playing_at_cut(PlayerSet players) const {
    const MatchRunner& match = *session_.match;
    return std::all_of(players.begin(), players.end(), [&](PlayerId slot) {
        return cut_ == match.start() || match.log().at(slot, cut_ - 1).is_playing();
    });
}

void HostTakeover::await(const PeerInfo& info) {
    ClientRecord& client = clients_.add_unconnected();
    client.id = info.peer;
    client.players = info.players;
    client.token.emplace(session_.roster.entry(info.peer).token_digest.value_or(Hash{}));
    client.is_rejoining = true;
    client.is_successor = session_.is_successor(info.peer);
    client.is_following = true;
    client.admitted_on = session_.match->sim().confirmed();
    handshake_.open(client, {}, false);
    if (match_.phase() == MatchPhase::started && is_playing_at_cut(info.players)) {
        client.connection.inputs().continue_from(session_.match->log(), cut_);
        match_.authority().add_players(client, cut_);
    }
    client.stage = ClientStage::awaited;
}

bool HostTakeover::await_again(ClientRecord& client) {
    if (!client.is_admitted() || !client.is_following) {
        return false;
    }
    client.connection.disconnect();
    client.checker.reset();
    client.stage = ClientStage::awaited;
    return true;
}

bool HostTakeover::is_complete() const noexcept {
    return std::none_of(clients_.begin(), clients_.end(), [](const ClientRecord& client) {
        return client.is_admitted() && client.is_following;
    });
}

void HostTakeover::update() {
    // If late inputs are replaced, nobody waits for them.
    if (session_.now < players_awaited_until_ || session_.settings.replace_late_inputs) {
        return;
    }
    for (ClientRecord& client : clients_) {
        if (client.stage == ClientStage::awaited && client.inputs) {
            match_.authority().remove_players(client);
            client.forget_match(client.admitted_on);
        }
    }
}

bool HostTakeover::has_this_match(const message::Follow& follow) const noexcept {
    return follow.phase && follow.match_number == session_.match_state.number &&
           match_.phase() != MatchPhase::waiting;
}

Outcome HostTakeover::check_log(const message::Follow& follow) const {
    if (follow.confirmed > cut_) {
        return Ending{EndReason::cut_off, "the client has confirmed " + name_of(follow.confirmed) +
                                              ", but the others went on from " + name_of(cut_) +
                                              " under a new host"};
    }
    if (follow.input_end < follow.confirmed ||
        (follow.phase == MatchPhase::finished && !session_.rules.lobby)) {
        return protocol_error("the client's Follow message contradicts itself");
    }
    if (follow.phase != MatchPhase::finished && follow.confirmed < session_.match->log().oldest()) {
        return Ending{EndReason::fell_behind,
                      "the new host no longer has the inputs of " + name_of(follow.confirmed)};
    }
    return {};
}

Outcome HostTakeover::on(ClientRecord& client, const message::Follow& follow) {
    ClientRecord* const awaited = clients_.find_admitted(follow.peer);
    if (awaited == nullptr || !awaited->token->matches(follow.token) || !await_again(*awaited)) {
        return missed_migration();
    }
    const bool has_match = has_this_match(follow);
    if (Outcome fits = has_match ? check_log(follow) : Outcome{}; !fits) {
        clients_.remove(*awaited, fits.ending());
        return fits;
    }
    const bool has_finished = has_match && follow.phase == MatchPhase::finished;
    const bool can_give_inputs = awaited->players.empty() || match_.phase() == MatchPhase::finished ||
                                 (awaited->inputs && follow.first_input <= cut_);
    message::NewHost answer{.epoch = session_.epoch,
                            .continues = has_finished ||
                                         (has_match && can_give_inputs && follow.epoch < session_.epoch),
                            .tag = handshake_.open(client, follow.round_trip, follow.reads_zstd),
                            .first_input = std::max(follow.first_input, std::min(follow.input_end, cut_)),
                            .checked_from = std::max(follow.confirmed, session_.match->sim().confirmed())};
    for (const PeerInfo& info : session_.roster.peers()) {
        answer.roster.push_back(info.peer);
    }
    if (has_finished || !answer.continues) {
        match_.authority().remove_players(*awaited);
    }
    client.id = awaited->id;
    client.players = awaited->players;
    client.token.emplace(follow.token);
    client.is_rejoining = true;
    client.is_successor = awaited->is_successor;
    client.is_following = true;
    client.kick_reason = awaited->kick_reason;
    client.admitted_on = session_.match->sim().confirmed();
    client.stage = ClientStage::finished;
    awaited->stage = ClientStage::gone;
    session_.slots.take(client.players, client.token);

    if (has_match && !has_finished) {
        send_log_tail(*session_.match, follow.confirmed, cut_, client.connection);
    }
    client.connection.send(answer);
    clients_.send_roster(client);
    if (!answer.continues) {
        handshake_.offer_match(client);
    } else if (has_finished) {
        client.has_finished = true;
    } else {
        continue_match(client, answer);
    }
    return {};
}

void HostTakeover::continue_match(ClientRecord& client, const message::NewHost& answer) {
    const InputLog& log = session_.match->log();
    client.connection.inputs().continue_from(log, cut_);
    match_.authority().add_players(client, answer.first_input);
    client.start_checking(session_, match_.past(), answer.checked_from);
    client.host_commands_sent = client.host_commands_received = log.host_commands_end();
    send_course_of_match(session_, client);
}

} // namespace retick::detail
