// Decides whether a joiner may come in, and into which slots.
#pragma once

#include "host/slot_table.hpp"
#include "protocol/messages.hpp"
#include "protocol/outcome.hpp"

namespace retick::detail {

struct Seat {
    PeerId peer{};
    PlayerSet players;
    std::optional<RejoinToken> token; ///< Set if the joiner showed it.
};

class Admission {
public:
    Admission(const HostOptions& options, const Fingerprint& game);

    [[nodiscard]] bool has_enough_to_start() const noexcept { return roster_.taken_count() >= start_with_; }

    /// Finds a seat but does not take it: its last holder may have to go first.
    Fault consider(const message::Apply& apply, int spectators, bool is_late, Time now, Seat& seat) const;
    /// Returns the seat's token.
    RejoinToken take(const Seat& seat);
    /// Frees, holds or revokes the slots of a peer that is gone, as befits the reason. They are held only for
    /// one that `is_owed` them.
    void vacate(PlayerSet players, EndReason reason, bool is_owed, Time now);

    [[nodiscard]] std::uint16_t draw_tag() const { return static_cast<std::uint16_t>(entropy_()); }

private:
    Fault find_seat(const message::Apply& apply, int spectators, Time now, Seat& seat) const;

    Fingerprint game_;
    Roster roster_;
    std::uint64_t admitted_count_ = 0;
    int start_with_;
    int max_spectators_;
    Time hold_slots_for_;
    decltype(HostOptions::admit) admit_;
    decltype(HostOptions::entropy) entropy_;
};

} // namespace retick::detail
