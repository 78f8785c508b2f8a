#include "client/election/host_search.hpp"

#include "match/election_times.hpp"

#include <algorithm>

namespace retick::detail {

HostSearch::HostSearch(const LocalPeer& local, const Endpoint& endpoint, const Membership& members,
                       const CurrentMatch& match, Time round_trip)
    : local_(local), endpoint_(endpoint), members_(members), match_(match), began_(local.now()),
      round_trip_(round_trip) {
    for (const PeerId peer : members_.successors()) {
        if (peer != members_.host() && members_.roster().find(peer) != nullptr) {
            attempts_.push_back({peer});
        }
    }
}

bool HostSearch::owns(ConnectionId connection) const noexcept {
    return std::any_of(attempts_.begin(), attempts_.end(), [&](const Attempt& attempt) {
        return attempt.connection && attempt.connection->id() == connection;
    });
}

void HostSearch::dial(Attempt& attempt) {
    const PeerInfo* const info = members_.roster().find(attempt.peer);
    const std::optional<ConnectionId> id =
        info != nullptr ? endpoint_.transport.dial_support()->dial(info->address) : std::nullopt;
    attempt.has_refused = !id;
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
        return {};
    } else if constexpr (std::is_same_v<Body, Decline>) {
        voted_for_ = nullptr;
        attempt.next_vote = local_.now() + election_retry_interval;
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
        answer_ = body;
        return {};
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

Stance HostSearch::update(const message::Follow& vote, bool has_votes) {
    const Time now = local_.now();
    const Time patience = patience_with_a_successor(round_trip_);
    if (voted_for_ != nullptr && voted_for_->connection->silence(now) >= patience) {
        hang_up(*voted_for_); // it is dialled again, but not waited for
    }
    const auto own = std::find_if(attempts_.begin(), attempts_.end(),
                                  [&](const Attempt& attempt) { return attempt.peer == members_.id(); });
    const bool can_stand = own != attempts_.end() && vote.phase;
    const auto stance_at = [&](const Attempt& followed, bool is_waiting) {
        if (!can_stand) {
            return Stance::unable;
        }
        return &followed < &*own && !is_waiting ? Stance::follows_earlier : Stance::undecided;
    };
    if (voted_for_ != nullptr) {
        return stance_at(*voted_for_, false);
    }

    for (Attempt& attempt : attempts_) {
        attempt.first_tried = attempt.first_tried.value_or(now);
        const Time waited = now - *attempt.first_tried;
        if (attempt.peer == members_.id()) {
            // If nobody comes, the others may have chosen a later successor while this one was away.
            if (can_stand && (has_votes || waited < 2 * patience)) {
                return Stance::standing;
            }
            continue;
        }
        if (!attempt.connection && !attempt.has_refused) {
            dial(attempt);
        }
        if (attempt.is_connected) {
            if (now >= attempt.next_vote) {
                message::Follow follow = vote;
                follow.round_trip = attempt.round_trip;
                attempt.connection->send(follow);
                attempt.connection->reset_silence(now);
                voted_for_ = &attempt;
                log_.emplace(vote.confirmed);
                has_sent_log_ = false;
            }
            return stance_at(attempt, false);
        }
        if (!attempt.has_refused && waited < patience) {
            return stance_at(attempt, true);
        }
    }
    return can_stand ? Stance::standing : Stance::unable;
}

} // namespace retick::detail
