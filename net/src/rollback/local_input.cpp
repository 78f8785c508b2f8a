#include "rollback/local_input.hpp"

#include "rollback/game_access.hpp"

#include <algorithm>

namespace retick::detail {

void LocalInput::assign(PlayerSet players, Tick first) noexcept {
    players_ = players;
    first_ = first;
}

Result<> LocalInput::queue_command(PlayerId player, std::span<const std::byte> command) {
    if (command.size() > max_command_size) {
        return Error{ErrorCode::too_large, "a command takes at most " + std::to_string(max_command_size) +
                                               " bytes, and this one has " + std::to_string(command.size())};
    }
    std::vector<std::byte>& waiting = waiting_[player.index];
    if (waiting.size() + command.size() >= max_waiting_command_bytes) {
        return Error{ErrorCode::too_large,
                     std::to_string(waiting.size()) +
                         " bytes of commands are already waiting to be sent, and the limit is " +
                         std::to_string(max_waiting_command_bytes)};
    }
    append_command(waiting, command);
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
            if (first_ <= log.end(player) && log.end(player) < end) {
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

    std::vector<std::byte>& waiting = waiting_[player.index];
    const std::size_t taken = commands_that_fit(waiting);
    log.push(player, input, std::span{waiting}.first(taken));
    waiting.erase(waiting.begin(), waiting.begin() + static_cast<std::ptrdiff_t>(taken));
}

bool LocalInput::is_blocked(Tick tick, const InputLog& log) const {
    return tick >= first_ && std::any_of(players_.begin(), players_.end(),
                                         [&](PlayerId player) { return log.end(player) <= tick; });
}

} // namespace retick::detail
