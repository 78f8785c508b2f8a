#include "match/members/roster.hpp"

#include <algorithm>
#include <utility>

namespace retick::detail {

const PeerInfo* Roster::find(PeerId peer) const noexcept {
    const auto found =
        std::find_if(peers_.begin(), peers_.end(), [&](const PeerInfo& info) { return info.peer == peer; });
    return found != peers_.end() ? &*found : nullptr;
}

message::RosterEntry Roster::entry(PeerId peer) const {
    return {*find(peer), token_digests_.find(peer)->second};
}

PlayerSet Roster::players_of(PeerId peer) const noexcept {
    const PeerInfo* const info = find(peer);
    return info != nullptr ? info->players : PlayerSet{};
}

PlayerSet Roster::players() const noexcept {
    PlayerSet all;
    for (const PeerInfo& info : peers_) {
        all = all | info.players;
    }
    return all;
}

bool Roster::set(const message::RosterEntry& entry) {
    const PeerId peer = entry.info.peer;
    token_digests_[peer] = entry.token_digest;
    last_id_ = std::max(last_id_, peer);
    const auto place =
        std::find_if(peers_.begin(), peers_.end(), [&](const PeerInfo& info) { return info.peer >= peer; });
    if (place == peers_.end() || place->peer != peer) {
        peers_.insert(place, entry.info);
        return false;
    }
    return std::exchange(*place, entry.info).profile != entry.info.profile;
}

void Roster::set_interrupted(PeerId peer, bool is_interrupted) noexcept {
    for (PeerInfo& info : peers_) {
        info.is_interrupted = info.peer == peer ? is_interrupted : info.is_interrupted;
    }
}

void Roster::remove(PeerId peer) {
    std::erase_if(peers_, [&](const PeerInfo& info) { return info.peer == peer; });
    token_digests_.erase(peer);
}

} // namespace retick::detail
