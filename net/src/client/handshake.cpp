#include "client/handshake.hpp"

#include "protocol/compatibility.hpp"
#include "session/validate_options.hpp"

#include <algorithm>

namespace retick::detail {

ClientHandshake::ClientHandshake(SessionContext& session, JoinOptions options, std::optional<Game> game,
                                 GameFactory make_game)
    : session_(session), options_(std::move(options)), game_(std::move(game)),
      make_game_(std::move(make_game)) {}

Outcome ClientHandshake::wait_for_host(Time elapsed) {
    waited_for_host_ += elapsed;
    if (waited_for_host_ >= options_.connect_timeout) {
        return Ending{EndReason::unreachable, "no host answered within " + name_of(options_.connect_timeout)};
    }
    return {};
}

void ClientHandshake::send_hello(Connection& host) {
    host.send(message::Hello{.game_version = session_.options.game_version});
    last_sent_at_ = session_.now;
}

Outcome ClientHandshake::on(const message::MatchInfo& info, Connection& host) {
    if (const Result<> valid = validate(info.settings); !valid) {
        return protocol_error("in the host's settings, " + valid.error().message);
    }
    round_trip_ = session_.now - last_sent_at_;
    session_.settings = info.settings;
    if (Outcome made = game_ ? Outcome{} : make_game(); !made) {
        return made;
    }
    if (const message::CommandTypes types = own_command_types(); !types.commands.empty()) {
        host.send(types);
    }
    host.send(message::JoinRequest{signature_of(*game_), options_.local_players, round_trip_, options_.token,
                                   options_.ticket});
    last_sent_at_ = session_.now;
    return {};
}

Outcome ClientHandshake::make_game() {
    Result<Game> made = make_game_(session_.settings);
    if (const Result<> valid = made ? validate(*made, options_.local_players > 0) : made.error(); !valid) {
        return Ending{EndReason::game_error, "the client could not make its game: " + valid.error().message};
    }
    game_ = std::move(*made);
    has_made_game_ = true;
    return {};
}

Outcome ClientHandshake::on(const message::JoinAccepted& accepted) {
    const MatchSettings& settings = session_.settings;
    const bool has_such_slots = (accepted.players - PlayerSet::first(settings.players)).empty();
    if (!has_such_slots || accepted.players.empty() != (options_.local_players == 0)) {
        return protocol_error("the host gave the slot mask " + std::to_string(accepted.players.mask()) +
                              " to a client with " + std::to_string(options_.local_players) +
                              " players, in a match of " + std::to_string(settings.players));
    }
    if (accepted.peer == PeerId::host || accepted.peer == PeerId::none) {
        return protocol_error("the host gave the client the reserved id " +
                              std::to_string(static_cast<std::uint64_t>(accepted.peer)));
    }
    if (const Result<> valid = validate_end_tick(settings, game_->world.tick()); !valid) {
        return protocol_error("in the host's settings, " + valid.error().message);
    }
    round_trip_ = std::min(round_trip_, session_.now - last_sent_at_);
    return {};
}

} // namespace retick::detail
