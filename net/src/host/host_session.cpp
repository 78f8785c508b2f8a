#include "host/host_session.hpp"

#include "lobby/relay.hpp"
#include "lobby/reseating.hpp"
#include "protocol/compatibility.hpp"
#include "session/endings.hpp"
#include "session/validate_options.hpp"

#include <algorithm>

namespace retick::detail {

HostSession::HostSession(SessionContext& context, Game game, const HostOptions& options)
    : SessionRole(context),
      clients_(context, [this](const ClientRecord& client, const Ending& why) { on_leave(client, why); }),
      handshake_(context, clients_, {options.admit, options.assign_slots, options.entropy}),
      successors_(context, clients_) {
    context.rules = {.send_world = options.send_world,
                     .lobby = options.lobby,
                     .migrate_host = options.migrate_host,
                     .has_admit = options.admit != nullptr,
                     .has_assign_slots = options.assign_slots != nullptr,
                     .start_with = options.start_with.value_or(options.match.players),
                     .max_spectators = options.max_spectators,
                     .hold_slots_for = options.hold_slots_for};
    context.id = PeerId::host;
    context.players =
        lowest(options.wanted_slots.empty() ? PlayerSet::first(options.match.players) : options.wanted_slots,
               options.local_players);
    std::optional<TokenCheck> token;
    if (options.migrate_host) {
        token.emplace(context.token.emplace(handshake_.new_token()));
    }
    context.slots.take(context.players, token);
    context.roster.set({{context.id, context.players, context.options.profile}});
    create_match(std::move(game));
}

HostSession::HostSession(SessionContext& context, Takeover takeover)
    : SessionRole(context),
      clients_(context, [this](const ClientRecord& client, const Ending& why) { on_leave(client, why); }),
      handshake_(context, clients_, std::move(takeover.admission)), successors_(context, clients_) {
    context.match->become_host(context.players);
    match_.emplace(context, clients_);
    takeover_.emplace(context, clients_, handshake_, *match_, takeover);
    successors_.on_takeover(takeover.is_handover);
    for (const Takeover::Arrival& arrival : takeover.arrivals) {
        ClientRecord& client = clients_.accept(arrival.connection);
        if (const Outcome followed = arrival.follow ? takeover_->on(client, *arrival.follow) : Outcome{};
            !followed) {
            clients_.disconnect(client, followed.ending());
        }
    }
}

void HostSession::create_match(Game game) {
    const GameSignature signature = signature_of(game);
    context_.create_match(std::move(game), signature, context_.match_state.number + 1);
    context_.match->local_input().assign(context_.players, context_.match->start());
    match_.emplace(context_, clients_);
}

bool HostSession::is_in_lobby() const noexcept {
    return !shutdown_ && (match_->phase() == MatchPhase::waiting ||
                          (context_.rules.lobby && match_->is_finished_everywhere()));
}

Result<> HostSession::set_match(Game game, const MatchSettings& settings) {
    if (!context_.rules.lobby || !is_in_lobby()) {
        return Error{
            ErrorCode::invalid_argument,
            context_.rules.lobby
                ? "the match can be changed only before it starts, and after it has finished on every peer"
                : "set_match needs HostOptions::lobby"};
    }
    if (Result<> valid = validate(settings, game, !context_.players.empty()); !valid) {
        return valid;
    }
    if (const int taken = context_.slots.taken_count(); taken > settings.players) {
        return Error{ErrorCode::invalid_argument, "players is " + std::to_string(settings.players) +
                                                      ", but " + std::to_string(taken) + " are in the lobby"};
    }
    next_match_.emplace(NextMatch{std::move(game), settings});
    should_start_ = false;
    return {};
}

Result<> HostSession::start() {
    if (!next_match_ && match_->phase() != MatchPhase::waiting) {
        return Error{ErrorCode::invalid_argument,
                     match_->phase() == MatchPhase::started
                         ? "the match has started already"
                         : "the match has finished, so set_match must come first"};
    }
    should_start_ = true;
    return {};
}

Result<> HostSession::set_paused(bool paused) {
    if (live_state() != SessionState::running) {
        return Error{ErrorCode::invalid_argument, "only a running match can be paused"};
    }
    match_->set_paused(paused);
    return {};
}

Result<> HostSession::send_command(std::span<const std::byte> command) {
    if (!next_match_ && match_->phase() == MatchPhase::finished) {
        return Error{ErrorCode::invalid_argument, "the match has finished, and takes no more commands"};
    }
    return (next_match_ ? next_match_->commands : match_->commands().waiting()).add(command);
}

Ending HostSession::leave_reason() const {
    return host_left();
}

SessionState HostSession::live_state() const noexcept {
    if (is_in_lobby()) {
        return SessionState::waiting;
    }
    if (shutdown_ || match_->phase() == MatchPhase::finished) {
        return SessionState::closing;
    }
    return match_->is_running() ? SessionState::running : SessionState::waiting;
}

void HostSession::begin_frame(Time elapsed) {
    clients_.begin_frame(elapsed, std::exchange(ticks_confirmed_, 0));
    if (takeover_ && takeover_->is_complete()) {
        takeover_.reset();
    }
    if (next_match_ && !takeover_ && !shutdown_) {
        change_match();
    }
}

void HostSession::change_match() {
    NextMatch next = *std::exchange(next_match_, std::nullopt);
    context_.settings = std::move(next.settings);
    reseat(context_, clients_);
    match_.reset();
    context_.drop_match();
    create_match(std::move(next.game));
    match_->commands().waiting() = std::move(next.commands);
    for (ClientRecord& client : clients_) {
        if (client.is_admitted() || client.stage == ClientStage::awaiting_join_request) {
            handshake_.offer_match(client);
        }
    }
}

void HostSession::on_event(const TransportEvent& event) {
    ClientRecord* const client = clients_.find(event.connection);
    if (client == nullptr) {
        if (event.kind == TransportEvent::Kind::connected) {
            clients_.accept(event.connection);
        }
    } else if (event.kind == TransportEvent::Kind::disconnected) {
        if (!HostTakeover::await_again(*client)) {
            clients_.remove(*client, {EndReason::connection_lost, "the connection was closed"});
        }
    } else if (event.kind == TransportEvent::Kind::message) {
        if (const Outcome received = receive(*client, event); !received) {
            clients_.disconnect(*client, received.ending());
        }
    }
}

template <class Body>
Outcome HostSession::handle(ClientRecord& client, const Body& body) {
    using namespace message;
    if constexpr (IsOneOf<Body, Hello, CommandTypes>) {
        return shutdown_ && !client.is_admitted() ? host_left() : handshake_.on(client, body);
    } else if constexpr (std::is_same_v<Body, JoinRequest>) {
        return shutdown_ ? host_left() : handshake_.on(client, body, match_->phase());
    } else if constexpr (IsOneOf<Body, SetProfile, UserMessage>) {
        return relay(context_, clients_, client, body);
    } else if constexpr (IsOneOf<Body, RequestState, CaughtUp>) {
        // It may have crossed the offer of another match.
        const bool is_stale = client.stage == ClientStage::changing_match && client.user_messages.take();
        return is_stale ? Outcome{} : match_->late_join().on(client, body);
    } else if constexpr (std::is_same_v<Body, HostCommandsReceived>) {
        return HostCommandSender::on(client, body);
    } else if constexpr (std::is_same_v<Body, Finished>) {
        return match_->on(client, body);
    } else if constexpr (IsOneOf<Body, Checksum, HashList, Resynced>) {
        if (client.checker) {
            return client.checker->on(body);
        }
    } else if constexpr (std::is_same_v<Body, Follow>) {
        if (client.stage == ClientStage::awaiting_hello) {
            return takeover_ ? takeover_->on(client, body) : missed_migration();
        }
    } else if constexpr (std::is_same_v<Body, Moved>) {
        if (client.is_admitted() && context_.rules.migrate_host) {
            successors_.on(client, body);
            return {};
        }
    } else if constexpr (std::is_same_v<Body, Leave>) {
        if (client.is_admitted() && !std::exchange(client.leaves_on, body.tick)) {
            return {};
        }
    } else if constexpr (std::is_same_v<Body, Disconnect>) {
        // The reason is the client's own claim, so it decides no more than whether its slots are held.
        const bool has_left = body.ending.reason == EndReason::left;
        clients_.remove(client,
                        {has_left ? EndReason::left : EndReason::connection_lost, body.ending.message});
        return {};
    }
    return unexpected(body, situation_of(client.stage));
}

Outcome HostSession::receive(ClientRecord& client, const TransportEvent& event) {
    if (std::exchange(client.is_following, false)) {
        successors_.on_answer(client.id);
    }
    // Other messages are limited where they are read, or are steps of the protocol, which has only so many.
    const bool is_repeatable = event.channel == Channel::input || client.stage == ClientStage::disconnecting;
    const std::uint64_t progress = client.connection.transfer_progress();
    if (Outcome read = client.connection.receive(event, context_.now,
                                                 [&](const auto& body) { return handle(client, body); });
        !read || !is_repeatable) {
        return read;
    }
    if (client.connection.transfer_progress() == progress && !client.packets.take()) {
        return over_limit("the client sent too many messages: the limit is " +
                          std::to_string(static_cast<int>(input_packets_per_second)) + " a second");
    }
    return match_->authority().accept_inputs(client);
}

void HostSession::on_leave(const ClientRecord& client, const Ending& why) {
    match_->authority().remove_players(client);
    successors_.on_leave(client, why);
    // A stranger that never got to play must not keep others out.
    const bool has_played = match_->phase() != MatchPhase::waiting &&
                            (client.stage == ClientStage::playing || client.is_rejoining);
    context_.slots.vacate(client.players, client.kick_reason ? EndReason::kicked : why.reason,
                          has_played ? std::optional{context_.now + context_.rules.hold_slots_for}
                                     : std::nullopt);
}

void HostSession::run_frame(Time elapsed) {
    send_own_messages(context_, clients_);
    if (takeover_) {
        takeover_->update();
    }
    start_if_ready();
    if (const std::optional<Ending> ending =
            shutdown_ && shutdown_->is_leaving() ? std::nullopt : successors_.update(match_->phase())) {
        end(*ending);
        return;
    }
    leave_if_ready();
    match_->simulate(elapsed);
    if (!shutdown_ && !context_.rules.lobby && match_->phase() == MatchPhase::finished) {
        shutdown_ = HostShutdown::at_end_tick();
    }
    update_clients(elapsed);
    if (is_in_lobby() && match_->phase() == MatchPhase::finished) {
        context_.report_finish();
    }
    uplink_.send(clients_, context_.now, match_->take_progress());

    if (const std::optional<Ending> ending =
            shutdown_ ? shutdown_->update(context_, clients_) : std::nullopt) {
        end(*ending);
    }
    match_->trim_history();
}

void HostSession::start_if_ready() {
    const bool is_wanted =
        should_start_ || (!context_.rules.lobby && context_.slots.taken_count() >= context_.rules.start_with);
    const auto holds_up_start = [](const ClientRecord& client) {
        return client.stage == ClientStage::awaited || (client.is_loading() && !client.players.empty());
    };
    if (context_.asked_to_leave_at || next_match_ || match_->phase() != MatchPhase::waiting || !is_wanted ||
        std::any_of(clients_.begin(), clients_.end(), holds_up_start)) {
        return;
    }
    should_start_ = false;
    match_->start();
    for (ClientRecord& client : clients_) {
        if (client.is_loading() && client.stage != ClientStage::changing_match) {
            handshake_.offer_match(client); // nobody waits for a spectator, so it joins late
        }
    }
}

/// A host that leaves its lobby first sees to it that its successors have the match.
bool HostSession::is_handing_out_match() const noexcept {
    const auto is_loading = [](const ClientRecord& client) {
        return client.is_successor && client.is_loading() && client.stage != ClientStage::awaited;
    };
    return context_.now - *context_.asked_to_leave_at < context_.options.timeout &&
           std::any_of(clients_.begin(), clients_.end(), is_loading);
}

void HostSession::leave_if_ready() {
    const MatchRunner& match = *context_.match;
    const LocalInput& own = context_.match->local_input();
    const bool has_commands =
        !context_.match_state.pause.tick && (own.has_waiting_commands() || own.has_unconfirmed_commands() ||
                                             match_->commands().has_unconfirmed());
    if ((shutdown_ && shutdown_->is_leaving()) ||
        !is_ready_to_leave(has_commands || successors_.is_ahead()) || is_handing_out_match()) {
        return;
    }
    // The clients go at once if they can play on without this host, or have nothing to check.
    const bool hands_over = !context_.successors.empty() && !shutdown_;
    const bool ends_match = !hands_over && !is_in_lobby() &&
                            match.log().first_incomplete_tick() > match.start() &&
                            context_.match_state.pause.lasting_tick() != match.start();
    if (ends_match && match_->phase() != MatchPhase::finished) {
        match_->end_for_leaving();
        context_.match->sim().set_confirm_limit(match.sim().confirm_limit() ? context_.end_tick()
                                                                            : std::nullopt);
    }
    shutdown_ = HostShutdown::on_leave(context_.now + (ends_match ? context_.options.timeout : Time{}));
}

void HostSession::update_clients(Time elapsed) {
    for (ClientRecord& client : clients_) {
        Outcome updated = clients_.check_timeouts(client);
        if (updated && client.is_admitted()) {
            updated = match_->update_client(client, elapsed);
        }
        if (!updated) {
            clients_.disconnect(client, updated.ending());
        }
    }
}

void HostSession::on_confirmed(const ConfirmedStep& step) {
    ++ticks_confirmed_;
    match_->on_confirmed(step);
}

void HostSession::disconnect_all(const Ending& ending) {
    const bool has_lost_role =
        ending.reason == EndReason::cut_off || ending.reason == EndReason::host_replaced;
    clients_.disconnect_all({has_lost_role ? ending.reason : EndReason::host_left, ending.message});
}

} // namespace retick::detail
