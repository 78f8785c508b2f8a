// What a client does with each message from its host.
#include "client/client_session.hpp"
#include "client/late_join.hpp"
#include "client/match_course.hpp"

#include <algorithm>

namespace retick::detail {

const char* ClientSession::situation() const noexcept {
    if (stage_ <= Stage::awaiting_acceptance) {
        return stage_ == Stage::awaiting_acceptance ? "waiting for JoinAccepted" : "waiting for MatchInfo";
    }
    switch (live_state()) {
    case SessionState::waiting:
        return "waiting for the match to start";
    case SessionState::downloading:
    case SessionState::catching_up:
        return stage_ == Stage::loading_world ? "the client is being sent the starting world"
                                              : "the client is joining late";
    case SessionState::running:
        return "the client is playing";
    default:
        return "the session is closing";
    }
}

template <class Body>
Outcome ClientSession::on(const Body& body) {
    using namespace message;
    if constexpr (IsOneOf<Body, Checksum, ExchangeWorlds>) {
        if (checker_) {
            return checker_->on(body);
        }
    } else if constexpr (std::is_same_v<Body, UserMessage>) {
        if (is_admitted()) {
            messages_.deliver(body, members_.id());
            return {};
        }
    } else if constexpr (IsOneOf<Body, HostCommands, Pause, EndTick>) {
        if (stage_ >= Stage::finished && !checker_) {
            return {}; // it crossed this client's `Finished` or `Leave`
        }
        if (stage_ < Stage::starting) {
            return unexpected(body, situation());
        }
        if constexpr (std::is_same_v<Body, HostCommands>) {
            return take_host_commands(*match_, *host_, body);
        } else if constexpr (std::is_same_v<Body, Pause>) {
            match_->pause().apply(body, pacing_->moment_after(body.wait));
            return {};
        } else {
            Outcome taken = take_end_tick(*match_, body);
            if (taken && body.is_host_leaving) {
                members_.set_successors({}); // the match ends with it
            }
            return taken;
        }
    }
    return unexpected(body, situation());
}

Outcome ClientSession::receive(const TransportEvent& event) {
    Outcome received = host_->receive(event, local_.now(), [&](const auto& body) { return on(body); });
    const bool is_late = stage_ == Stage::downloading;
    if (!received || !(is_late || stage_ == Stage::loading_world) ||
        !host_->transfer().download.is_complete()) {
        return received;
    }
    if (Outcome loaded = load_state(*match_, *host_, local_.options().max_state_size, is_late); !loaded) {
        return loaded;
    }
    if (is_late) {
        start_checking(match_->sim().confirmed());
        stage_ = Stage::catching_up;
    } else {
        handshake_.keep_starting_world();
        host_->send(message::CaughtUp{});
        stage_ = Stage::awaiting_start;
    }
    return {};
}

Outcome ClientSession::on(const message::MatchInfo& info) {
    if (stage_ == Stage::leaving) {
        return {}; // it crossed this client's `Leave`
    }
    if (checker_) {
        return unexpected(info, situation());
    }
    election_.withdraw_vote();
    forget_match();
    const Stage before = std::exchange(stage_, Stage::awaiting_acceptance);
    return handshake_.on(info, *host_, /*follows_match=*/before != Stage::awaiting_match_info);
}

Outcome ClientSession::on(const message::JoinAccepted& accepted) {
    if (stage_ == Stage::leaving) {
        return {}; // it crossed this client's `Leave`
    }
    if (stage_ != Stage::awaiting_acceptance) {
        return unexpected(accepted, situation());
    }
    if (Outcome valid = handshake_.on(accepted, *host_); !valid) {
        return valid;
    }
    start_pacing();
    if (accepted.phase == MatchPhase::finished) {
        stage_ = Stage::finished;
    } else if (accepted.phase == MatchPhase::started || handshake_.lacks_world()) {
        stage_ = accepted.phase == MatchPhase::started ? Stage::downloading : Stage::loading_world;
        host_->transfer().download.allow(local_.options().max_state_size);
        host_->send(message::RequestState{});
    } else {
        stage_ = Stage::awaiting_start;
        host_->inputs().receive_into(match_->runner().log());
    }
    return {};
}

Outcome ClientSession::on(const message::Start& start) {
    if (stage_ == Stage::leaving) {
        return {}; // it crossed this client's `Leave`
    }
    if (stage_ != Stage::awaiting_start) {
        return unexpected(start, situation());
    }
    stage_ = Stage::starting;
    pacing_->schedule_start(start.wait);
    start_checking(match_->start());
    start_giving_inputs(match_->start());
    return {};
}

Outcome ClientSession::on(const message::FirstInputTick& first) {
    if (stage_ >= Stage::finishing) {
        return {}; // it comes too late to matter
    }
    if (stage_ != Stage::awaiting_first_input_tick) {
        return unexpected(first, situation());
    }
    // A host that replaces late inputs does not wait for this message to arrive.
    const std::int64_t allowed_lateness = may_replace_inputs(match_.settings()) ? match_->limits().lag : 0;
    if (const Tick reached = match_->sim().tick();
        !members_.players().empty() && first.tick + allowed_lateness < reached) {
        return protocol_error("the host asked for inputs from " + name_of(first.tick) +
                              " on, but the client is at " + name_of(reached));
    }
    stage_ = Stage::playing;
    start_giving_inputs(first.tick);
    match_->report_start(members_.id(), members_.players());
    return {};
}

Outcome ClientSession::on(const message::PeerEvent& event) {
    const bool has_left = event.type == message::PeerEvent::Type::left;
    if (!is_admitted() || event.type == message::PeerEvent::Type::joined ||
        (has_left && (event.peer == members_.id() || event.peer == members_.host()))) {
        return unexpected(event, situation());
    }
    if (has_left) {
        reports_.notices.peer_event(event);
        members_.remove(event.peer);
    } else if (event.peer == members_.id()) {
        reconnect_.set_heard(event.type == message::PeerEvent::Type::resumed);
    } else {
        members_.note_silence(event);
    }
    return {};
}

Outcome ClientSession::on(const message::RosterEntry& entry) {
    if (stage_ < Stage::awaiting_acceptance && !is_admitted()) {
        return unexpected(entry, situation());
    }
    if (is_admitted() && members_.roster().find(entry.info.peer) == nullptr) {
        reports_.notices.peer_event({message::PeerEvent::Type::joined, entry.info.peer, entry.info.players});
    }
    members_.set_entry(entry);
    if (members_.roster().peers().size() > max_roster_size) {
        return over_limit("the host's roster has more than " + std::to_string(max_roster_size) + " peers");
    }
    return {};
}

Outcome ClientSession::on(const message::Successors& successors) {
    if (!is_admitted() || !members_.rules().migrate_host) {
        return unexpected(successors, situation());
    }
    members_.set_successors(successors.peers);
    election_.on_new_successors();
    return {};
}

Outcome ClientSession::on(const message::Voters& voters) {
    if (!is_admitted() || !members_.rules().migrate_host || voters.position.epoch != members_.epoch()) {
        return unexpected(voters, situation());
    }
    members_.set_voters(voters);
    return {};
}

Outcome ClientSession::on(const message::PartingInput& entry) {
    if (!match_ || !members_.rules().migrate_host) {
        return unexpected(entry, situation());
    }
    if (entry.slot.index >= match_.settings().players || entry.input.size() != match_->log().input_size() ||
        !(entry.commands.empty() || are_one_entrys_pieces(entry.commands))) {
        return protocol_error("the input of a player who left is malformed on " + name_of(entry.tick));
    }
    const Tick confirmed = match_->sim().confirmed();
    std::erase_if(parting_inputs_, [&](const message::PartingInput& kept) { return kept.tick < confirmed; });
    if (parting_inputs_.size() < max_parting_inputs) {
        parting_inputs_.push_back(entry);
    }
    return {};
}

Outcome ClientSession::on(const message::PartingCommands& parting) {
    if (!is_admitted() || !members_.rules().migrate_host) {
        return unexpected(parting, situation());
    }
    if (!are_one_entrys_pieces(parting.commands) ||
        parting_commands_.encoded().size() > 2 * max_waiting_command_bytes) {
        return protocol_error("the commands of the host that left are malformed, or too many");
    }
    parting_commands_.add_encoded(parting.commands);
    return {};
}

Outcome ClientSession::on(const message::SlotState& state) {
    if (!is_admitted() || !members_.rules().migrate_host) {
        return unexpected(state, situation());
    }
    members_.slots()[state.slot] = {state.is_taken, local_.now() + state.held_for,
                                    std::optional<TokenCheck>{state.token_digest}};
    return {};
}

Outcome ClientSession::on(const message::InputTiming& timing) {
    if (!pacing_ || !match_.settings().adaptive_delay) {
        return unexpected(timing, pacing_ ? "adaptive_delay is off" : situation());
    }
    pacing_->on(timing);
    return {};
}

Outcome ClientSession::on(const message::WindowTooShort& report) {
    if (!is_admitted()) {
        return unexpected(report, situation());
    }
    reports_.notices.window_too_short(match_.settings(), report.needed_ticks);
    return {};
}

Outcome ClientSession::on(const message::Disconnect& disconnect) {
    const EndReason reason = disconnect.ending.reason;
    has_host_said_goodbye_ = is_admitted();
    reconnect_.stop();
    if (reason == EndReason::finished) {
        if (!match_ || !match_->runner().is_over()) {
            return protocol_error("the host finished the match before the client had confirmed its end tick");
        }
        reports_.desyncs.agreed(*match_->end().tick()); // this may have overtaken the last checksum
        return disconnect.ending;
    }
    // A host that has lost the others may drop a client that is about to go on with them.
    const bool is_host_gone = reason == EndReason::host_left || reason == EndReason::host_replaced ||
                              reason == EndReason::cut_off ||
                              (reason == EndReason::timed_out && election_.has_voted());
    if (is_host_gone && needs_host() &&
        election_.begin_for_closed_connection(*host_, reason == EndReason::host_left)) {
        host_->disconnect();
        return {};
    }
    if (reason == EndReason::host_left && checker_ && stage_ != Stage::leaving) {
        host_->disconnect();
        stage_ = Stage::draining;
        host_ending_ = disconnect.ending;
        return {};
    }
    // A host that has let this client go refuses its next connection.
    return reason == EndReason::timed_out ? ending_without_host(disconnect.ending) : disconnect.ending;
}

} // namespace retick::detail
