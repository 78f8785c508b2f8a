#include "rollback/local_input.hpp"

#include "rollback/game_access.hpp"

#include <algorithm>

namespace retick::detail {

Result<> LocalInput::queue_command(PlayerId player, std::span<const std::byte> command) {
    if (command.size() > max_command_size) {
        return Error{ErrorCode::too_large, "a command takes at most " + std::to_string(max_command_size) +
                                               " bytes, and this one has " + std::to_string(command.size())};
    }
    CommandQueue& waiting = waiting_[player.index];
    if (waiting.size_in_bytes() + command.size() >= max_waiting_command_bytes) {
        return Error{ErrorCode::too_large,
                     std::to_string(waiting.size_in_bytes()) +
                         " bytes of commands are already waiting to be sent, and the limit is " +
                         std::to_string(max_waiting_command_bytes)};
    }
    waiting.add(command);
    return {};
}

bool LocalInput::has_waiting_commands() const noexcept {
    return std::any_of(waiting_.begin(), waiting_.end(),
                       [](const auto& commands) { return !commands.empty(); });
}

bool LocalInput::sample_before(Tick end, InputLog& log) {
    bool sampled = false;
    for (bool more = true; more; sampled = sampled || more) {
        more = false;
        for (const PlayerId player : players_) {
            if (log.end(player) < end) {
                sample(player, log);
                more = true;
            }
        }
    }
    return sampled;
}

void LocalInput::sample(PlayerId player, InputLog& log) {
    InputBytes bytes;
    const auto input = std::span{bytes}.first(log.input_size());
    GameAccess::read(source_, player, log.end(player), input);

    waiting_[player.index].push_entry(log, player, EntryKind::sampled, input);
}

} // namespace retick::detail
