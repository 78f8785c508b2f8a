#include "host/migration/succession.hpp"

#include "match/reports/endings.hpp"

#include <utility>

namespace retick::detail {

Succession::Succession(const LocalPeer& local, const Membership& members, const CurrentMatch& match,
                       ClientTable& clients, HostRoster& roster)
    : local_(local), members_(members), match_(match), clients_(clients), roster_(roster),
      quorum_(local, members, clients), successors_(clients) {}

void Succession::on_takeover(PeerId last_host, std::vector<PeerId> voters) {
    quorum_.on_takeover(last_host);
    announce_voters(std::move(voters));
}

void Succession::announce_voters(std::vector<PeerId> voters) {
    const LogPosition position{members_.epoch(), match_.number(),
                               match_->end().clamp(*match_->sim().confirm_limit())};
    roster_.set_voters({members_.voters().serial + 1, position, std::move(voters)});
    are_voters_settled_ = false;
}

Outcome Succession::on(ClientRecord& client, const message::VotersReceived& received,
                       const Membership& members) {
    if (received.serial <= client.link().voters_received() || received.serial > members.voters().serial) {
        return unexpected(received, "no such change of voters is unacknowledged");
    }
    client.link().note_voters_received(received.serial);
    return {};
}

void Succession::on(ClientRecord& client, const message::Moved& moved) {
    if (moved.host != members_.id() && members_.roster().find(moved.host) != nullptr) {
        rival_ = members_.roster().entry(moved.host);
        rival_named_by_ = client.id();
    }
    client.link().note_moved();
    client.connection().disconnect();
}

Outcome Succession::update(MatchPhase phase, Time patience) {
    if (rival_ && clients_.find_seated(rival_named_by_) == nullptr &&
        quorum_.is_reachable(local_.options().interrupt_after)) {
        rival_.reset(); // that client has timed out, and the others have stayed
    }
    // The word of one client is not enough, but the rest of those who have moved may be slow to say so.
    if (!quorum_.is_reachable(rival_ ? local_.options().interrupt_after : patience)) {
        if (!rival_) {
            return cut_off();
        }
        roster_.give_way_to(*rival_);
        return host_replaced_by(rival_->info.peer);
    }
    successors_.choose(phase);
    roster_.set_successors(successors_.chosen(), match_.settings().players);
    while (quorum_.confirm_change()) {
        const std::optional<PeerId> change =
            successors_.next_change(quorum_, members_.id(), local_.wants_to_leave());
        if (!change) {
            are_voters_settled_ = true;
            break;
        }
        announce_voters(quorum_.begin_change(*change));
    }
    return {};
}

bool Succession::can_hand_over() const {
    const LogPosition& needed = members_.voters().position;
    const Tick end =
        std::max(match_->sim().confirmed(), needed.match == match_.number() ? needed.end : match_->start());
    return are_voters_settled_ && acknowledged() >= match_->end().clamp(end);
}

} // namespace retick::detail
