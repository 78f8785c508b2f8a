#include "client/election/host_search.hpp"

#include "match/election_times.hpp"

#include <algorithm>

namespace retick::detail {

HostSearch::HostSearch(const LocalPeer& local, const Endpoint& endpoint, const Membership& members,
                       const CurrentMatch& match, std::uint64_t& votes_cast, Time round_trip)
    : local_(local), endpoint_(endpoint), members_(members), match_(match), votes_cast_(votes_cast),
      began_(local.now()), round_trip_(round_trip) {
    for (const PeerId peer : members_.successors()) {
        if ((peer != members_.host() || members_.is_deposed()) && members_.roster().find(peer) != nullptr) {
            const message::RosterEntry entry = members_.roster().entry(peer);
            attempts_.push_back({peer, entry.info.address, entry.token_digest.value_or(Hash{})});
        }
    }
}

bool HostSearch::owns(ConnectionId connection) const noexcept {
    return std::any_of(attempts_.begin(), attempts_.end(), [&](const Attempt& attempt) {
        return attempt.connection && attempt.connection->id() == connection;
    });
}

std::uint64_t HostSearch::promised_epoch(const Attempt* except) const noexcept {
    std::uint64_t highest = 0;
    for (const Attempt& attempt : attempts_) {
        highest = std::max(highest, &attempt != except ? attempt.promised_epoch : 0);
    }
    return highest;
}

void HostSearch::send_vote(Attempt& attempt, std::uint64_t wanted_epoch) {
    attempt.promised_epoch = std::max(
        {wanted_epoch, attempt.promised_epoch, std::max(members_.epoch(), promised_epoch(&attempt)) + 1});
    message::Follow vote = vote_;
    vote.round_trip = attempt.round_trip;
    vote.serial = attempt.last_serial = ++votes_cast_;
    vote.next_epoch = attempt.promised_epoch;
    vote.candidate = attempt.peer;
    vote.candidate_digest = attempt.token_digest;
    attempt.connection->send(vote);
}

void HostSearch::on(Attempt& attempt, const message::Electing& electing) {
    attempt.has_stood = true;
    const bool knows_more = electing.last_id < vote_.last_id && !std::exchange(has_sent_newcomers_, true);
    for (const PeerInfo& info : members_.roster().peers()) {
        if (knows_more && info.peer > electing.last_id) {
            attempt.connection->send(members_.roster().entry(info.peer));
        }
    }
    if (knows_more || electing.epoch > attempt.promised_epoch) {
        send_vote(attempt, electing.epoch);
    }
}

void HostSearch::dial(Attempt& attempt) {
    const std::optional<ConnectionId> id = endpoint_.transport.dial_support()->dial(attempt.address);
    attempt.has_refused = !id;
    attempt.has_stood = false;
    attempt.dialled_at = local_.now();
    if (id) {
        attempt.connection = std::make_unique<Connection>(endpoint_, id, Side::host, local_.now());
    }
}

void HostSearch::hang_up(Attempt& attempt) {
    if (attempt.connection) {
        attempt.connection->disconnect();
    }
    attempt.connection.reset();
    attempt.is_connected = false;
    voted_for_ = voted_for_ == &attempt ? nullptr : voted_for_;
}

void HostSearch::stand_aside_for(const message::RosterEntry& better) {
    const auto has_id = [](PeerId peer) {
        return [peer](const Attempt& attempt) { return attempt.peer == peer; };
    };
    std::erase_if(attempts_, has_id(members_.id()));
    if (std::none_of(attempts_.begin(), attempts_.end(), has_id(better.info.peer))) {
        attempts_.push_back({better.info.peer, better.info.address, better.token_digest.value_or(Hash{})});
    }
}

void HostSearch::stop() {
    std::for_each(attempts_.begin(), attempts_.end(), [this](Attempt& attempt) { hang_up(attempt); });
}

template <class Body>
Outcome HostSearch::handle(Attempt& attempt, const Body& body) {
    using namespace message;
    if constexpr (std::is_same_v<Body, Disconnect>) {
        // With these reasons it says only that it will not be the host.
        const EndReason reason = body.ending.reason;
        if (reason != EndReason::host_left && reason != EndReason::host_replaced &&
            reason != EndReason::cut_off && reason != EndReason::over_limit) {
            refusal_ = body.ending;
        }
        return body.ending;
    }
    if (voted_for_ != &attempt) {
        return unexpected(body, "the client has not voted");
    }
    if constexpr (std::is_same_v<Body, Electing>) {
        on(attempt, body);
        return {};
    } else if constexpr (std::is_same_v<Body, Decline>) {
        if (body.serial == attempt.last_serial) { // otherwise a later vote has crossed it
            voted_for_ = nullptr;
            attempt.promised_epoch = 0;
            attempt.next_vote = local_.now() + election_retry_interval;
        }
        return {};
    } else if constexpr (std::is_same_v<Body, RequestLog>) {
        const MatchRunner* const match = match_ ? &match_->runner() : nullptr;
        if (match != nullptr && !std::exchange(has_sent_log_, true) && body.from >= match->log().oldest() &&
            body.from <= match->log().first_incomplete_tick()) {
            send_log_tail(*match, body.from, match->log().first_incomplete_tick(), *attempt.connection);
            return {};
        }
    } else if constexpr (IsOneOf<Body, HostCommands, LogPart, LogEnd>) {
        return log_->on(body);
    } else if constexpr (std::is_same_v<Body, NewHost>) {
        const bool has_usable_id = members_.is_deposed()
                                       ? body.peer != attempt.peer && body.peer != PeerId::host
                                       : body.peer == members_.id();
        if (body.epoch > members_.epoch() && body.epoch >= promised_epoch(&attempt) && has_usable_id) {
            answer_ = body;
            return {};
        }
    }
    return unexpected(body, "the client is looking for a new host");
}

Outcome HostSearch::on_event(const TransportEvent& event) {
    Attempt& attempt = *std::find_if(attempts_.begin(), attempts_.end(), [&](const Attempt& each) {
        return each.connection && each.connection->id() == event.connection;
    });
    if (event.kind == TransportEvent::Kind::connected) {
        attempt.is_connected = true;
        attempt.round_trip = std::min(local_.now() - attempt.dialled_at, 2 * round_trip_);
        return {};
    }
    const auto handler = [&](const auto& body) { return handle(attempt, body); };
    if (event.kind == TransportEvent::Kind::disconnected ||
        !attempt.connection->receive(event, local_.now(), handler)) {
        hang_up(attempt);
        attempt.has_refused = true;
    } else if (answer_) {
        adoption_.emplace(
            Adoption{attempt.peer, std::move(attempt.connection), *answer_, *log_, attempt.round_trip});
        stop();
    }
    return refusal_ ? Outcome{*refusal_} : Outcome{};
}

Stance HostSearch::update(const message::Follow& vote, bool has_votes, bool is_host_heard) {
    vote_ = vote;
    const Time now = local_.now();
    const Time patience = patience_with_a_successor(round_trip_);
    if (voted_for_ != nullptr && voted_for_->connection->silence(now) >= patience) {
        hang_up(*voted_for_); // it is dialled again, but not waited for
    }
    const auto own = std::find_if(attempts_.begin(), attempts_.end(),
                                  [&](const Attempt& attempt) { return attempt.peer == members_.id(); });
    const bool can_stand = own != attempts_.end() && vote.phase;
    const auto stance_at = [&](const Attempt& followed, bool is_waiting) {
        if (is_host_heard) {
            return Stance::has_host;
        }
        if (!can_stand) {
            return Stance::unable;
        }
        return &followed < &*own && !is_waiting ? Stance::follows_earlier : Stance::undecided;
    };
    if (voted_for_ != nullptr) {
        return stance_at(*voted_for_, false);
    }

    for (Attempt& attempt : attempts_) {
        if (is_host_heard && attempt.promised_epoch == 0) {
            continue;
        }
        attempt.first_tried = attempt.first_tried.value_or(now);
        const Time waited = now - *attempt.first_tried;
        if (attempt.peer == members_.id()) {
            // If nobody comes, the others may have chosen a later successor while this one was away.
            if (can_stand && (has_votes || waited < 2 * patience)) {
                return Stance::standing;
            }
            continue;
        }
        // One that stood may have won without this client. And only the candidate can release a vote, which
        // this client needs in order to go on with its host.
        if (!attempt.connection && (!attempt.has_refused || ((attempt.has_stood || is_host_heard) &&
                                                             now - attempt.dialled_at >= patience))) {
            dial(attempt);
        }
        if (attempt.is_connected) {
            if (now >= attempt.next_vote) {
                send_vote(attempt, 0);
                attempt.connection->reset_silence(now);
                voted_for_ = &attempt;
                log_.emplace(vote.confirmed);
                has_sent_log_ = has_sent_newcomers_ = false;
            }
            return stance_at(attempt, false);
        }
        if (!attempt.has_refused && waited < patience) {
            return stance_at(attempt, true);
        }
    }
    if (is_host_heard) {
        return Stance::has_host;
    }
    return can_stand ? Stance::standing : Stance::unable;
}

} // namespace retick::detail
