// One player's or the host's commands that wait for a tick with room for them.
#pragma once

#include "rollback/input_log.hpp"

#include <retick/core/result.hpp>

namespace retick::detail {

inline constexpr std::size_t max_waiting_command_bytes = std::size_t{64} << 10U;

class CommandQueue {
public:
    [[nodiscard]] bool empty() const noexcept { return bytes_.empty(); }
    [[nodiscard]] std::span<const std::byte> encoded() const noexcept { return bytes_; }

    /// Adds one of the game's, unless it is too large or too many are waiting.
    Result<> add(std::span<const std::byte> command);
    /// Adds an entry's commands.
    void add_encoded(std::span<const std::byte> commands) {
        bytes_.insert(bytes_.end(), commands.begin(), commands.end());
    }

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
