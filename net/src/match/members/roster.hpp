// The peers of a session, as the host has announced them.
#pragma once

#include "protocol/messages.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <vector>

namespace retick::detail {

[[nodiscard]] inline bool is_among(std::span<const PeerId> peers, PeerId peer) noexcept {
    return std::find(peers.begin(), peers.end(), peer) != peers.end();
}

/// The peers that joined while a candidate could not hear its host, as its voters know them.
struct Newcomers {
    std::map<PeerId, message::RosterEntry> entries;
    PeerId last_id = PeerId::host; ///< Some may have left again.
};

class Roster {
public:
    /// In the order of their ids.
    [[nodiscard]] std::span<const PeerInfo> peers() const noexcept { return peers_; }
    [[nodiscard]] const PeerInfo* find(PeerId peer) const noexcept;
    /// `peer` must be there.
    [[nodiscard]] message::RosterEntry entry(PeerId peer) const;
    [[nodiscard]] PlayerSet players_of(PeerId peer) const noexcept;
    /// Those of all the peers.
    [[nodiscard]] PlayerSet players() const noexcept;
    /// The highest id that was ever added.
    [[nodiscard]] PeerId last_id() const noexcept { return last_id_; }

    /// Adds or replaces an entry. Returns whether that changed a profile.
    bool set(const message::RosterEntry& entry);
    void remove(PeerId peer);
    void set_interrupted(PeerId peer, bool is_interrupted) noexcept;
    /// Ids up to this one have been used.
    void skip_ids(PeerId last) noexcept { last_id_ = std::max(last_id_, last); }

private:
    std::vector<PeerInfo> peers_;
    std::map<PeerId, std::optional<Hash>> token_digests_;
    PeerId last_id_ = PeerId::host;
};

} // namespace retick::detail
