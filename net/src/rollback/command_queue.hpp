// One player's or the host's commands that wait for a tick with room for them.
#pragma once

#include "rollback/input_log.hpp"

#include <retick/core/result.hpp>

#include <utility>

namespace retick::detail {

inline constexpr std::size_t max_waiting_command_bytes = std::size_t{64} << 10U;
static_assert(max_waiting_command_bytes - 1 <= max_host_commands_size, "the first tick takes all that wait");

class CommandQueue {
public:
    [[nodiscard]] bool empty() const noexcept { return bytes_.empty(); }
    [[nodiscard]] std::span<const std::byte> encoded() const noexcept { return bytes_; }

    /// Adds one of the game's, unless it is too large or too many are waiting. `waiting_elsewhere` counts
    /// towards that limit.
    Result<> add(std::span<const std::byte> command, std::size_t waiting_elsewhere = 0);
    /// Adds an entry's commands.
    void add_encoded(std::span<const std::byte> commands) {
        bytes_.insert(bytes_.end(), commands.begin(), commands.end());
    }

    [[nodiscard]] std::vector<std::byte> take_all() noexcept { return std::exchange(bytes_, {}); }
    /// Removes as many of the commands as fit one tick.
    [[nodiscard]] std::vector<std::byte> take_one_tick();
    /// Adds an entry to the log, with those commands.
    void push_entry(InputLog& log, PlayerId slot, EntryKind kind, std::span<const std::byte> input) {
        log.push(slot, kind, input, take_one_tick());
    }

private:
    std::vector<std::byte> bytes_;
};

} // namespace retick::detail
