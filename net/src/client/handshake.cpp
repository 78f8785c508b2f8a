#include "client/handshake.hpp"

#include "match/validate_options.hpp"
#include "protocol/compatibility.hpp"

#include <algorithm>

namespace retick::detail {

ClientHandshake::ClientHandshake(const LocalPeer& local, Transport& transport, Membership& members,
                                 CurrentMatch& match, JoinPlan plan)
    : local_(local), transport_(transport), members_(members), match_(match),
      options_(std::move(plan.options)), game_(std::move(plan.game)), make_game_(std::move(plan.make_game)) {}

void ClientHandshake::continue_after_hosting() {
    has_been_offered_ = true;
    signature_ = game_ ? signature_of(*game_) : signature_;
}

JoinPlan ClientHandshake::take_plan() {
    return {std::move(options_), std::move(game_), std::move(make_game_)};
}

Outcome ClientHandshake::wait_for_host(Time elapsed, bool is_transport_used) {
    const TransportStatus status = transport_.transport_status();
    if (status.error && !status.connecting) {
        return Ending{EndReason::unreachable, status.error->message};
    }
    waited_for_host_ += status.connecting ? Time{} : elapsed;
    if (waited_for_host_ < options_.connect_timeout) {
        return {};
    }
    const bool cannot_dial = is_transport_used && transport_.dial_support() == nullptr;
    return Ending{EndReason::unreachable,
                  "no host answered within " + name_of(options_.connect_timeout) +
                      (cannot_dial
                           ? ": an earlier session has closed this transport's connection, so make a new "
                             "transport, or keep one session for all matches with HostOptions::lobby"
                           : "")};
}

void ClientHandshake::send_hello(Connection& host) {
    host.send(message::Hello{.game_version = local_.options().game_version});
    if (const message::CommandTypes types = own_command_types(); !types.commands.empty()) {
        host.send(types);
    }
    if (local_.options().profile != PeerProfile{}) {
        host.send(message::SetProfile{local_.options().profile});
    }
    signature_ = game_ ? signature_of(*game_) : signature_;
    host.send(message::Application{.players = options_.local_players,
                                   .wanted_slots = options_.wanted_slots,
                                   .token = options_.token,
                                   .ticket = options_.ticket,
                                   .game = game_ ? std::optional{signature_} : std::nullopt});
    last_sent_at_ = local_.now();
}

Outcome ClientHandshake::take_rules(const message::MatchInfo& info) {
    if (const Result<> valid = validate(info.settings); !valid) {
        return protocol_error("in the host's settings, " + valid.error().message);
    }
    if (!(info.resumed_players - PlayerSet::first(info.settings.players)).empty()) {
        return protocol_error("the host resumes players who have no slot");
    }
    if (has_been_offered_) {
        return members_.rules().may_offer_again() && info.rules == members_.rules()
                   ? Outcome{}
                   : unexpected(info, "the client has a match");
    }
    members_.take_rules(info.rules);
    if (info.rules.migrate_host) {
        DialSupport* const support = transport_.dial_support();
        if (support == nullptr) {
            return Ending{EndReason::game_error,
                          "the host has migrate_host on, but the client's transport has no DialSupport"};
        }
        if (const Result<> safe = validate_secret("a token of migrate_host", transport_, local_.options());
            !safe) {
            return Ending{EndReason::game_error, safe.error().message};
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
        round_trip_ = is_first ? local_.now() - last_sent_at_ : host.round_trip();
    }
    if (match_) {
        unsent_commands_ = std::make_unique<LocalInput::WaitingCommands>(
            std::move(match_->runner().local_input().waiting_commands()));
    }
    const bool is_new_match =
        follows_match && members_.is_admitted() && info.rules.lobby && options_.local_players > 0;
    next_match_number_ = is_new_match && !info.rules.send_world
                             ? std::optional{next_match_number_.value_or(match_.number()) + 1}
                             : std::nullopt;
    host.close();
    match_.prepare_next(info.settings, info.resumed_players);
    if (Outcome made = make_game_ ? make_game() : Outcome{}; !made) {
        return made;
    }
    host.send(message::JoinRequest{.game = signature_, .round_trip = round_trip_, .offer = info.offer});
    last_sent_at_ = local_.now();
    return {};
}

void ClientHandshake::assume_acceptance() {
    if (next_match_number_ && !match_ && validate_end_tick(match_.settings(), game_->world.tick())) {
        members_.move_to(members_.roster().players_of(members_.id()));
        match_.create(*game_, signature_, *next_match_number_, members_.rules().migrate_host);
        unsent_commands_.reset();
    }
}

bool ClientHandshake::may_host_a_rematch_of_a_sent_world() const noexcept {
    const HostRules& rules = members_.rules();
    return rules.send_world && rules.lobby && rules.migrate_host && options_.local_players > 0;
}

void ClientHandshake::keep_starting_world() {
    if (may_host_a_rematch_of_a_sent_world()) {
        game_->world = match_->sim().world();
        signature_ = signature_of(*game_);
    }
}

Outcome ClientHandshake::make_game() {
    game_.reset();
    Result<Game> made = make_game_(match_.settings());
    if (const Result<> valid = made ? validate(*made, options_.local_players > 0) : made.error(); !valid) {
        return Ending{EndReason::game_error, "the client could not make its game: " + valid.error().message};
    }
    game_ = std::move(*made);
    signature_ = signature_of(*game_);
    has_made_game_ = true;
    return {};
}

Outcome ClientHandshake::check(const message::JoinAccepted& accepted) const {
    const MatchSettings& settings = match_.settings();
    const bool has_such_slots = (accepted.players - PlayerSet::first(settings.players)).empty();
    if (!has_such_slots || accepted.players.empty() != (options_.local_players == 0)) {
        return protocol_error("the host gave the slot mask " + std::to_string(accepted.players.mask()) +
                              " to a client with " + std::to_string(options_.local_players) +
                              " players, in a match of " + std::to_string(settings.players));
    }
    const bool keeps_ids =
        !members_.is_admitted() || (accepted.peer == members_.id() && accepted.host == members_.host());
    if (accepted.peer == PeerId::host || accepted.peer == accepted.host || !keeps_ids ||
        members_.roster().find(accepted.peer) == nullptr) {
        return protocol_error("the host gave the client the id " +
                              std::to_string(static_cast<std::uint64_t>(accepted.peer)) +
                              ", which it cannot have");
    }
    const bool has_hosts_world = accepted.world == signature_.world && accepted.start == game_->world.tick();
    if (!has_hosts_world &&
        (!members_.rules().send_world || std::abs(accepted.start.value) > max_start_tick)) {
        return protocol_error("the host accepted a client whose starting world differs from its own");
    }
    if (accepted.phase == MatchPhase::finished && !members_.rules().lobby) {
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
    if (!members_.is_admitted()) {
        round_trip_ = std::min(round_trip_, local_.now() - last_sent_at_);
    }
    members_.join(accepted);
    next_match_number_.reset();

    // A game that cannot be made again is kept, if there may be another match.
    const HostRules& rules = members_.rules();
    const bool keeps_game = make_game_ ? may_host_a_rematch_of_a_sent_world() : rules.may_offer_again();
    Game game = keeps_game ? *game_ : *std::exchange(game_, std::nullopt);
    if (game.world.tick() != accepted.start) {
        game.world.set_tick(accepted.start);
    }
    const bool is_same_match = accepted.match_number == match_.number();
    GameSignature hosts_game = signature_;
    hosts_game.world = accepted.world;
    match_.create(std::move(game), hosts_game, accepted.match_number, rules.migrate_host);
    if (const auto commands = std::exchange(unsent_commands_, nullptr); commands && is_same_match) {
        match_->runner().local_input().waiting_commands() = std::move(*commands);
    }
    host.open(accepted.tag, round_trip_, accepted.reads_zstd, match_->runner(), match_.settings().tick_rate);
    return {};
}

} // namespace retick::detail
