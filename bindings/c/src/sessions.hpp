// A session, with what it lends to the game.
#pragma once

#include "games.hpp"
#include "transports.hpp"

#include <retick/net/session.hpp>

namespace retick::c {

template <>
struct Object<retick_session> {
    static constexpr const char* name = "the session";

    std::shared_ptr<Transport> transport;
    Session session;

    Loan<retick_world> world{{.find = [this]() -> const World& { return session.world(); }}};
    Loan<retick_world> previous_world{
        {.find = [this]() -> const World& { return session.previous_world(); }}};
    Loan<retick_world> confirmed_world{
        {.find = [this]() -> const World& { return session.confirmed_world(); }}};
    retick_session_status status{};
    retick_match match{};
    std::optional<RejoinToken> token{};
    retick_notice notice{};
    retick_event event{};
    std::vector<std::uint64_t> event_value{}; ///< Aligned for any field.
    retick_message message{};
    retick_peer peer{};
};

/// Its game's bytes point into `settings`.
retick_match to_c(const MatchSettings& settings);

inline retick_peer to_c(PeerId peer, PlayerSet players, const PeerProfile& profile) {
    return {static_cast<std::uint64_t>(peer),
            players.mask(),
            profile.name.c_str(),
            {profile.data.data(), profile.data.size()}};
}

} // namespace retick::c
