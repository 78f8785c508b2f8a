#include "rollback/command_queue.hpp"

namespace retick::detail {

Result<> CommandQueue::add(std::span<const std::byte> command) {
    if (command.size() > max_large_command_size) {
        return Error{ErrorCode::too_large, "a command takes at most " +
                                               std::to_string(max_large_command_size) +
                                               " bytes, and this one has " + std::to_string(command.size())};
    }
    if (bytes_.size() + command.size() >= max_waiting_command_bytes) {
        return Error{ErrorCode::too_large,
                     std::to_string(bytes_.size()) +
                         " bytes of commands are already waiting to be sent, and the limit is " +
                         std::to_string(max_waiting_command_bytes)};
    }
    append_pieces(bytes_, command);
    return {};
}

std::vector<std::byte> CommandQueue::take_one_tick() {
    const auto end = bytes_.begin() + static_cast<std::ptrdiff_t>(pieces_that_fit(bytes_));
    std::vector<std::byte> taken{bytes_.begin(), end};
    bytes_.erase(bytes_.begin(), end);
    return taken;
}

} // namespace retick::detail
