#include "host/host_session.hpp"

#include "host/pacing.hpp"
#include "protocol/compatibility.hpp"
#include "session/endings.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

/// The oldest tick whose inputs or checksum the host still keeps for this client.
Tick oldest_needed_by(const ClientRecord& client) {
    return client.checker ? std::min(client.connection.inputs().acknowledged(), client.checker->agreed())
                          : client.admitted_on;
}

InputFiller make_filler(Game& game, const MatchSettings& settings) {
    const TickInputs neutral = game.step.first_inputs(1);
    return {settings.replace_late_inputs ? std::move(game.filler) : Predictor{}, neutral.input_bytes({}),
            settings.players, settings.tick_rate};
}

} // namespace

HostSession::HostSession(Transport& transport, Game game, const HostOptions& options)
    : SessionBase(transport, options.local, options.match),
      start_with_(options.start_with.value_or(options.match.players)),
      slots_(options.match.players, options.hold_slots_for),
      past_{.states = PastStates{options.local.desync_memory}},
      clients_(context_, transport, static_cast<std::size_t>(options.match.players + options.max_spectators),
               [this](const ClientRecord& client, const Ending& why) { on_leave(client, why); }),
      handshake_(context_, clients_, slots_, options, signature_of(game)),
      authority_(context_, clients_, PlayerSet::first(options.local_players),
                 make_filler(game, options.match)),
      deadline_(context_, clients_, options.local_players > 0),
      late_join_(context_, clients_, authority_, past_) {
    past_.checksums.push() = hash(game.world);
    create_match(std::move(game), PeerId::host, PlayerSet::first(options.local_players));
    slots_.take(players(), std::nullopt);
    context_.match->local_input().assign(players());
}

Ending HostSession::leave_reason() const {
    return host_left();
}

SessionState HostSession::live_state() const noexcept {
    if (shutdown_) {
        return SessionState::closing;
    }
    return is_running_ ? SessionState::running : SessionState::waiting;
}

void HostSession::begin_frame(Time elapsed) {
    clients_.begin_frame(elapsed, std::exchange(ticks_confirmed_, 0));
}

