// One player's commands that wait for a tick with room for them.
#pragma once

#include "rollback/input_log.hpp"

namespace retick::detail {

class CommandQueue {
public:
    [[nodiscard]] bool empty() const noexcept { return bytes_.empty(); }
    [[nodiscard]] std::size_t size_in_bytes() const noexcept { return bytes_.size(); }

    void add(std::span<const std::byte> command) { append_command(bytes_, command); }
    /// Adds an entry's commands.
    void add_encoded(std::span<const std::byte> commands) {
        bytes_.insert(bytes_.end(), commands.begin(), commands.end());
    }

    /// Adds an entry to the log, with as many of the commands as fit.
    void push_entry(InputLog& log, PlayerId slot, EntryKind kind, std::span<const std::byte> input) {
        const std::size_t taken = commands_that_fit(bytes_);
        log.push(slot, kind, input, std::span{bytes_}.first(taken));
        bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(taken));
    }

private:
    std::vector<std::byte> bytes_;
};

} // namespace retick::detail
