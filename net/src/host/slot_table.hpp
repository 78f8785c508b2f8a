// The host's record of who holds which slot, and of the tokens that take a slot back.
#pragma once

#include <retick/core/player.hpp>
#include <retick/net/session_options.hpp>

#include <array>
#include <optional>

namespace retick::detail {

class SlotTable {
public:
    /// The slots of a lost client are held for its token for `hold_for`.
    SlotTable(int players, Time hold_for) : all_(PlayerSet::first(players)), hold_for_(hold_for) {}

    [[nodiscard]] int taken_count() const noexcept;
    /// The lowest slots that a stranger may take, up to `count` of them.
    [[nodiscard]] PlayerSet find_free(int count, Time now) const;
    /// The slots that were last given out with this token, whether or not they are taken now.
    [[nodiscard]] PlayerSet slots_of(const RejoinToken& token) const;

    void take(PlayerSet slots, const std::optional<RejoinToken>& token);
    /// Frees the slots of a client that is gone. If it `has_played` and was lost, they are held for a while.
    /// Its token works until a stranger has taken one of them, unless it was kicked or broke the protocol.
    void vacate(PlayerSet slots, EndReason reason, bool has_played, Time now);

private:
    struct Slot {
        bool is_taken = false;
        std::optional<Time> held_until;
        std::optional<RejoinToken> token;
    };

    /// Frees the slots at once, and voids their token.
    void revoke(PlayerSet slots);

    PlayerSet all_;
    Time hold_for_;
    std::array<Slot, max_player_slots> slots_;
};

} // namespace retick::detail
