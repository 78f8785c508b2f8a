// The peers of a session, as the host has announced them.
#pragma once

#include "protocol/messages.hpp"

#include <map>
#include <span>
#include <vector>

namespace retick::detail {

class Roster {
public:
    /// In the order of their ids.
    [[nodiscard]] std::span<const PeerInfo> peers() const noexcept { return peers_; }
    [[nodiscard]] const PeerInfo* find(PeerId peer) const noexcept;
    /// `peer` must be there.
    [[nodiscard]] message::RosterEntry entry(PeerId peer) const;
    [[nodiscard]] PlayerSet players_of(PeerId peer) const noexcept;
    /// The highest id that was ever added.
    [[nodiscard]] PeerId last_id() const noexcept { return last_id_; }

    /// Adds or replaces an entry. Returns whether that changed a profile.
    bool set(const message::RosterEntry& entry);
    void remove(PeerId peer);

private:
    std::vector<PeerInfo> peers_;
    std::map<PeerId, std::optional<Hash>> token_digests_;
    PeerId last_id_ = PeerId::host;
};

} // namespace retick::detail
