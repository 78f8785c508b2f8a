#include "host/match/host_commands.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

/// A client with a longer round trip may have to wait for a command, but delays none.
constexpr Time max_awaited_round_trip = std::chrono::milliseconds{250};

} // namespace

bool HostCommandSender::has_unconfirmed() const noexcept {
    const InputLog::HostCommands& scheduled = log_.host_commands();
    return !waiting_.empty() || scheduled.lower_bound(match_.sim().confirmed()) != scheduled.end();
}

void HostCommandSender::schedule_from(Tick first) {
    // No more than a second's worth at a time, so that what the game gives too fast piles up where it is
    // limited.
    for (Tick tick = std::max(first, log_.host_commands_end());
         !waiting_.empty() && tick - first < match_.settings().tick_rate; ++tick) {
        log_.host_commands()[tick] = waiting_.take_one_tick();
    }
}

void HostCommandSender::schedule() {
    if (waiting_.empty()) {
        return;
    }
    Time round_trip{};
    for (const ClientRecord& client : clients_) {
        if (!client.active_players().empty()) {
            round_trip = std::max(
                round_trip, std::min(client.connection().inputs().round_trip(), max_awaited_round_trip));
        }
    }
    const auto lead =
        static_cast<std::int64_t>(to_ticks(time_to_answer(round_trip), match_.settings().tick_rate));
    schedule_from(std::max(log_.first_incomplete_tick(), match_.sim().tick() + match_.input_delay() + lead));
}

std::optional<Tick> HostCommandSender::send(ClientRecord& client) const {
    const InputLog::HostCommands& scheduled = log_.host_commands();
    HostCommandProgress& progress = client.part().host_commands();
    for (auto next = scheduled.lower_bound(progress.sent); next != scheduled.end(); ++next) {
        client.connection().send(message::HostCommands{next->first, next->second});
        progress.sent = next->first + 1;
    }
    const auto unacknowledged = scheduled.lower_bound(progress.received);
    return unacknowledged != scheduled.end() ? std::optional{unacknowledged->first} : std::nullopt;
}

Outcome HostCommandSender::on(ClientRecord& client, const message::HostCommandsReceived& received) {
    HostCommandProgress& progress = client.part().host_commands();
    if (client.part().checker() == nullptr || received.tick < progress.received ||
        received.tick >= progress.sent) {
        return unexpected(received, "no commands for " + name_of(received.tick) + " are unacknowledged");
    }
    progress.received = received.tick + 1;
    return {};
}

} // namespace retick::detail
