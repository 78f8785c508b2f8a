#include "host/match/host_commands.hpp"

#include <algorithm>
#include <limits>

namespace retick::detail {
namespace {

/// A client with a longer round trip may have to wait for a command, but delays none.
constexpr Time max_awaited_round_trip = std::chrono::milliseconds{250};
/// Commands that are unacknowledged this long before the host's input for their tick are overdue. A repeat
/// can then still arrive before anyone stalls.
constexpr Time repeat_lead = std::chrono::milliseconds{200};

} // namespace

bool HostCommandSender::has_unconfirmed() const noexcept {
    const InputLog::HostCommands& scheduled = log_.host_commands();
    return !waiting_.empty() || scheduled.lower_bound(match_.sim().confirmed()) != scheduled.end();
}

Result<> HostCommandSender::add(std::span<const std::byte> command) {
    // What `schedule_all` has put more than a second ahead still counts as waiting.
    const InputLog::HostCommands& scheduled = log_.host_commands();
    std::size_t far_ahead = 0;
    for (auto batch = scheduled.lower_bound(earliest_tick() + match_.settings().tick_rate);
         batch != scheduled.end(); ++batch) {
        far_ahead += batch->second.size();
    }
    return waiting_.add(command, far_ahead);
}

void HostCommandSender::schedule_for_start() {
    if (!waiting_.empty() && log_.host_commands().empty()) {
        log_.host_commands()[match_.start()] = waiting_.take_all();
    }
}

void HostCommandSender::schedule() {
    // No more than a second's worth at a time, so that what the game gives too fast piles up where it is
    // limited.
    if (!waiting_.empty()) {
        schedule_from(earliest_tick(), match_.settings().tick_rate);
    }
}

void HostCommandSender::schedule_all() {
    schedule_from(earliest_tick(), std::numeric_limits<std::int64_t>::max());
}

void HostCommandSender::schedule_from(Tick first, std::int64_t ticks) {
    for (Tick tick = std::max(first, log_.host_commands_end()); !waiting_.empty() && tick - first < ticks;
         ++tick) {
        log_.host_commands()[tick] = waiting_.take_one_tick();
    }
}

Tick HostCommandSender::earliest_tick() const {
    Time round_trip{};
    for (const ClientRecord& client : clients_) {
        if (!client.active_players().empty()) {
            round_trip = std::max(
                round_trip, std::min(client.connection().inputs().round_trip(), max_awaited_round_trip));
        }
    }
    const auto lead =
        static_cast<std::int64_t>(to_ticks(time_to_answer(round_trip), match_.settings().tick_rate));
    return std::max(log_.first_incomplete_tick(), match_.sim().tick() + match_.input_delay() + lead);
}

std::optional<Tick> HostCommandSender::send(ClientRecord& client, Time now) const {
    HostCommandChannel& channel = client.connection().host_commands();
    const InputLog::HostCommands& scheduled = log_.host_commands();
    HostCommandProgress& progress = client.part().host_commands();
    for (auto next = scheduled.lower_bound(progress.sent); next != scheduled.end(); ++next) {
        channel.send(next->first, next->second);
        progress.sent = next->first + 1;
    }
    const auto unacknowledged =
        scheduled.lower_bound(std::max(progress.received, channel.received_by_client()));
    if (unacknowledged == scheduled.end()) {
        return std::nullopt;
    }
    const Tick tick = unacknowledged->first;
    const auto lead = static_cast<std::int64_t>(to_ticks(repeat_lead, match_.settings().tick_rate));
    // A client that has simulated nothing may still lack `Start`, which a repeat must not overtake.
    if (tick <= match_.sim().tick() + match_.input_delay() + lead &&
        client.connection().inputs().remote_tick() > match_.start()) {
        channel.repeat(scheduled, tick, now);
    }
    return tick;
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
