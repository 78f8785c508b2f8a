#include "rollback/local_input.hpp"

#include <algorithm>

namespace retick::detail {

bool LocalInput::has_waiting_commands() const noexcept {
    return std::any_of(waiting_.begin(), waiting_.end(),
                       [](const auto& commands) { return !commands.empty(); });
}

bool LocalInput::has_unconfirmed_commands() const noexcept {
    return std::any_of(unconfirmed_.begin(), unconfirmed_.end(),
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
    reader_.read(player, log.end(player), input);

    waiting_[player.index].push_entry(log, player, EntryKind::sampled, input);
    const std::span<const std::byte> commands = log.last(player).commands;
    unconfirmed_[player.index].insert(unconfirmed_[player.index].end(), commands.begin(), commands.end());
}

void LocalInput::on_confirmed(const InputLog& log, Tick tick) {
    for (const PlayerId player : tick >= first_ ? players_ : PlayerSet{}) {
        std::vector<std::byte>& commands = unconfirmed_[player.index];
        const std::size_t applied = std::min(log.at(player, tick).commands.size(), commands.size());
        commands.erase(commands.begin(), commands.begin() + static_cast<std::ptrdiff_t>(applied));
    }
}

InputLog LocalInput::reissue(const InputLog& pending, Tick first, std::span<const std::uint64_t> totals,
                             const InputLog& log, Tick confirmed) {
    InputLog reissued{pending.slots(), pending.input_type(), first};
    for (const PlayerId player : pending.slots()) {
        std::vector<std::byte>& unconfirmed = unconfirmed_[player.index];
        std::span<const std::byte> missing{unconfirmed};
        const std::uint64_t on_host =
            totals.front() -
            log.command_total(player, std::min(std::max(confirmed, first_), log.end(player)));
        totals = totals.subspan(1);
        missing = missing.subspan(static_cast<std::size_t>(std::min<std::uint64_t>(on_host, missing.size())));
        const std::size_t later = pending.command_bytes(player, first, pending.end(player));

        CommandQueue queue;
        queue.add_encoded(missing.first(missing.size() - std::min(later, missing.size())));
        for (Tick tick = first; tick < pending.end(player); ++tick) {
            const InputEntry entry = pending.at(player, tick);
            queue.add_encoded(entry.commands);
            queue.push_entry(reissued, player, EntryKind::sampled, entry.input);
        }
        unconfirmed.erase(unconfirmed.end() - std::min(std::ssize(queue.encoded()), std::ssize(unconfirmed)),
                          unconfirmed.end());
        queue.add_encoded(waiting_[player.index].encoded());
        waiting_[player.index] = std::move(queue);
    }
    return reissued;
}

} // namespace retick::detail
