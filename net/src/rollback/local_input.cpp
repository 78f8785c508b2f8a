#include "rollback/local_input.hpp"

#include "protocol/limits.hpp"
#include "rollback/game_access.hpp"

#include <algorithm>

namespace retick::detail {

void LocalPlayers::take(PlayerSet players, Tick first) noexcept {
    players_ = players;
    first_ = first;
}

Result<> LocalPlayers::queue_command(PlayerId player, std::span<const std::byte> command) {
    if (command.size() > max_command_size) {
        return Error{ErrorCode::too_large, "a command takes at most " + std::to_string(max_command_size) +
                                               " bytes, and this one has " + std::to_string(command.size())};
    }
    std::vector<std::byte>& waiting = waiting_[player.index];
    if (waiting.size() + command.size() >= max_waiting_command_bytes) {
        return Error{ErrorCode::too_large, "too many commands are waiting for a tick with room for them"};
    }
    append_command(waiting, command);
    return {};
}

bool LocalPlayers::has_waiting_commands() const noexcept {
    return std::any_of(waiting_.begin(), waiting_.end(),
                       [](const auto& commands) { return !commands.empty(); });
}

bool LocalPlayers::give_before(Tick end, InputLog& log) {
    bool gave = false;
    for (bool more = true; more; gave = gave || more) {
        more = false;
        for (const PlayerId player : players_) {
            if (first_ <= log.end(player) && log.end(player) < end) {
                give(player, log);
                more = true;
            }
        }
    }
    return gave;
}

void LocalPlayers::give(PlayerId player, InputLog& log) {
    InputBytes bytes;
    const auto input = std::span{bytes}.first(log.input_size());
    GameAccess::read(source_, player, log.end(player), input);

    std::vector<std::byte>& waiting = waiting_[player.index];
    const std::size_t taken = commands_that_fit(waiting);
    log.push(player, input, std::span{waiting}.first(taken));
    waiting.erase(waiting.begin(), waiting.begin() + static_cast<std::ptrdiff_t>(taken));
}

bool LocalPlayers::is_blocked(Tick tick, const InputLog& log) const {
    return tick >= first_ && std::any_of(players_.begin(), players_.end(),
                                         [&](PlayerId player) { return log.end(player) <= tick; });
}

} // namespace retick::detail
