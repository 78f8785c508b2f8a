#include "client/election/candidacy.hpp"

#include "match/election_times.hpp"

#include <algorithm>
#include <tuple>

namespace retick::detail {
namespace {

/// A peer that has finished its match has all that any host will confirm of it.
LogPosition position_of(const message::Follow& vote) {
    return {vote.epoch, vote.match_number,
            vote.phase == MatchPhase::finished ? Tick{max_start_tick + max_match_length} : vote.complete};
}

bool reaches(const message::Follow& holder, const LogPosition& position) {
    return position_of(holder) >= position ||
           (holder.phase == MatchPhase::finished && position.match == holder.match_number);
}

} // namespace

void Candidacy::decline(Voter& voter) {
    if (const std::optional<message::Follow> vote = std::exchange(voter.vote, std::nullopt)) {
        voter.connection.send(message::Decline{vote->serial});
    }
    voter.log.reset();
    voter.has_voted_again = false;
}

void Candidacy::close(Voter& voter) {
    decline(voter);
    voter.connection.disconnect();
    voter.is_gone = true;
}

void Candidacy::stop() {
    std::for_each(voters_.begin(), voters_.end(), close);
    voters_.clear();
}

void Candidacy::make_room() {
    voters_.remove_if([](const Voter& voter) { return voter.is_gone; });
    if (voters_.size() >= max_roster_size + spare_connections) {
        const auto idle =
            std::find_if(voters_.begin(), voters_.end(), [](const Voter& voter) { return !voter.vote; });
        close(idle != voters_.end() ? *idle : voters_.back());
    }
}

/// Only members are told a token's digest, so a peer that joined unnoticed shows that of this client's.
bool Candidacy::is_member(const message::Follow& vote) const {
    const Roster& roster = members_.roster();
    if (roster.find(vote.peer) == nullptr) {
        return vote.peer > roster.last_id() && members_.token() &&
               vote.candidate_digest == TokenCheck{*members_.token()}.digest() &&
               (last_serials_.size() < 2 * max_roster_size || last_serials_.contains(vote.peer));
    }
    const std::optional<Hash> digest = roster.entry(vote.peer).token_digest;
    return vote.peer != members_.id() && vote.peer != members_.host() && digest &&
           TokenCheck{*digest}.matches(vote.token);
}

Outcome Candidacy::on(Voter& voter, const message::Follow& vote) {
    if (vote.candidate != members_.id() || !is_member(vote) ||
        (voter.vote && voter.vote->peer != vote.peer) || vote.serial <= last_serials_[vote.peer]) {
        return unexpected(vote, "its sender has no vote");
    }
    last_serials_[vote.peer] = vote.serial;
    for (Voter& other : voters_) {
        if (&other != &voter && other.vote && other.vote->peer == vote.peer) {
            close(other);
        }
    }
    if (std::exchange(voter.vote, vote)) {
        voter.has_voted_again = true;
        newcomers_.last_id = std::max(newcomers_.last_id, vote.last_id);
    } else {
        voter.since = local_.now();
        voter.last_told = local_.now() - election_retry_interval;
    }
    return {};
}

Outcome Candidacy::on(const Voter& voter, const message::RosterEntry& entry) {
    const Roster& roster = members_.roster();
    if (voter.vote && entry.info.peer > roster.last_id() &&
        roster.peers().size() + newcomers_.entries.size() < max_roster_size) {
        newcomers_.entries[entry.info.peer] = entry;
    }
    return {}; // it may have crossed a `Decline`
}

template <class Body>
Outcome Candidacy::handle(Voter& voter, const Body& body) {
    using namespace message;
    if constexpr (IsOneOf<Body, Follow, RosterEntry>) {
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

void Candidacy::update(Stance stance, Time host_last_heard, std::uint64_t own_epoch) {
    const Time now = local_.now();
    epoch_ = own_epoch;
    for (const Voter& voter : voters_) {
        epoch_ = std::max(epoch_, voter.vote ? voter.vote->next_epoch : 0);
    }
    if (!has_votes()) {
        newcomers_ = {};
    }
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
            decline(voter);
            voter.since = now;
        } else if (voter.vote && now - voter.last_told >= election_retry_interval) {
            voter.connection.send(message::Electing{epoch_, last_known_id()});
            voter.last_told = now;
        }
    }
    voters_.remove_if([](const Voter& voter) { return voter.is_gone; });
}

bool Candidacy::counts(const Voter& voter) const noexcept {
    return voter.vote && voter.vote->next_epoch == epoch_ &&
           (voter.has_voted_again || voter.vote->last_id <= last_known_id());
}

bool Candidacy::has_this_match(const Voter& voter) const noexcept {
    return voter.vote && voter.vote->phase && voter.vote->match_number == match_.number();
}

const message::Voters& Candidacy::latest_voters(const message::Follow& own) const {
    const auto age = [](const message::Voters& set) { return std::tuple{set.position.epoch, set.serial}; };
    const message::Voters* latest = &own.voters;
    for (const Voter& voter : voters_) {
        if (counts(voter) && age(voter.vote->voters) > age(*latest)) {
            latest = &voter.vote->voters;
        }
    }
    return *latest;
}

Candidacy::Voter* Candidacy::holder_of_longest_log(const message::Follow& own) {
    Voter* holder = nullptr;
    for (Voter& voter : voters_) {
        if (counts(voter) && has_this_match(voter) && voter.vote->oldest <= own.confirmed &&
            !reaches(holder != nullptr ? *holder->vote : own, position_of(*voter.vote))) {
            holder = &voter;
        }
    }
    return holder;
}

/// A voter that has acknowledged more than the longest log holds may be the only proof that a tick is
/// confirmed, so its vote does not count.
bool Candidacy::has_majority(const message::Follow& own, const message::Follow& longest) const {
    const message::Voters& set = latest_voters(own);
    const auto is_valid = [&](const message::Follow& vote) {
        return is_among(set.peers, vote.peer) && reaches(longest, vote.acknowledged);
    };
    const auto others = std::count_if(voters_.begin(), voters_.end(), [&](const Voter& voter) {
        return counts(voter) && is_valid(*voter.vote);
    });
    return 2 * (others + (is_valid(own) ? 1 : 0)) > std::ssize(set.peers) && reaches(longest, set.position);
}

std::optional<InputLog> Candidacy::fetch_log(Voter& holder, Tick from) {
    if (!holder.log) {
        holder.connection.send(message::RequestLog{from});
        holder.log.emplace(from);
        holder.since = local_.now();
    }
    if (!holder.log->end()) {
        return std::nullopt;
    }
    InputLog log = match_->log();
    if (*holder.log->end() < holder.vote->complete ||
        !holder.log->apply_to(log, match_->sim(), match_->limits())) {
        close(holder);
        return std::nullopt;
    }
    return log;
}

std::optional<message::RosterEntry> Candidacy::better_candidate(const message::Follow& own) {
    const Voter* const holder = holder_of_longest_log(own);
    const message::Follow& longest = holder != nullptr ? *holder->vote : own;
    for (const Voter& voter : voters_) {
        if (!counts(voter) || !voter.vote->phase || reaches(longest, position_of(*voter.vote)) ||
            has_majority(own, longest) || !has_majority(own, *voter.vote)) {
            continue;
        }
        if (const auto newcomer = newcomers_.entries.find(voter.vote->peer);
            newcomer != newcomers_.entries.end()) {
            return newcomer->second;
        }
        if (members_.roster().find(voter.vote->peer) != nullptr) {
            return members_.roster().entry(voter.vote->peer);
        }
    }
    return std::nullopt;
}

/// One before `cut` is over.
message::Pause Candidacy::latest_pause(const message::Follow& own, Tick cut) const {
    const message::Follow* latest = &own;
    for (const Voter& voter : voters_) {
        if (has_this_match(voter) && std::tuple{voter.vote->epoch, voter.vote->pause.serial} >
                                         std::tuple{latest->epoch, latest->pause.serial}) {
            latest = &*voter.vote;
        }
    }
    return {latest->pause.serial,
            latest->pause.tick >= cut ? latest->pause.tick : std::nullopt,
            {},
            latest->pause.asked_by};
}

std::optional<Takeover> Candidacy::try_to_take_over(const message::Follow& own, bool is_handover) {
    // The rest of a log that is no longer needed would reach the new host out of turn.
    const auto owes_log = [](const Voter& voter) { return voter.vote && voter.log && !voter.log->end(); };
    Voter* const holder = holder_of_longest_log(own);
    if (!has_majority(own, holder != nullptr ? *holder->vote : own) ||
        std::any_of(voters_.begin(), voters_.end(), owes_log)) {
        return std::nullopt;
    }
    std::optional<InputLog> log = holder != nullptr ? fetch_log(*holder, own.confirmed) : match_->log();
    if (!log) {
        return std::nullopt;
    }
    const Tick cut = log->first_incomplete_tick();
    Takeover takeover{.log = std::move(*log),
                      .pause = latest_pause(own, cut),
                      .epoch = epoch_,
                      .voters = latest_voters(own).peers,
                      .newcomers = std::move(newcomers_),
                      .has_started = own.phase != MatchPhase::waiting || cut > match_->start(),
                      .is_handover = is_handover};
    for (Voter& voter : voters_) {
        if (!voter.is_gone) {
            takeover.arrivals.push_back(
                {*voter.connection.id(), voter.vote, std::move(voter.connection.streams())});
            takeover.has_started =
                takeover.has_started || (has_this_match(voter) && voter.vote->phase != MatchPhase::waiting);
        }
    }
    voters_.clear();
    return takeover;
}

} // namespace retick::detail
