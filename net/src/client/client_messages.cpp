// What a joiner does with each message from the host, whom it trusts no more than the host trusts it.
#include "client/client_session.hpp"
#include "connection/world_bytes.hpp"
#include "protocol/compatibility.hpp"
#include "session/validate_options.hpp"

#include <algorithm>

namespace retick::detail {

void Joiner::begin_frame(Time /*elapsed*/) {
    // The host had nothing to answer while the game was being made, however long that took.
    if (std::exchange(has_just_made_game_, false)) {
        link_->hear(now_);
    }
}

void Joiner::on_event(const TransportEvent& event) {
    if (!link_ && event.kind == TransportEvent::Kind::connected) {
        link_.emplace(transport_, event.connection, journal_.stats(), now_);
        link_->send(message::Hello{.game_version = options_.game_version});
        asked_at_ = now_;
        awaiting_ = Awaiting::offer;
    }
    if (!link_ || event.connection != link_->connection() || host_farewell_) {
        return;
    }
    if (event.kind == TransportEvent::Kind::disconnected) {
        link_->disconnect();
        lose_host({EndReason::connection_lost, "the connection to the host was closed"});
    } else if (event.kind == TransportEvent::Kind::message) {
        if (const Fault found = receive(event)) {
            end(*found);
        }
    }
}

Fault Joiner::receive(const TransportEvent& event) {
    link_->count_received(event.message.size());
    if (event.message.size() > max_message_size) {
        return fault(EndReason::over_limit, "the host sent a message that is too large");
    }
    if (event.channel == Channel::input) {
        if (!line_) {
            return {};
        }
        const Authority authority{.is_host = true, .limit = match_->timeline().tick() + max_stream_lead};
        return line_->receive(event.message, now_, authority, *link_, match_->log());
    }

    message_ = decode(event.message);
    if (!message_) {
        return fault(EndReason::protocol_error, "the host sent a malformed message");
    }
    link_->hear(now_);
    Fault found = std::visit(
        [&]<class Body>(const Body& body) {
            using namespace message;
            if constexpr (IsTransferMessage<Body>) {
                return transfer_.on(body, *link_);
            } else if constexpr (IsOneOf<Body, Checksum, Inspect>) {
                return witness_ ? witness_->on(body) : out_of_turn();
            } else if constexpr (IsOneOf<Body, Offer, Welcome, Start, Grant, News, Bye>) {
                return on(body);
            } else {
                return out_of_turn();
            }
        },
        *message_);
    if (!found && awaiting_ == Awaiting::state && transfer_.download.is_complete()) {
        return load_state();
    }
    return found;
}

Fault Joiner::on(const message::Offer& offer) {
    if (awaiting_ != Awaiting::offer) {
        return out_of_turn();
    }
    if (const Result<> valid = validate(offer.settings); !valid) {
        return fault(EndReason::protocol_error, "in the host's settings, " + valid.error().message);
    }
    round_trip_ = now_ - asked_at_;
    settings_ = offer.settings;
    if (Fault found = make_game()) {
        return found;
    }
    link_->send(
        message::Apply{fingerprint_of(*game_), join_.local_players, round_trip_, join_.token, join_.ticket});
    asked_at_ = now_;
    awaiting_ = Awaiting::welcome;
    return {};
}

Fault Joiner::make_game() {
    if (game_) {
        return {};
    }
    Result<Game> made = make_game_(settings_);
    if (const Result<> valid = made ? validate(*made, join_.local_players > 0) : made.error(); !valid) {
        return fault(EndReason::game_error, "the joiner could not make its game: " + valid.error().message);
    }
    game_ = std::move(*made);
    has_just_made_game_ = true;
    return {};
}

Fault Joiner::on(const message::Welcome& welcome) {
    if (awaiting_ != Awaiting::welcome) {
        return out_of_turn();
    }
    const bool has_such_slots = (welcome.players.bits() & ~PlayerSet::first(settings_.players).bits()) == 0;
    if (!has_such_slots || welcome.players.empty() != (join_.local_players == 0) ||
        welcome.peer == PeerId::host || welcome.peer == PeerId::none ||
        !validate_end_tick(settings_, game_->world.tick())) {
        return fault(EndReason::protocol_error, "the host's welcome does not fit its settings");
    }
    id_ = welcome.peer;
    players_ = welcome.players;
    host_players_ = welcome.host_players;
    transfer_.may_compress = welcome.reads_zstd;
    token_ = players_.empty() ? std::nullopt : std::optional{welcome.token};
    set_up(*std::exchange(game_, std::nullopt));

    // Either exchange may have waited for a resend, or for the game to be made.
    round_trip_ = std::min(round_trip_, now_ - asked_at_);
    line_.emplace(welcome.tag, round_trip_, *match_, settings_.tick_rate);
    stream_clock_.emplace(settings_.tick_rate);
    if (welcome.late) {
        state_ = SessionState::downloading;
        awaiting_ = Awaiting::state;
        transfer_.download.allow(options_.max_state_size);
        link_->send(message::WantState{});
    } else {
        state_ = SessionState::waiting;
        awaiting_ = Awaiting::start;
        line_->stream_from(match_->start(), true);
    }
    return {};
}

Fault Joiner::on(const message::Start& start) {
    if (awaiting_ != Awaiting::start) {
        return out_of_turn();
    }
    starts_at_ = now_ + start.wait - line_->round_trip() / 2;
    if (players_.empty() && settings_.paced) {
        starts_at_ +=
            line_->round_trip() + Time{std::chrono::seconds{spectator_buffer()}} / settings_.tick_rate;
    }
    begin_witness();
    take_slots(match_->start());
    return {};
}

Fault Joiner::load_state() {
    World world = match_->timeline().world();
    if (Fault found = read_state(transfer_.download.take(), options_.max_state_size, world)) {
        return found;
    }
    const Tick start = match_->start();
    if (world.tick() < start || world.tick() > settings_.end_tick.value_or(start + max_match_length)) {
        return fault(EndReason::protocol_error, "the host's state is of a tick outside the match");
    }
    match_->restart(world);
    line_->stream_from(match_->log().origin(), true);
    begin_witness();
    awaiting_ = Awaiting::own_progress;
    if (state_ == SessionState::downloading) {
        state_ = SessionState::catching_up;
    }
    return {};
}

void Joiner::begin_witness() {
    witness_.emplace(Witness::Context{*match_, settings_, options_, journal_, *link_, transfer_}, id_);
}

Fault Joiner::on(const message::Grant& grant) {
    if (awaiting_ != Awaiting::grant || (!players_.empty() && grant.tick < match_->timeline().tick())) {
        return out_of_turn();
    }
    take_slots(grant.tick);
    if (state_ == SessionState::catching_up) {
        begin_running();
    }
    return {};
}

void Joiner::take_slots(Tick first) {
    awaiting_ = Awaiting::nothing;
    granted_ = players_;
    match_->local_players().take(granted_, first);
    for (const PlayerId slot : granted_) {
        line_->exchange()->acknowledge(slot, first);
    }
}

Fault Joiner::on(const message::News& news) {
    if (!line_) {
        return out_of_turn();
    }
    journal_.news(news);
    return {};
}

Fault Joiner::on(const message::Bye& bye) {
    link_->disconnect();
    const EndReason reason = bye.ending.reason;
    if (reason == EndReason::finished) {
        if (!match_ || !match_->is_over()) {
            return fault(EndReason::protocol_error, "the host finished the match before its end");
        }
        journal_.agreed(*settings_.end_tick); // the goodbye may have overtaken the host's last hash
    }
    if (reason == EndReason::host_left && witness_ && !leaving_deadline_) {
        state_ = SessionState::closing;
        host_farewell_ = bye.ending;
        return {};
    }
    return bye.ending;
}

} // namespace retick::detail
