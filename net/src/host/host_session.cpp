#include "host/host_session.hpp"

#include "host/migration/parting_inputs.hpp"
#include "match/election_times.hpp"
#include "match/reports/endings.hpp"
#include "match/validate_options.hpp"
#include "protocol/compatibility.hpp"

#include <algorithm>

namespace retick::detail {

HostSession::HostSession(const LocalPeer& local, const Endpoint& endpoint, Membership& members,
                         CurrentMatch& match, UserMessages& messages, Reports& reports, Admission admission)
    : local_(local), members_(members), match_(match), reports_(reports),
      clients_(local, endpoint, reports.notices,
               [this](const ClientRecord& client, const Ending& why) { on_leave(client, why); }),
      roster_(local, members, clients_, reports.notices), relay_(members, messages, clients_, roster_),
      handshake_(local, endpoint.transport, members, match, clients_, roster_, std::move(admission)),
      succession_(local, members, match, clients_, roster_) {}

HostSession::HostSession(const LocalPeer& local, const Endpoint& endpoint, Membership& members,
                         CurrentMatch& match, UserMessages& messages, Reports& reports, Game game,
                         const HostOptions& options)
    : HostSession(local, endpoint, members, match, messages, reports,
                  Admission{options.admit, options.assign_slots, options.entropy}) {
    const HostRules rules{.send_world = options.send_world,
                          .lobby = options.lobby,
                          .migrate_host = options.migrate_host,
                          .has_admit = options.admit != nullptr,
                          .has_assign_slots = options.assign_slots != nullptr,
                          .start_with = options.start_with.value_or(options.match.players),
                          .max_spectators = options.max_spectators,
                          .hold_slots_for = handshake_.may_send_tokens() ? options.hold_slots_for : Time{}};
    const PlayerSet wanted =
        options.wanted_slots.empty() ? PlayerSet::first(options.match.players) : options.wanted_slots;
    members.become_first_host(rules, lowest(wanted, options.local_players),
                              options.migrate_host ? std::optional{handshake_.new_token()} : std::nullopt,
                              local.options().profile);
    match.prepare_next(options.match);
    create_match(std::move(game));
}

HostSession::HostSession(const LocalPeer& local, const Endpoint& endpoint, Membership& members,
                         CurrentMatch& match, UserMessages& messages, Reports& reports, Takeover takeover)
    : HostSession(local, endpoint, members, match, messages, reports, std::move(takeover.admission)) {
    const Time now = local.now();
    match->runner().log() = std::move(takeover.log);
    match->pause().apply(takeover.pause, now);
    match->runner().become_host(members.players());
    const PeerId last_host = members.host();
    members.take_over(takeover.epoch, takeover.newcomers, takeover.is_handover,
                      takeover.has_started ? std::optional{now + members.rules().hold_slots_for}
                                           : std::nullopt);
    keep_parting_inputs(takeover.parting_inputs, members.roster().players(), match->runner().log());
    host_match();
    hosted_->commands().inherit(takeover.parting_commands);
    if (takeover.has_started) {
        hosted_->continue_started();
    }
    takeover_.emplace(
        members, match, clients_, roster_, handshake_, *hosted_,
        std::max(takeover.host_last_heard + longest_standstill, now + shortest_wait_for_players));
    succession_.on_takeover(last_host, std::move(takeover.voters));
    relay_.on_takeover();
    for (const Takeover::Arrival& arrival : takeover.arrivals) {
        ClientRecord& client = clients_.accept(arrival.connection);
        if (const Outcome followed = arrival.follow ? take_in(client, *arrival.follow) : Outcome{};
            !followed) {
            clients_.disconnect(client, followed.ending());
        }
    }
}

Outcome HostSession::take_in(ClientRecord& client, const message::Follow& follow) {
    Outcome followed = takeover_->on(client, follow);
    if (followed) {
        relay_.on_arrival(client);
    }
    return followed;
}

void HostSession::create_match(Game game) {
    const GameSignature signature = signature_of(game);
    match_.create(std::move(game), signature, match_.number() + 1, members_.rules().migrate_host);
    match_->runner().local_input().assign(members_.players(), match_->start());
    host_match();
}

void HostSession::host_match() {
    clients_.set_capacity(match_.settings().players + members_.rules().max_spectators);
    hosted_.emplace(local_, members_, *match_, clients_, reports_);
}

bool HostSession::is_in_lobby() const noexcept {
    return !shutdown_ && (hosted_->phase() == MatchPhase::waiting ||
                          (members_.rules().lobby && hosted_->is_finished_everywhere()));
}

Result<> HostSession::set_match(Game game, const MatchSettings& settings) {
    if (!members_.rules().lobby || !is_in_lobby()) {
        return Error{
            ErrorCode::invalid_argument,
            members_.rules().lobby
                ? "the match can be changed only before it starts, and after it has finished on every peer"
                : "set_match needs HostOptions::lobby"};
    }
    if (Result<> valid = validate(settings, game, !members_.players().empty(), members_.rules().migrate_host);
        !valid) {
        return valid;
    }
    if (const int taken = members_.slots().taken_count(); taken > settings.players) {
        return Error{ErrorCode::invalid_argument, "players is " + std::to_string(settings.players) +
                                                      ", but " + std::to_string(taken) + " are in the lobby"};
    }
    next_match_.emplace(NextMatch{std::move(game), settings});
    should_start_ = false;
    return {};
}

Result<> HostSession::start() {
    if (!next_match_ && hosted_->phase() != MatchPhase::waiting) {
        return Error{ErrorCode::invalid_argument,
                     hosted_->phase() == MatchPhase::started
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
    hosted_->set_paused(paused);
    return {};
}

Result<> HostSession::send_command(std::span<const std::byte> command) {
    if (!next_match_ && hosted_->phase() == MatchPhase::finished) {
        return Error{ErrorCode::invalid_argument, "the match has finished, and takes no more commands"};
    }
    return next_match_ ? next_match_->commands.add(command) : hosted_->commands().add(command);
}

SessionState HostSession::live_state() const noexcept {
    if (is_in_lobby()) {
        return SessionState::waiting;
    }
    if (shutdown_ || hosted_->phase() == MatchPhase::finished) {
        return SessionState::closing;
    }
    return hosted_->is_running() ? SessionState::running : SessionState::waiting;
}

void HostSession::begin_frame(Time elapsed) {
    clients_.begin_frame(elapsed, std::exchange(ticks_confirmed_, 0));
    if (takeover_ && takeover_->is_complete()) {
        takeover_.reset();
        relay_.on_all_arrived();
    }
    if (next_match_ && !takeover_ && !shutdown_) {
        change_match();
    }
}

void HostSession::change_match() {
    NextMatch next = *std::exchange(next_match_, std::nullopt);
    roster_.reseat(next.settings.players);
    hosted_.reset();
    match_.prepare_next(std::move(next.settings));
    create_match(std::move(next.game));
    hosted_->commands().waiting() = std::move(next.commands);
    for (ClientRecord& client : clients_) {
        if (client.is_admitted() || client.is(ClientStage::awaiting_join_request)) {
            handshake_.offer_match(client);
        }
    }
}

Outcome HostSession::on_event(const TransportEvent& event) {
    ClientRecord* const client = clients_.find(event.connection);
    if (client == nullptr) {
        if (event.kind == TransportEvent::Kind::connected) {
            clients_.accept(event.connection);
        }
    } else if (event.kind == TransportEvent::Kind::disconnected) {
        if (!client->await_again()) {
            clients_.remove(*client, {EndReason::connection_lost, "the connection was closed"});
        }
    } else if (event.kind == TransportEvent::Kind::message) {
        if (const Outcome received = receive(*client, event); !received) {
            clients_.disconnect(*client, received.ending());
        }
    }
    return {};
}

template <class Body>
Outcome HostSession::handle(ClientRecord& client, const Body& body) {
    using namespace message;
    if constexpr (IsOneOf<Body, Follow, RosterEntry>) {
        // A voter may have answered an `Electing` of this peer's before it heard that the election was over.
        const bool is_late = client.is_following() || (std::is_same_v<Body, RosterEntry> && takeover_ &&
                                                       client.is(ClientStage::awaiting_hello));
        if (is_late && client.link().charge_message(0)) {
            return {};
        }
    }
    client.on_adopted();
    if constexpr (IsOneOf<Body, Hello, CommandTypes>) {
        return shutdown_ && !client.is_admitted() ? host_left() : handshake_.on(client, body);
    } else if constexpr (IsOneOf<Body, Application, JoinRequest>) {
        return shutdown_ ? host_left() : handshake_.on(client, body, hosted_->phase());
    } else if constexpr (IsOneOf<Body, SetProfile, UserMessage>) {
        return relay_.on(client, body);
    } else if constexpr (IsOneOf<Body, RequestState, CaughtUp>) {
        // It may have crossed the offer of another match.
        const bool is_stale = client.is(ClientStage::changing_match) && client.link().charge_message(0);
        return is_stale ? Outcome{} : hosted_->late_join().on(client, body);
    } else if constexpr (std::is_same_v<Body, HostCommandsReceived>) {
        return HostCommandSender::on(client, body);
    } else if constexpr (std::is_same_v<Body, Finished>) {
        return hosted_->on(client, body);
    } else if constexpr (IsOneOf<Body, Checksum, HashList, Resynced>) {
        if (HostDesyncChecker* const checker = client.part().checker()) {
            Outcome checked = checker->on(body);
            if (!checked && checked.ending().reason == EndReason::desync) {
                hosted_->checkers().on_played_past_the_end(client);
            }
            return checked;
        }
    } else if constexpr (std::is_same_v<Body, Follow>) {
        if (client.is(ClientStage::awaiting_hello)) {
            return takeover_ ? take_in(client, body) : missed_migration();
        }
    } else if constexpr (IsOneOf<Body, Moved, Resign>) {
        if (client.is_admitted() && members_.rules().migrate_host) {
            succession_.on(client, body);
            return {};
        }
    } else if constexpr (std::is_same_v<Body, VotersReceived>) {
        if (client.is_admitted()) {
            return Succession::on(client, body, members_);
        }
    } else if constexpr (std::is_same_v<Body, Leave>) {
        if (client.is_admitted() && client.link().note_leave(body.tick)) {
            return {};
        }
    } else if constexpr (std::is_same_v<Body, Disconnect>) {
        // The reason is the client's own claim, so it decides no more than its vote against the host, and
        // whether its slots are held.
        if (body.ending.reason == EndReason::desync) {
            hosted_->checkers().on_played_past_the_end(client);
        }
        const bool has_left = body.ending.reason == EndReason::left;
        clients_.remove(client,
                        {has_left ? EndReason::left : EndReason::connection_lost, body.ending.message});
        return {};
    }
    return unexpected(body, client.situation());
}

Outcome HostSession::receive(ClientRecord& client, const TransportEvent& event) {
    if (event.channel == Channel::input) {
        client.on_adopted();
    } else if (client.is(ClientStage::disconnecting)) {
        // Its connection no longer reads anything, but this is how it answers `Disconnect`.
        if (const Result<Message> last = decode(event.message);
            last && std::holds_alternative<message::Resign>(*last)) {
            succession_.on(client, message::Resign{});
        }
    }
    // Other messages are limited where they are read, or are steps of the protocol, which has only so many.
    const bool is_repeatable = event.channel == Channel::input || client.is(ClientStage::disconnecting);
    const std::uint64_t progress = client.connection().transfer_progress();
    if (Outcome read = client.connection().receive(event, local_.now(),
                                                   [&](const auto& body) { return handle(client, body); });
        !read || !is_repeatable) {
        return read;
    }
    if (client.connection().transfer_progress() == progress && !client.link().charge_packet()) {
        return over_limit("the client sent too many messages: the limit is " +
                          std::to_string(static_cast<int>(input_packets_per_second)) + " a second");
    }
    return hosted_->authority().accept_inputs(client);
}

void HostSession::on_leave(const ClientRecord& client, const Ending& why) {
    hosted_->authority().remove_players(client);
    if (members_.rules().migrate_host && why.reason == EndReason::left) {
        send_parting_inputs(*match_, client.active_players(), clients_);
    }
    // A stranger that never got to play must not keep others out.
    const bool has_played = hosted_->phase() != MatchPhase::waiting &&
                            (client.is(ClientStage::playing) || client.seat().is_rejoining);
    roster_.remove(client, why, has_played);
}

Outcome HostSession::run_frame(Time elapsed) {
    relay_.send_own(local_.options().profile);
    if (takeover_) {
        takeover_->update(local_.now());
    }
    start_if_ready();
    if (Outcome is_hosting = update_succession(); !is_hosting) {
        return is_hosting;
    }
    leave_if_ready();
    hosted_->simulate(elapsed);
    if (!shutdown_ && !members_.rules().lobby && hosted_->phase() == MatchPhase::finished) {
        shutdown_ = HostShutdown::at_end_tick();
    }
    update_clients(elapsed);
    if (Outcome is_trusted = hosted_->checkers().check_host(); !is_trusted) {
        return is_trusted;
    }
    if (is_in_lobby() && hosted_->phase() == MatchPhase::finished) {
        hosted_->report_finish();
    }
    uplink_.send(clients_, local_.now(), hosted_->take_progress());
    if (shutdown_ && shutdown_->update(clients_, local_.now())) {
        return final_ending();
    }
    hosted_->trim_history();
    return {};
}

Ending HostSession::final_ending() const {
    if (!shutdown_->is_leaving()) {
        return match_finished(*match_->end().tick());
    }
    return {EndReason::left, members_.rules().migrate_host ? "the host left" : host_left().message};
}

Outcome HostSession::update_succession() {
    if (!members_.rules().migrate_host) {
        hosted_->on_quorum(match_->start() + max_match_length); // there will be no next host
        return {};
    }
    // A host that is shutting down has confirmed its last tick, has handed over, or has no successor.
    if (Outcome is_hosting = shutdown_ ? Outcome{} : succession_.update(hosted_->phase()); !is_hosting) {
        return is_hosting;
    }
    hosted_->on_quorum(succession_.acknowledged());
    return {};
}

void HostSession::start_if_ready() {
    const bool is_wanted = should_start_ || (!members_.rules().lobby &&
                                             members_.slots().taken_count() >= members_.rules().start_with);
    const auto holds_up_start = [](const ClientRecord& client) {
        return client.is(ClientStage::awaited) || (client.is_loading() && !client.players().empty());
    };
    if (local_.wants_to_leave() || next_match_ || hosted_->phase() != MatchPhase::waiting || !is_wanted ||
        std::any_of(clients_.begin(), clients_.end(), holds_up_start)) {
        return;
    }
    should_start_ = false;
    hosted_->start();
    for (ClientRecord& client : clients_) {
        if (client.is_loading() && !client.is(ClientStage::changing_match)) {
            handshake_.offer_match(client); // nobody waits for a spectator, so it joins late
        }
    }
}

/// Whether the clients still lack something that a leaving host owes them.
bool HostSession::is_delivering() const {
    const bool has_commands =
        !shutdown_ && hosted_->phase() == MatchPhase::started && hosted_->has_undelivered_commands();
    const bool is_handing_over = members_.rules().migrate_host && !shutdown_ &&
                                 (!succession_.can_hand_over() ||
                                  (live_state() == SessionState::closing && !members_.successors().empty()));
    const auto is_successor_loading = [](const ClientRecord& client) {
        return client.is_successor() && client.is_loading() && !client.is(ClientStage::awaited);
    };
    return has_commands || is_handing_over ||
           std::any_of(clients_.begin(), clients_.end(), is_successor_loading);
}

void HostSession::leave_if_ready() {
    if (!local_.wants_to_leave() || (shutdown_ && shutdown_->is_leaving()) ||
        !local_.may_leave(is_delivering())) {
        return;
    }
    const Match& match = *match_;
    // The clients go at once if they can play on without this host, or have nothing to check.
    const bool hands_over = !members_.successors().empty() && !shutdown_;
    const bool ends_match = !hands_over && !is_in_lobby() &&
                            match.log().first_incomplete_tick() > match.start() &&
                            match_->pause().lasting_tick() != match.start();
    if (hands_over) {
        send_parting_inputs(match, match.log().slots() - (members_.roster().players() - members_.players()),
                            clients_);
        send_parting_commands(hosted_->commands().take_waiting(), clients_);
    }
    if (ends_match && hosted_->phase() != MatchPhase::finished) {
        hosted_->end_for_leaving();
    }
    shutdown_ = HostShutdown::on_leave(local_.now() + (ends_match ? local_.options().timeout : Time{}));
}

void HostSession::update_clients(Time elapsed) {
    for (ClientRecord& client : clients_) {
        Outcome updated = clients_.check_timeouts(client, hosted_->is_lobby_held_up_by(client));
        if (updated && client.is_admitted()) {
            updated = hosted_->update_client(client, elapsed);
        }
        const bool may_be_own_fault = !updated && updated.ending().reason == EndReason::timed_out &&
                                      members_.rules().migrate_host && !shutdown_ &&
                                      !succession_.hears_quorum();
        if (!updated && !may_be_own_fault) {
            clients_.disconnect(client, updated.ending());
        }
    }
}

void HostSession::on_confirmed(const ConfirmedStep& step) {
    ++ticks_confirmed_;
    hosted_->checkers().on_confirmed(step);
}

void HostSession::disconnect_all(const Ending& ending) {
    const bool is_passed_on = ending.reason == EndReason::cut_off ||
                              ending.reason == EndReason::host_replaced || ending.reason == EndReason::desync;
    clients_.disconnect_all({is_passed_on ? ending.reason : EndReason::host_left, ending.message});
}

} // namespace retick::detail
