// A session, with what it lends to the game.
#pragma once

#include "games.hpp"
#include "transports.hpp"

#include <retick/net/session.hpp>

struct retick_session { // NOLINT(readability-identifier-naming): retick.h names it
    std::shared_ptr<retick::Transport> transport;
    retick::Session session;

    retick_session_status status{};
    retick_match match{};
    std::optional<retick::RejoinToken> token{};
    retick_notice notice{};
    retick_event event{};
    std::vector<std::uint64_t> event_value{}; ///< Aligned for any field.
    retick_message message{};
    retick_peer peer{};
};

namespace retick::c {

/// Its game's bytes point into `settings`.
retick_match to_c(const MatchSettings& settings);

inline retick_peer to_c(PeerId peer, PlayerSet players, const PeerProfile& profile) {
    return {static_cast<std::uint64_t>(peer),
            players.mask(),
            profile.name.c_str(),
            {profile.data.data(), profile.data.size()}};
}

} // namespace retick::c
