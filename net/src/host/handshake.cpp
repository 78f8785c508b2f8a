#include "host/handshake.hpp"

#include "protocol/compatibility.hpp"

#include <algorithm>
#include <cstring>

namespace retick::detail {

HostHandshake::HostHandshake(SessionContext& session, ClientTable& clients, SlotTable& slots,
                             const HostOptions& options, const GameSignature& game)
    : session_(session), clients_(clients), slots_(slots), game_(game),
      host_players_(PlayerSet::first(options.local_players)), max_spectators_(options.max_spectators),
      admit_(options.admit), entropy_(options.entropy) {}

Outcome HostHandshake::on(ClientRecord& client, const message::Hello& hello) {
    if (client.stage != ClientStage::awaiting_hello) {
        return unexpected(hello, situation_of(client.stage));
    }
    if (Outcome same = compare_versions(hello, session_.options.game_version); !same) {
        return same;
    }
    clients_.make_room_in(ClientStage::awaiting_join_request);
    client.stage = ClientStage::awaiting_join_request;
    client.connection.send(message::MatchInfo{session_.settings});
    return {};
}

Outcome HostHandshake::on(ClientRecord& client, const message::CommandTypes& types) {
    if (client.stage != ClientStage::awaiting_join_request ||
        std::exchange(client.has_listed_commands, true)) {
        return unexpected(types, situation_of(client.stage));
    }
    return compare_commands(types);
}

Outcome HostHandshake::on(ClientRecord& client, const message::JoinRequest& request, bool is_late) {
    if (client.stage != ClientStage::awaiting_join_request) {
        return unexpected(request, situation_of(client.stage));
    }
    if (Outcome same = compare_games(request.game, game_); !same) {
        return same;
    }
    Applicant applicant{.ticket = request.ticket,
                        .peer = PeerId{admitted_count_ + 1},
                        .rejoining = request.token.has_value(),
                        .late = is_late};
    if (Outcome found = find_slots(request, applicant.players); !found) {
        return found;
    }
    if (const auto refusal = admit_ ? admit_(applicant) : std::nullopt) {
        return Ending{EndReason::refused, "the host refused: " + *refusal};
    }
    for (ClientRecord& other : clients_) {
        if (other.is_admitted() && !(other.players & applicant.players).empty()) {
            clients_.disconnect(other,
                                {EndReason::kicked, "another connection used the client's rejoin token"});
        }
    }
    admit(client, request, applicant);
    return {};
}

Outcome HostHandshake::find_slots(const message::JoinRequest& request, PlayerSet& players) const {
    if (request.token) {
        players = slots_.slots_of(*request.token);
        return players.empty() ? Ending{EndReason::bad_token, "the rejoin token is invalid or has expired"}
                               : Outcome{};
    }
    const auto is_spectator = [](const ClientRecord& other) {
        return other.is_admitted() && other.players.empty();
    };
    if (request.players == 0 &&
        std::count_if(clients_.begin(), clients_.end(), is_spectator) >= max_spectators_) {
        return Ending{EndReason::full, "the match has no room for another spectator: the limit is " +
                                           std::to_string(max_spectators_)};
    }
    players = slots_.find_free(request.players, session_.now);
    if (players.size() < request.players) {
        return Ending{EndReason::full,
                      "the match has too few free slots: " + std::to_string(request.players) + " needed, " +
                          std::to_string(players.size()) + " free"};
    }
    return {};
}

RejoinToken HostHandshake::new_token() const {
    RejoinToken token;
    const std::array<std::uint64_t, 2> bits{entropy_(), entropy_()};
    std::memcpy(token.bytes.data(), bits.data(), sizeof bits);
    return token;
}

void HostHandshake::admit(ClientRecord& client, const message::JoinRequest& request,
                          const Applicant& applicant) {
    const auto tag = static_cast<std::uint16_t>(entropy_());
    // A token outlives a rejoin, so that a client that is cut off again before `JoinAccepted` still has one.
    const RejoinToken token = request.token ? *request.token : new_token();
    slots_.take(applicant.players, token);
    ++admitted_count_;

    MatchRunner& match = *session_.match;
    client.id = applicant.peer;
    client.players = applicant.players;
    client.is_rejoining = applicant.rejoining;
    client.admitted_on = match.sim().confirmed();

    Connection& connection = client.connection;
    connection.open(tag, request.round_trip, request.reads_zstd, match, session_.settings.tick_rate);
    if (!applicant.late) {
        connection.inputs().send_from(match.log(), {match.start()});
    }
    connection.send(
        message::JoinAccepted{client.id, client.players, host_players_, tag, token, applicant.late});
    for (const ClientRecord& other : clients_) {
        if (other.is_admitted()) {
            connection.send(message::PeerEvent{message::PeerEvent::Type::joined, other.id, other.players});
        }
    }
    clients_.announce(client, message::PeerEvent::Type::joined);
    client.stage = applicant.late ? ClientStage::accepted_late : ClientStage::in_lobby;
}

} // namespace retick::detail
