#include "host/handshake.hpp"

#include "host/pause.hpp"
#include "protocol/compatibility.hpp"

#include <algorithm>
#include <cstring>

namespace retick::detail {

Outcome HostHandshake::on(ClientRecord& client, const message::Hello& hello) {
    if (client.stage != ClientStage::awaiting_hello) {
        return unexpected(hello, situation_of(client.stage));
    }
    if (Outcome same = compare_versions(hello, session_.options.game_version); !same) {
        return same;
    }
    clients_.make_room_in(ClientStage::awaiting_join_request);
    client.stage = ClientStage::awaiting_join_request;
    offer_match(client);
    return {};
}

void HostHandshake::offer_match(ClientRecord& client) {
    if (client.is_admitted()) {
        client.forget_match(session_.match->sim().confirmed());
        open(client, client.connection.inputs().round_trip(), client.connection.transfer().may_compress);
        client.stage = ClientStage::changing_match;
    }
    client.connection.send(message::MatchInfo{session_.settings, session_.rules, client.offers_made++});
}

std::uint16_t HostHandshake::open(ClientRecord& client, Time round_trip, bool reads_zstd) const {
    auto tag = static_cast<std::uint16_t>(admission_.entropy());
    if (client.connection.is_open() && tag == client.connection.inputs().tag()) {
        ++tag;
    }
    client.connection.open(tag, round_trip, reads_zstd, *session_.match, session_.settings.tick_rate);
    client.chunks_counted = 0;
    return tag;
}

Outcome HostHandshake::on(ClientRecord& client, const message::CommandTypes& types) {
    if (client.stage != ClientStage::awaiting_join_request ||
        std::exchange(client.has_listed_commands, true)) {
        return unexpected(types, situation_of(client.stage));
    }
    return compare_commands(types);
}

Outcome HostHandshake::on(ClientRecord& client, const message::JoinRequest& request, MatchPhase phase) {
    if (client.offers_answered == client.offers_made || request.offer != client.offers_answered) {
        return unexpected(request, situation_of(client.stage));
    }
    if (++client.offers_answered != client.offers_made) {
        return {}; // the match has changed since
    }
    if (Outcome same = compare_games(request.game, session_.match_state.game, session_.rules.send_world);
        !same) {
        return same;
    }
    if (!client.is_admitted()) {
        return admit(client, request, phase);
    }
    accept(client, request, phase);
    return {};
}

Outcome HostHandshake::find_slots(const message::JoinRequest& request, Applicant& applicant) const {
    if (request.token) {
        applicant.players = session_.slots.slots_of(*request.token);
        const bool is_valid = !applicant.players.empty() && (applicant.players & session_.players).empty();
        return is_valid ? Outcome{}
                        : Ending{EndReason::bad_token, "the rejoin token is invalid or has expired"};
    }
    const HostRules& rules = session_.rules;
    if ((rules.has_admit && !admission_.admit) || (rules.has_assign_slots && !admission_.assign_slots)) {
        return Ending{EndReason::refused,
                      "the host has changed, and the new one admits only clients with a rejoin token"};
    }
    if (request.players == 0) {
        const auto is_spectator = [](const ClientRecord& other) {
            return other.is_admitted() && other.players.empty();
        };
        if (std::count_if(clients_.begin(), clients_.end(), is_spectator) >= rules.max_spectators) {
            return Ending{EndReason::full, "the match has no room for another spectator: the limit is " +
                                               std::to_string(rules.max_spectators)};
        }
        return {};
    }

    const PlayerSet free = applicant.free_slots;
    if (free.size() < request.players) {
        return Ending{EndReason::full,
                      "the match has too few free slots: " + std::to_string(request.players) + " needed, " +
                          std::to_string(free.size()) + " free"};
    }
    applicant.players =
        lowest(request.wanted_slots.empty() ? free : free & request.wanted_slots, request.players);
    if (admission_.assign_slots) {
        applicant.players = admission_.assign_slots(applicant);
    }
    if (applicant.players.size() == request.players && (applicant.players - free).empty()) {
        return {};
    }
    const PlayerSet unavailable = (admission_.assign_slots ? applicant.players : request.wanted_slots) - free;
    return Ending{EndReason::full, unavailable.empty()
                                       ? "the host has no slots for the client"
                                       : "the match has no free slot for " + name_of(unavailable)};
}

RejoinToken HostHandshake::new_token() const {
    RejoinToken token;
    const std::array<std::uint64_t, 2> bits{admission_.entropy(), admission_.entropy()};
    std::memcpy(token.bytes.data(), bits.data(), sizeof bits);
    return token;
}

Outcome HostHandshake::admit(ClientRecord& client, const message::JoinRequest& request, MatchPhase phase) {
    const std::string identity{session_.transport.connection_info(*client.connection.id()).identity};
    Applicant applicant{.ticket = request.ticket,
                        .peer = PeerId{static_cast<std::uint64_t>(session_.roster.last_id()) + 1},
                        .rejoining = request.token.has_value(),
                        .late = phase == MatchPhase::started,
                        .profile = std::move(client.profile),
                        .local_players = request.players,
                        .wanted_slots = request.wanted_slots,
                        .free_slots = session_.slots.free_slots(session_.settings.players, session_.now),
                        .identity = identity};
    if (Outcome found = find_slots(request, applicant); !found) {
        return found;
    }
    if (const auto refusal = admission_.admit ? admission_.admit(applicant) : std::nullopt) {
        return Ending{EndReason::refused, "the host refused: " + *refusal};
    }
    for (ClientRecord& other : clients_) {
        if (other.is_admitted() && !(other.players & applicant.players).empty()) {
            clients_.disconnect(other,
                                {EndReason::kicked, "another connection used the client's rejoin token"});
        }
    }

    open(client, request.round_trip, request.reads_zstd);
    // A token outlives a rejoin, so that a client that is cut off again before `JoinAccepted` still has one.
    client.token.emplace(request.token ? *request.token : new_token());
    session_.slots.take(applicant.players, client.token);
    client.id = applicant.peer;
    client.players = applicant.players;
    client.is_rejoining = applicant.rejoining;

    message::RosterEntry entry{{client.id, client.players, std::move(applicant.profile)}};
    if (session_.rules.migrate_host) {
        entry.info.address = session_.transport.dial_support()->address_of(*client.connection.id());
        entry.token_digest = client.token->digest();
    }
    clients_.update_roster(entry);
    clients_.send_roster(client);
    accept(client, request, phase);
    session_.notices.peer_event({message::PeerEvent::Type::joined, client.id, client.players});
    return {};
}

void HostHandshake::accept(ClientRecord& client, const message::JoinRequest& request, MatchPhase phase) {
    const MatchRunner& match = *session_.match;
    const MatchState& state = session_.match_state;
    Connection& connection = client.connection;
    client.admitted_on = match.sim().confirmed();
    connection.send(message::JoinAccepted{.peer = client.id,
                                          .players = client.players,
                                          .host = session_.id,
                                          .tag = connection.inputs().tag(),
                                          .token = client.token->whole().value_or(RejoinToken{}),
                                          .phase = phase,
                                          .start = match.start(),
                                          .world = state.game.world,
                                          .match_number = state.number,
                                          .epoch = session_.epoch});
    if (phase == MatchPhase::waiting) {
        connection.inputs().send_from(match.log(), match.start());
        client.stage =
            request.game.world == state.game.world ? ClientStage::in_lobby : ClientStage::needs_world;
    } else if (phase == MatchPhase::started) {
        client.stage = ClientStage::accepted_late;
        send_course_of_match(session_, client);
    } else {
        client.stage = ClientStage::finished;
    }
}

} // namespace retick::detail
