// Writes this peer's own inputs and commands into the log.
#pragma once

#include "rollback/input_log.hpp"

#include <retick/core/result.hpp>
#include <retick/net/game.hpp>

#include <array>
#include <vector>

namespace retick::detail {

inline constexpr std::size_t max_waiting_command_bytes = std::size_t{64} << 10U;

class LocalInput {
public:
    explicit LocalInput(InputSource source) : source_(std::move(source)) {}

    /// These slots are this peer's to write, from `first` on.
    void assign(PlayerSet players, Tick first) noexcept;

    Result<> queue_command(PlayerId player, std::span<const std::byte> command);
    [[nodiscard]] bool has_waiting_commands() const noexcept;

    /// Samples every input before `end` that the log lacks, so a change of delay neither skips nor repeats a
    /// tick. Returns whether there were any.
    bool sample_before(Tick end, InputLog& log);

    /// Whether an input for `tick` is due but cannot be sampled, since the slot's earlier entries have not
    /// arrived.
    [[nodiscard]] bool is_blocked(Tick tick, const InputLog& log) const;

private:
    void sample(PlayerId player, InputLog& log);

    InputSource source_;
    PlayerSet players_;
    Tick first_;
    /// Whole commands, in the form of `append_command`.
    std::array<std::vector<std::byte>, max_players> waiting_;
};

} // namespace retick::detail
