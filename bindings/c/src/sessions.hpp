// A session, with what it lends to the game.
#pragma once

#include "games.hpp"
#include "transports.hpp"

#include <retick/net/session.hpp>

#include <deque>

namespace retick::c {

/// The place of an event that the game is shown.
class LentEvent {
public:
    /// Null past the last.
    const retick_event* show(std::span<const GameEvent> events, std::size_t index);

private:
    retick_event event_{};
    std::vector<std::uint64_t> value_; // aligned for any field
};

template <>
struct Object<retick_session> {
    static constexpr const char* name = "the session";

    std::shared_ptr<Transport> transport;
    SharedLock lock;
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
    LentEvent event{};
    retick_message message{};
    retick_peer peer{};
    std::deque<Loan<retick_world>> corrections{}; ///< Two for each, made as they are asked for.
    std::filesystem::path recording_path{};
    std::u8string recording_name{};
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
