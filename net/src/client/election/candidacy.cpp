#include "client/election/candidacy.hpp"

#include "match/election_times.hpp"

#include <algorithm>
#include <tuple>

namespace retick::detail {

void Candidacy::close(Voter& voter) {
    voter.connection.disconnect();
    voter.vote.reset();
    voter.is_gone = true;
}

void Candidacy::stop() {
    std::for_each(voters_.begin(), voters_.end(), close);
    voters_.clear();
}

/// Only peers of the roster can vote, so there is always a connection without a vote to close.
void Candidacy::make_room() {
    voters_.remove_if([](const Voter& voter) { return voter.is_gone; });
    if (voters_.size() >= max_roster_size + spare_connections) {
        close(*std::find_if(voters_.begin(), voters_.end(), [](const Voter& voter) { return !voter.vote; }));
    }
}

Outcome Candidacy::on(Voter& voter, const message::Follow& vote) {
    const bool is_known = members_.roster().find(vote.peer) != nullptr && vote.peer != members_.id() &&
                          vote.peer != members_.host();
    const std::optional<Hash> digest =
        is_known ? members_.roster().entry(vote.peer).token_digest : std::nullopt;
    if (voter.vote || !digest || !TokenCheck{*digest}.matches(vote.token)) {
        return unexpected(vote, "its sender has no vote");
    }
    for (Voter& other : voters_) {
        if (other.vote && other.vote->peer == vote.peer) {
            close(other);
        }
    }
    voter.vote = vote;
    voter.since = local_.now();
    voter.last_told = local_.now() - election_retry_interval;
    return {};
}

template <class Body>
Outcome Candidacy::handle(Voter& voter, const Body& body) {
    using namespace message;
    if constexpr (std::is_same_v<Body, Follow>) {
        return on(voter, body);
    } else if constexpr (IsOneOf<Body, HostCommands, LogPart, LogEnd>) {
        if (voter.log) {
            return voter.log->on(body);
        }
    } else if constexpr (std::is_same_v<Body, Hello>) {
        voter.connection.send(
            Disconnect{{EndReason::unreachable, "the peer at this address is not the host"}});
    }
    return unexpected(body, "this peer is not the host");
}

void Candidacy::on_event(const TransportEvent& event) {
    if (event.kind == TransportEvent::Kind::connected) {
        make_room();
        voters_.emplace_back(endpoint_, event.connection, local_.now());
        return;
    }
    const auto voter = std::find_if(voters_.begin(), voters_.end(), [&](const Voter& each) {
        return each.connection.id() == event.connection && !each.is_gone;
    });
    const auto handler = [&](const auto& body) { return handle(*voter, body); };
    if (voter != voters_.end() && (event.kind == TransportEvent::Kind::disconnected ||
                                   !voter->connection.receive(event, local_.now(), handler))) {
        close(*voter);
    }
}

bool Candidacy::has_votes() const noexcept {
    return std::any_of(voters_.begin(), voters_.end(),
                       [](const Voter& voter) { return voter.vote.has_value(); });
}

void Candidacy::update(Stance stance, Time host_last_heard) {
    const Time now = local_.now();
    for (Voter& voter : voters_) {
        // A voter may be the first to notice that the host is gone, so only a later packet proves it wrong.
        const bool declines =
            stance == Stance::follows_earlier ||
            (stance == Stance::has_host && host_last_heard > voter.since + election_retry_interval);
        const bool owes_log = voter.log && !voter.log->end();
        const bool is_overdue =
            owes_log
                ? now - voter.since >=
                      2 * patience_with_a_successor(voter.vote.value_or(message::Follow{}).round_trip / 2)
                : !voter.vote && now - voter.since >= local_.options().timeout;
        if (is_overdue || (voter.vote && (stance == Stance::unable || (declines && owes_log)))) {
            close(voter);
        } else if (voter.vote && declines) {
            voter.connection.send(message::Decline{});
            voter.vote.reset();
            voter.log.reset();
            voter.since = now;
        } else if (voter.vote && now - voter.last_told >= election_retry_interval) {
            voter.connection.send(message::Electing{});
            voter.last_told = now;
        }
    }
    voters_.remove_if([](const Voter& voter) { return voter.is_gone; });
}

/// A peer that nobody else reaches may be the one whose link is down, unless the host has said that it
/// leaves.
bool Candidacy::has_majority(bool is_handover) const {
    const auto is_successor = [&](const Voter& voter) {
        return voter.vote && members_.is_successor(voter.vote->peer);
    };
    const auto votes =
        1 + static_cast<std::size_t>(std::count_if(voters_.begin(), voters_.end(), is_successor));
    return 2 * votes > members_.successors().size() && (votes >= 2 || is_handover);
}

bool Candidacy::counts(const Voter& voter) const noexcept {
    return voter.vote && voter.vote->phase && voter.vote->match_number == match_.number();
}

/// A later host's log comes before a longer one, which may hold ticks that that host has ruled on anew.
/// Returns nothing until the voter that has it has sent it.
std::optional<InputLog> Candidacy::longest_log(const message::Follow& own) {
    Voter* best = nullptr;
    auto longest = std::tuple{own.epoch, own.complete};
    for (Voter& voter : voters_) {
        if (counts(voter) && std::tuple{voter.vote->epoch, voter.vote->complete} > longest) {
            best = &voter;
            longest = {voter.vote->epoch, voter.vote->complete};
        }
    }
    if (best == nullptr || own.phase == MatchPhase::finished) {
        return match_->log();
    }
    if (!best->log) {
        best->connection.send(message::RequestLog{own.confirmed});
        best->log.emplace(own.confirmed);
        best->since = local_.now();
    }
    if (!best->log->end()) {
        return std::nullopt;
    }
    InputLog log = match_->log();
    if (*best->log->end() < best->vote->complete ||
        !best->log->apply_to(log, match_->sim(), match_->limits())) {
        close(*best);
        return std::nullopt;
    }
    return log;
}

/// One before `cut` is over.
message::Pause Candidacy::latest_pause(const message::Follow& own, Tick cut) const {
    const message::Follow* latest = &own;
    for (const Voter& voter : voters_) {
        if (counts(voter) && std::tuple{voter.vote->epoch, voter.vote->pause.serial} >
                                 std::tuple{latest->epoch, latest->pause.serial}) {
            latest = &*voter.vote;
        }
    }
    return {latest->pause.serial, latest->pause.tick >= cut ? latest->pause.tick : std::nullopt};
}

std::optional<Takeover> Candidacy::try_to_take_over(const message::Follow& own, bool is_handover) {
    // The rest of a log that is no longer needed would reach the new host out of turn.
    const auto owes_log = [](const Voter& voter) { return voter.vote && voter.log && !voter.log->end(); };
    if (!has_majority(is_handover) || std::any_of(voters_.begin(), voters_.end(), owes_log)) {
        return std::nullopt;
    }
    std::optional<InputLog> log = longest_log(own);
    if (!log) {
        return std::nullopt;
    }
    const Tick cut = log->first_incomplete_tick();
    Takeover takeover{.log = std::move(*log),
                      .pause = latest_pause(own, cut),
                      .epoch = members_.epoch(),
                      .has_started = own.phase != MatchPhase::waiting || cut > match_->start(),
                      .is_handover = is_handover};
    for (const Voter& voter : voters_) {
        if (!voter.is_gone) {
            takeover.arrivals.push_back({*voter.connection.id(), voter.vote});
            takeover.has_started =
                takeover.has_started || (counts(voter) && voter.vote->phase != MatchPhase::waiting);
            takeover.epoch = std::max(takeover.epoch, voter.vote ? voter.vote->epoch : 0);
        }
    }
    ++takeover.epoch;
    voters_.clear();
    return takeover;
}

} // namespace retick::detail
