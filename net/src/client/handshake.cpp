#include "client/handshake.hpp"

#include "protocol/compatibility.hpp"
#include "session/validate_options.hpp"

#include <algorithm>

namespace retick::detail {

ClientHandshake::ClientHandshake(SessionContext& session, JoinOptions options, std::optional<Game> game,
                                 GameFactory make_game)
    : session_(session), options_(std::move(options)), game_(std::move(game)),
      make_game_(std::move(make_game)) {}

Outcome ClientHandshake::wait_for_host(Time elapsed, bool is_transport_used) {
    const TransportStatus status = session_.transport.transport_status();
    if (status.error && !status.connecting) {
        return Ending{EndReason::unreachable, status.error->message};
    }
    waited_for_host_ += status.connecting ? Time{} : elapsed;
    if (waited_for_host_ < options_.connect_timeout) {
        return {};
    }
    const bool cannot_dial = is_transport_used && session_.transport.dial_support() == nullptr;
    return Ending{EndReason::unreachable,
                  "no host answered within " + name_of(options_.connect_timeout) +
                      (cannot_dial
                           ? ": an earlier session has closed this transport's connection, so make a new "
                             "transport, or keep one session for all matches with HostOptions::lobby"
                           : "")};
}

void ClientHandshake::send_hello(Connection& host) {
    host.send(message::Hello{.game_version = session_.options.game_version});
    last_sent_at_ = session_.now;
}

Outcome ClientHandshake::take_rules(const message::MatchInfo& info) {
    if (const Result<> valid = validate(info.settings); !valid) {
        return protocol_error("in the host's settings, " + valid.error().message);
    }
    if (has_been_offered_) {
        return session_.rules.may_offer_again() && info.rules == session_.rules
                   ? Outcome{}
                   : unexpected(info, "the client has a match");
    }
    session_.rules = info.rules;
    if (info.rules.migrate_host) {
        DialSupport* const support = session_.transport.dial_support();
        if (support == nullptr) {
            return Ending{EndReason::game_error,
                          "the host has migrate_host on, but the client's transport has no DialSupport"};
        }
        support->accept_connections();
    }
    return {};
}

Outcome ClientHandshake::on(const message::MatchInfo& info, Connection& host, bool follows_match) {
    if (Outcome valid = take_rules(info); !valid) {
        return valid;
    }
    const bool is_first = !std::exchange(has_been_offered_, true);
    if (is_first || host.is_open()) {
        round_trip_ = is_first ? session_.now - last_sent_at_ : host.round_trip();
    }
    if (session_.match) {
        unsent_commands_ = std::make_unique<LocalInput::WaitingCommands>(
            std::move(session_.match->local_input().waiting_commands()));
    }
    const bool is_new_match =
        follows_match && session_.id != PeerId::none && info.rules.lobby && options_.local_players > 0;
    next_match_number_ = is_new_match && !info.rules.send_world
                             ? std::optional{next_match_number_.value_or(session_.match_state.number) + 1}
                             : std::nullopt;
    host.close();
    session_.drop_match();
    session_.settings = info.settings;
    if (Outcome made = make_game_ ? make_game() : Outcome{}; !made) {
        return made;
    }
    if (const message::CommandTypes types = own_command_types(); is_first && !types.commands.empty()) {
        host.send(types);
    }
    if (is_first && session_.options.profile != PeerProfile{}) {
        host.send(message::SetProfile{session_.options.profile});
    }
    signature_ = signature_of(*game_);
    host.send(message::JoinRequest{.game = signature_,
                                   .players = options_.local_players,
                                   .round_trip = round_trip_,
                                   .token = options_.token,
                                   .ticket = options_.ticket,
                                   .wanted_slots = options_.wanted_slots,
                                   .offer = info.offer});
    last_sent_at_ = session_.now;
    return {};
}

void ClientHandshake::assume_acceptance() {
    if (next_match_number_ && !session_.match && validate_end_tick(session_.settings, game_->world.tick())) {
        session_.players = session_.roster.players_of(session_.id);
        session_.create_match(*game_, signature_, *next_match_number_);
        unsent_commands_.reset();
    }
}

Outcome ClientHandshake::make_game() {
    game_.reset();
    Result<Game> made = make_game_(session_.settings);
    if (const Result<> valid = made ? validate(*made, options_.local_players > 0) : made.error(); !valid) {
        return Ending{EndReason::game_error, "the client could not make its game: " + valid.error().message};
    }
    game_ = std::move(*made);
    has_made_game_ = true;
    return {};
}

Outcome ClientHandshake::check(const message::JoinAccepted& accepted) const {
    const MatchSettings& settings = session_.settings;
    const bool has_such_slots = (accepted.players - PlayerSet::first(settings.players)).empty();
    if (!has_such_slots || accepted.players.empty() != (options_.local_players == 0)) {
        return protocol_error("the host gave the slot mask " + std::to_string(accepted.players.mask()) +
                              " to a client with " + std::to_string(options_.local_players) +
                              " players, in a match of " + std::to_string(settings.players));
    }
    const bool keeps_ids =
        session_.id == PeerId::none || (accepted.peer == session_.id && accepted.host == session_.host);
    if (accepted.peer == PeerId::host || accepted.peer == accepted.host || !keeps_ids ||
        session_.roster.find(accepted.peer) == nullptr) {
        return protocol_error("the host gave the client the id " +
                              std::to_string(static_cast<std::uint64_t>(accepted.peer)) +
                              ", which it cannot have");
    }
    const bool has_hosts_world = accepted.world == signature_.world && accepted.start == game_->world.tick();
    if (!has_hosts_world && (!session_.rules.send_world || std::abs(accepted.start.value) > max_start_tick)) {
        return protocol_error("the host accepted a client whose starting world differs from its own");
    }
    if (accepted.phase == MatchPhase::finished && !session_.rules.lobby) {
        return protocol_error("the host accepted the client into a match that has finished");
    }
    if (const Result<> valid = validate_end_tick(settings, accepted.start); !valid) {
        return protocol_error("in the host's settings, " + valid.error().message);
    }
    return {};
}

Outcome ClientHandshake::on(const message::JoinAccepted& accepted, Connection& host) {
    if (Outcome valid = check(accepted); !valid) {
        return valid;
    }
    if (std::exchange(session_.id, accepted.peer) == PeerId::none) {
        round_trip_ = std::min(round_trip_, session_.now - last_sent_at_);
        for (const PeerInfo& other : session_.roster.peers()) {
            if (other.peer != accepted.peer && other.peer != accepted.host) {
                session_.notices.peer_event({message::PeerEvent::Type::joined, other.peer, other.players});
            }
        }
    }
    session_.host = accepted.host;
    session_.players = accepted.players;
    session_.token = accepted.token;
    session_.epoch = accepted.epoch;
    next_match_number_.reset();

    // A game that cannot be made again is kept, if the host may offer another match.
    const HostRules& rules = session_.rules;
    const bool keeps_game = !make_game_ && rules.may_offer_again();
    Game game = keeps_game ? *game_ : *std::exchange(game_, std::nullopt);
    if (game.world.tick() != accepted.start) {
        game.world.set_tick(accepted.start);
    }
    const bool is_same_match = accepted.match_number == session_.match_state.number;
    session_.create_match(std::move(game),
                          {signature_.schema, signature_.input, signature_.input_size, accepted.world},
                          accepted.match_number);
    if (const auto commands = std::exchange(unsent_commands_, nullptr); commands && is_same_match) {
        session_.match->local_input().waiting_commands() = std::move(*commands);
    }
    host.open(accepted.tag, round_trip_, accepted.reads_zstd, *session_.match, session_.settings.tick_rate);
    return {};
}

} // namespace retick::detail
