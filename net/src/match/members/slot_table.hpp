// Who holds which slot, and the tokens that take a slot back. With host migration, each client has a copy.
#pragma once

#include "match/members/token_check.hpp"

#include <retick/core/player.hpp>

#include <array>

namespace retick::detail {

class SlotTable {
public:
    struct Slot {
        bool is_taken = false;
        std::optional<Time> held_until;
        std::optional<TokenCheck> token;

        friend bool operator==(const Slot&, const Slot&) = default;
    };

    [[nodiscard]] Slot& operator[](PlayerId player) noexcept { return slots_[player.index]; }
    [[nodiscard]] const Slot& operator[](PlayerId player) const noexcept { return slots_[player.index]; }

    [[nodiscard]] int taken_count() const noexcept;
    /// Those that a stranger may take, in a match with so many.
    [[nodiscard]] PlayerSet free_slots(int players, Time now) const;
    /// The slots that were last given out with this token, whether or not they are taken now.
    [[nodiscard]] PlayerSet slots_of(const RejoinToken& token) const;

    void take(PlayerSet slots, const std::optional<TokenCheck>& token);
    /// Frees the slots of a peer that is gone. If it was lost, they are held until `hold_until`. Its token
    /// works until a stranger has taken one of them, unless it was kicked or broke the protocol.
    void vacate(PlayerSet slots, EndReason reason, std::optional<Time> hold_until);
    /// For a new match with so many slots: holds none, and frees those of every peer that had a later one.
    void resize(int players);

private:
    /// Frees the slot and all that share its token at once, and voids the token.
    void revoke(PlayerId player);

    std::array<Slot, max_player_slots> slots_;
};

/// The lowest `count` of the slots, or all if they are fewer.
[[nodiscard]] PlayerSet lowest(PlayerSet slots, int count);

} // namespace retick::detail
