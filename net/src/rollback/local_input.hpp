// Writes this peer's own inputs and commands into a log.
#pragma once

#include "rollback/command_queue.hpp"

#include <retick/core/result.hpp>
#include <retick/net/game.hpp>

#include <array>

namespace retick::detail {

inline constexpr std::size_t max_waiting_command_bytes = std::size_t{64} << 10U;

class LocalInput {
public:
    explicit LocalInput(InputSource source) : source_(std::move(source)) {}

    /// These slots are this peer's to write.
    void assign(PlayerSet players) noexcept { players_ = players; }

    Result<> queue_command(PlayerId player, std::span<const std::byte> command);
    [[nodiscard]] bool has_waiting_commands() const noexcept;

    /// Samples every input before `end` that the log lacks, so a change of delay neither skips nor repeats a
    /// tick. Returns whether there were any.
    bool sample_before(Tick end, InputLog& log);

private:
    void sample(PlayerId player, InputLog& log);

    InputSource source_;
    PlayerSet players_;

    std::array<CommandQueue, max_player_slots> waiting_;
};

} // namespace retick::detail
