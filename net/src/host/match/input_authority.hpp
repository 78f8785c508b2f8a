// The host's rulings on each client's slots: who plays on which tick, and with which input. No other code
// writes their entries into the host's log.
#pragma once

#include "host/clients/client_table.hpp"
#include "host/match/input_replacer.hpp"

namespace retick::detail {

class InputAuthority {
public:
    InputAuthority(const LocalPeer& local, const Match& match, InputLog& log, ClientTable& clients,
                   PlayerSet host_players, Predictor replacer)
        : local_(local), match_(match), log_(log), clients_(clients), host_players_(host_players),
          replacer_(std::move(replacer), match.neutral_input(), match.settings().players,
                    match.settings().tick_rate) {}

    /// Marks the empty slots absent, and replaces the inputs of those that are kept, so far ahead that nobody
    /// ever waits for them.
    void fill_empty_slots();
    /// Picks the tick of a late joiner's first input, and marks its slots absent until then.
    [[nodiscard]] Tick schedule_first_input(const ClientRecord& client);
    /// The client is playing, and gives its inputs from `first` on.
    void add_players(ClientRecord& client, Tick first);
    /// The client's players go on the first tick for which the log has no entry, once their commands are in
    /// it.
    void remove_players(const ClientRecord& client);
    /// The client's players stay in the match, for as long as a peer with their token is on its way.
    void keep_players(const ClientRecord& client);
    /// The same for those of the last host, which stay until `deadline` in any case.
    void keep_players(PlayerSet slots, Time deadline);
    [[nodiscard]] PlayerSet kept_players() const noexcept { return kept_; }

    /// Rules on the inputs that have arrived from the client.
    Outcome accept_inputs(ClientRecord& client);
    /// Fills in the inputs before `end` that are missing, of the clients that lag behind most players.
    /// Without `replace_late_inputs`, it does so only for those that have fallen silent.
    void replace_late_inputs(Tick end);

    /// Whether a client that is leaving has sent every input that it sampled.
    [[nodiscard]] static bool has_all_inputs_of_leaver(const ClientRecord& client);
    /// Counts a stalled frame against each client whose input the host was waiting for.
    void count_stall();
    /// Drops a client that is heard but gives no inputs, and would otherwise stall the others for ever.
    void drop_stalling_clients(Time elapsed);

private:
    void fill_before(PlayerSet slots, Tick end);
    void release(PlayerSet slots);
    [[nodiscard]] PlayerSet absent_players() const;
    [[nodiscard]] std::optional<Tick> end_of_most_inputs();
    [[nodiscard]] bool is_last_with_inputs(const ClientRecord& client) const;

    const LocalPeer& local_;
    const Match& match_;
    InputLog& log_;
    ClientTable& clients_;
    PlayerSet host_players_;
    InputReplacer replacer_;
    PlayerSet kept_;
    PlayerSet last_hosts_players_;
    Time last_host_awaited_until_{};
    SlotTicks next_to_accept_{};
    std::vector<Tick> input_ends_; ///< Kept only for its memory.
    Tick stalled_on_;              ///< The first incomplete tick in the last update.
    Time stalled_for_{};           ///< How long the match has waited for it.
};

} // namespace retick::detail
