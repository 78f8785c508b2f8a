#include "rollback/command_queue.hpp"

namespace retick::detail {

Result<> CommandQueue::add(std::span<const std::byte> command, std::size_t waiting_elsewhere) {
    if (command.size() > max_large_command_size) {
        return Error{ErrorCode::too_large, "a command takes at most " +
                                               std::to_string(max_large_command_size) +
                                               " bytes, and this one has " + std::to_string(command.size())};
    }
    const std::size_t size_before = bytes_.size();
    append_pieces(bytes_, command);
    if (waiting_elsewhere + bytes_.size() >= max_waiting_command_bytes) {
        bytes_.resize(size_before);
        return Error{ErrorCode::too_large,
                     std::to_string(waiting_elsewhere + size_before) +
                         " bytes of commands are already waiting to be sent, and the limit is " +
                         std::to_string(max_waiting_command_bytes)};
    }
    return {};
}

std::vector<std::byte> CommandQueue::take_one_tick() {
    const auto end = bytes_.begin() + static_cast<std::ptrdiff_t>(pieces_that_fit(bytes_));
    std::vector<std::byte> taken{bytes_.begin(), end};
    bytes_.erase(bytes_.begin(), end);
    return taken;
}

} // namespace retick::detail
