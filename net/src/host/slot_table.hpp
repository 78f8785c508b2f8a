// The host's record of who holds which slot, and of the tokens that take a slot back.
#pragma once

#include <retick/core/player.hpp>
#include <retick/net/session_options.hpp>

#include <array>
#include <optional>

namespace retick::detail {

class Roster {
public:
    explicit Roster(int players) : all_(PlayerSet::first(players)) {}

    [[nodiscard]] int taken_count() const noexcept;
    /// The lowest slots that a stranger may take, if there are that many.
    [[nodiscard]] std::optional<PlayerSet> find_free(int count, Time now) const;
    /// The slots that were last given out with this token, whether or not they are taken now.
    [[nodiscard]] PlayerSet slots_of(const RejoinToken& token) const;

    void take(PlayerSet slots, const std::optional<RejoinToken>& token);
    /// Only the token can take the slots before `held_until`. It works until a stranger has taken one of
    /// them.
    void release(PlayerSet slots, Time held_until);
    /// Frees the slots at once, and voids their token.
    void revoke(PlayerSet slots);

private:
    struct Slot {
        bool is_taken = false;
        std::optional<Time> held_until;
        std::optional<RejoinToken> token;
    };

    PlayerSet all_;
    std::array<Slot, max_players> slots_;
};

} // namespace retick::detail