void HostSession::on_event(const TransportEvent& event) {
    ClientRecord* const client = clients_.find(event.connection);
    if (client == nullptr) {
        if (event.kind == TransportEvent::Kind::connected) {
            clients_.accept(event.connection);
        }
    } else if (event.kind == TransportEvent::Kind::disconnected) {
        clients_.remove(*client, {EndReason::connection_lost, "the connection was closed"});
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
        return handshake_.on(client, body);
    } else if constexpr (std::is_same_v<Body, JoinRequest>) {
        return shutdown_ ? host_left() : handshake_.on(client, body, starts_at_.has_value());
    } else if constexpr (IsOneOf<Body, RequestState, CaughtUp>) {
        return late_join_.on(client, body);
    } else if constexpr (IsOneOf<Body, Checksum, HashList, Resynced>) {
        if (client.checker) {
            return client.checker->on(body);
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
    // Other messages need no rate limit: each is a step of the protocol, which has only so many, or an error.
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
    return authority_.accept_inputs(client);
}

void HostSession::on_leave(const ClientRecord& client, const Ending& why) {
    authority_.remove_players(client);
    // A stranger that never got to play must not keep others out.
    const bool has_played = starts_at_ && (client.stage == ClientStage::playing || client.is_rejoining);
    slots_.vacate(client.players, client.kick_reason ? EndReason::kicked : why.reason, has_played,
                  context_.now);
}

void HostSession::run_frame(Time elapsed) {
    if (!(shutdown_ && shutdown_->is_leaving()) && is_ready_to_leave()) {
        shutdown_ = HostShutdown::on_leave(context_);
    }
    if (!shutdown_ && !starts_at_ && slots_.taken_count() >= start_with_) {
        schedule_start();
    }
    if (starts_at_) {
        simulate(elapsed);
        late_join_.send_states();
        late_join_.drop_hopeless_download();
    }

    for (ClientRecord& client : clients_) {
        if (const Outcome updated = update_client(client, elapsed); !updated) {
            clients_.disconnect(client, updated.ending());
        }
    }
    // An unpaced match does not wait for a resend to pass on its rulings.
    const Tick incomplete = context_.match->log().first_incomplete_tick();
    const bool has_rulings =
        std::exchange(inputs_sent_before_, incomplete) != incomplete && !context_.settings.paced;
    uplink_.send(clients_, context_.now, context_.match->take_progress() || has_rulings);

    if (const std::optional<Ending> ending =
            shutdown_ ? shutdown_->update(context_, clients_) : std::nullopt) {
        end(*ending);
    }
    trim_history();
}

void HostSession::schedule_start() {
    const Time delay = start_delay(context_, clients_);
    starts_at_ = context_.now + delay;
    for (ClientRecord& client : clients_) {
        if (client.stage == ClientStage::in_lobby) {
            authority_.add_players(client, context_.match->start());
            client.connection.send(message::Start{delay});
            client.checker.emplace(context_, past_, client.connection, client.id, client.first_input);
        }
    }
}

/// Replaces what is missing of the inputs that this frame's ticks would make late.
void HostSession::meet_deadline(Time elapsed) {
    const MatchSettings& settings = context_.settings;
    if (shutdown_ || !(settings.replace_late_inputs || settings.adaptive_delay)) {
        return;
    }
    deadline_.update();
    if (settings.replace_late_inputs && context_.now >= *starts_at_) {
        const MatchRunner& match = *context_.match;
        const Tick end = match.tick_after(elapsed, settings.paced) - deadline_.ticks();
        authority_.replace_late_inputs(std::max(end, match.start() + 1)); // the first tick is never predicted
    }
}

void HostSession::simulate(Time elapsed) {
    MatchRunner& match = *context_.match;
    authority_.fill_empty_slots();
    meet_deadline(elapsed);
    if (state() == SessionState::waiting && match.prepare(context_.input_delay()) &&
        context_.now >= *starts_at_) {
        is_running_ = true;
        report_start();
        elapsed = {};
    }
    if (state() == SessionState::running) {
        advance_match(elapsed, host_advance_params(context_, clients_));
        if (match.is_stalled()) {
            authority_.count_stall();
        }
        if (context_.settings.paced && match.sim().tick() != context_.settings.end_tick) {
            window_check_.update(context_, clients_);
        }
        authority_.fill_empty_slots();
    } else {
        match.rollback_if_mispredicted();
    }
    if (!shutdown_) {
        authority_.drop_stalling_clients(elapsed);
    }
    if (state() == SessionState::running && match.is_over()) {
        shutdown_ = HostShutdown::at_end_tick(context_);
    }
}

/// Fails if the client is to go, for a good reason or a bad one.
Outcome HostSession::update_client(ClientRecord& client, Time elapsed) {
    if (Outcome in_time = clients_.check_timeouts(client); !in_time || !client.is_admitted()) {
        return in_time;
    }
    client.connection.inputs().update_estimates(context_.now);
    if (InputAuthority::has_all_inputs_of_leaver(client)) {
        return client_left();
    }
    if (const int max_lag = context_.limits().lag;
        context_.match->sim().confirmed() - oldest_needed_by(client) > max_lag) {
        return Ending{EndReason::fell_behind,
                      "the client fell more than " + std::to_string(max_lag) + " ticks behind"};
    }
    if (!client.checker) {
        return {};
    }
    if (Outcome in_sync = client.checker->update(elapsed); !in_sync) {
        return in_sync;
    }
    return client.checker->is_finished() ? match_finished(context_.settings) : Outcome{};
}

void HostSession::on_confirmed(const ConfirmedStep& step) {
    ++ticks_confirmed_;
    if (context_.checksum_schedule().includes(step.after.tick())) {
        past_.checksums.push() = hash(step.after);
    }
    bool is_checked = false;
    for (ClientRecord& client : clients_) {
        if (client.checker) {
            client.checker->on_confirmed(step.after);
            is_checked = true;
        }
    }
    if (is_checked) {
        past_.states.add(step);
    }
}

void HostSession::trim_history() {
    MatchRunner& match = *context_.match;
    const Tick confirmed = match.sim().confirmed();
    Tick inputs_from = confirmed - 1; // a late joiner's log starts a tick before its state
    Tick agreed = confirmed;
    for (const ClientRecord& client : clients_) {
        if (client.checker) {
            inputs_from = std::min(inputs_from, client.connection.inputs().acknowledged());
            agreed = std::min(agreed, client.checker->agreed());
        }
    }
    match.log().drop_before(inputs_from);
    past_.states.drop_before(agreed);
    past_.checksums.drop_before(context_.checksum_schedule().index_from(agreed));
}

void HostSession::disconnect_all(const Ending& ending) {
    clients_.disconnect_all({EndReason::host_left, ending.message});
}

} // namespace retick::detail
