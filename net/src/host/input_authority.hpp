// The host's decisions on who plays on which tick. This is the only code that writes into the log of a slot
// that is not a local player's, apart from the inputs that its own client sends.
#pragma once

#include "host/client_table.hpp"

namespace retick::detail {

class InputAuthority {
public:
    /// The references must outlive the authority.
    InputAuthority(SessionContext& session, ClientTable& clients, PlayerSet host_players) noexcept
        : session_(session), clients_(clients), host_players_(host_players) {}

    /// Marks the empty slots absent so far ahead that nobody ever waits for them.
    void fill_empty_slots();
    /// Picks the tick of a late joiner's first input, and marks its slots absent until then.
    [[nodiscard]] Tick schedule_first_input(const ClientRecord& client);
    /// The client's players go on the first tick for which the host has no input. No other peer has one
    /// either.
    void remove_players(const ClientRecord& client);

    /// Whether a client that is leaving has sent every input that it sampled.
    [[nodiscard]] bool has_all_inputs_of_leaver(const ClientRecord& client) const;
    /// Counts a stalled frame against each client whose input the host was waiting for.
    void count_stall();
    /// Drops a client that is heard but gives no inputs, and would otherwise stall the others for ever.
    void drop_stalling_clients(Time elapsed);

private:
    void mark_absent_before(PlayerSet slots, Tick end);
    [[nodiscard]] bool is_last_with_inputs(const ClientRecord& client) const;

    SessionContext& session_;
    ClientTable& clients_;
    PlayerSet host_players_;
    Tick stalled_on_;    ///< The first incomplete tick in the last update.
    Time stalled_for_{}; ///< How long the match has waited for it.
};

} // namespace retick::detail
