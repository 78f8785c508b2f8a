#include "host/migration/successors.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

/// With these, the match survives the loss of the host and three others at once.
constexpr std::size_t max_voters = 7;

bool has_the_match(const ClientRecord& client, MatchPhase phase) {
    if (client.link().leaves_on() || !client.is_admitted()) {
        return false;
    }
    if (client.is(ClientStage::awaited)) {
        return client.is_successor();
    }
    if (client.is_loading() && phase == MatchPhase::waiting) {
        return client.is_successor() || !client.players().empty(); // it can vote, and the start waits for it
    }
    return client.is(ClientStage::in_lobby, ClientStage::playing) || client.part().has_finished();
}

} // namespace

/// Those with players, of which the ones that are in sync come first. A single one is given a spectator, so
/// that the two can outvote the host. The others do not count, since nobody waits for a spectator.
void SuccessorList::choose(MatchPhase phase) {
    chosen_.clear();
    const auto add = [&](const auto& is_wanted) {
        const auto first = std::ssize(chosen_);
        for (const ClientRecord& client : clients_) {
            if (has_the_match(client, phase) && is_wanted(client)) {
                chosen_.push_back(client.id());
            }
        }
        std::sort(chosen_.begin() + first, chosen_.end());
    };
    const auto is_in_sync = [](const ClientRecord& client) {
        return client.part().checker() == nullptr || client.part().checker()->is_in_sync();
    };
    add([&](const ClientRecord& client) { return !client.players().empty() && is_in_sync(client); });
    add([&](const ClientRecord& client) { return !client.players().empty() && !is_in_sync(client); });
    if (chosen_.size() == 1) {
        add([](const ClientRecord& client) { return client.players().empty(); });
        chosen_.resize(std::min<std::size_t>(chosen_.size(), 2));
    }
    for (ClientRecord& client : clients_) {
        if (client.is_admitted()) {
            client.set_successor(is_among(chosen_, client.id()));
        }
    }
}

/// An odd number: the successors that are heard, and the host if they are even in number. A single
/// successor cannot tell a lost host from a lost link, so it has the vote only if the host leaves.
void SuccessorList::choose_voters(const Quorum& quorum, PeerId host, bool is_leaving) {
    wanted_voters_.clear();
    const auto add = [&](bool is_heard) {
        for (const bool is_voter : {true, false}) {
            std::copy_if(
                chosen_.begin(), chosen_.end(), std::back_inserter(wanted_voters_), [&](PeerId peer) {
                    return quorum.is_heard(peer) == is_heard && is_among(quorum.voters(), peer) == is_voter;
                });
        }
    };
    if (chosen_.size() > 1 || is_leaving) {
        add(true);
    }
    // The silent still make up a set of three, since one that returns may be needed for the election.
    const std::size_t successors =
        std::max<std::size_t>(wanted_voters_.size(), chosen_.size() > 1 && !is_leaving ? 2 : 0);
    wanted_voters_.push_back(host);
    add(false);
    wanted_voters_.resize(std::min(successors | 1U, max_voters));
}

std::optional<PeerId> SuccessorList::next_change(const Quorum& quorum, PeerId host, bool is_leaving) {
    choose_voters(quorum, host, is_leaving);
    const std::vector<PeerId>& voters = quorum.voters();
    if (is_among(wanted_voters_, host) && !is_among(voters, host)) {
        return host;
    }
    const auto find_change = [&](const std::vector<PeerId>& from, const std::vector<PeerId>& others,
                                 bool is_heard) {
        const auto found = std::find_if(from.begin(), from.end(), [&](PeerId peer) {
            return !is_among(others, peer) && quorum.is_heard(peer) == is_heard &&
                   quorum.would_confirm_change(peer);
        });
        return found != from.end() ? std::optional{*found} : std::nullopt;
    };
    // The silent go first and come last.
    for (const std::optional<PeerId> change :
         {find_change(voters, wanted_voters_, false), find_change(wanted_voters_, voters, true),
          find_change(wanted_voters_, voters, false), find_change(voters, wanted_voters_, true)}) {
        if (change) {
            return change;
        }
    }
    return std::nullopt;
}

} // namespace retick::detail
