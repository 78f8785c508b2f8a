#include "client/election/election.hpp"

#include "match/election_times.hpp"
#include "match/reports/endings.hpp"

namespace retick::detail {

void Election::on_new_successors() const {
    constexpr std::size_t likely_successors = 4;
    std::vector<PeerAddress> likely;
    for (const PeerId peer : members_.successors()) {
        if (const PeerInfo* info = members_.roster().find(peer);
            info != nullptr && peer != members_.id() && likely.size() < likely_successors) {
            likely.push_back(info->address);
        }
    }
    endpoint_.transport.dial_support()->expect_to_dial(likely);
}

bool Election::begin_for_silent_host(const Connection& host) {
    const std::vector<PeerId>& successors = members_.successors();
    // A lone successor stands only if the host has left it the vote, or if a peer that it did not know of
    // votes.
    const bool is_alone = successors.size() == 1 && successors.front() == members_.id();
    if (!search_ && !successors.empty() &&
        (!is_alone || members_.voters().peers == successors || candidacy_.has_votes())) {
        search_.emplace(local_, endpoint_, members_, match_, votes_cast_, host.round_trip());
    }
    return search_.has_value();
}

bool Election::begin_for_closed_connection(const Connection& host, bool is_handover) {
    is_handover_ = is_handover;
    is_host_gone_ = true;
    return begin_for_silent_host(host);
}

Outcome Election::on_event(const TransportEvent& event) {
    if (search_ && search_->owns(event.connection)) {
        return search_->on_event(event);
    }
    candidacy_.on_event(event);
    return {};
}

std::optional<Adoption> Election::take_adoption() {
    std::optional<Adoption> adoption = search_ ? search_->take_adoption() : std::nullopt;
    if (adoption) {
        adoption->is_handover = std::exchange(is_handover_, false);
        is_host_gone_ = false;
        search_.reset();
    }
    return adoption;
}

Outcome Election::update(const Connection& host, const message::Follow& own, Time patience) {
    const Time silence = host.silence(local_.now());
    const bool is_host_heard = !is_host_gone_ && silence < silence_of_a_lost_host(local_.options());
    if (search_ && !search_->has_voted() && is_host_heard) {
        search_->stop();
        search_.reset();
    }
    if (search_ && local_.now() - search_->began() >= patience) {
        return cut_off();
    }
    const Stance stance =
        search_ ? search_->update(own, candidacy_.has_votes(), is_host_heard) : Stance::has_host;
    candidacy_.update(stance, local_.now() - silence, search_ ? search_->next_epoch() : members_.epoch() + 1);
    if (stance != Stance::standing) {
        return {};
    }
    takeover_ = candidacy_.try_to_take_over(own, is_handover_);
    if (takeover_) {
        takeover_->host_last_heard = local_.now() - silence;
        search_->stop();
    } else if (const std::optional<message::RosterEntry> better = candidacy_.better_candidate(own)) {
        search_->stand_aside_for(*better);
    }
    return {};
}

void Election::stop() {
    candidacy_.stop();
    if (search_) {
        search_->stop();
    }
}

} // namespace retick::detail
