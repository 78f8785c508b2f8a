// Writes this peer's own inputs and commands into a log.
#pragma once

#include "rollback/command_queue.hpp"
#include "rollback/input_reader.hpp"

#include <array>

namespace retick::detail {

class LocalInput {
public:
    using WaitingCommands = std::array<CommandQueue, max_player_slots>;

    explicit LocalInput(InputSource source) : reader_(std::move(source)) {}

    /// These slots are this peer's to write, from `first` on.
    void assign(PlayerSet players, Tick first = {}) noexcept {
        players_ = players;
        first_ = first;
    }
    [[nodiscard]] PlayerSet players() const noexcept { return players_; }

    /// Those that are in no input yet.
    [[nodiscard]] WaitingCommands& waiting_commands() noexcept { return waiting_; }
    [[nodiscard]] bool has_waiting_commands() const noexcept;
    /// Whether any is in an input whose tick is not confirmed, or that the host replaced.
    [[nodiscard]] bool has_unconfirmed_commands() const noexcept;

    /// Samples every input before `end` that the log lacks, so a change of delay neither skips nor repeats a
    /// tick. Returns whether there were any.
    bool sample_before(Tick end, InputLog& log);
    void on_confirmed(const InputLog& log, Tick tick);

    /// Returns the inputs of `pending` from `first` on, for a new host whose `command_totals` are `totals`. A
    /// command from before `first` that this host lacks goes into the first of them with room, or waits
    /// again.
    [[nodiscard]] InputLog reissue(const InputLog& pending, Tick first, std::span<const std::uint64_t> totals,
                                   const InputLog& log, Tick confirmed);

private:
    void sample(PlayerId player, InputLog& log);

    InputReader reader_;
    PlayerSet players_;
    Tick first_;

    WaitingCommands waiting_;
    /// The host keeps a player's commands in order, so those of a confirmed tick are always the first of
    /// these.
    std::array<std::vector<std::byte>, max_player_slots> unconfirmed_;
};

} // namespace retick::detail
