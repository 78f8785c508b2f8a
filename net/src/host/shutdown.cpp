#include "host/shutdown.hpp"

#include "session/endings.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

/// How long the host waits, after its own last tick, for clients that are heard but do not finish.
constexpr Time finish_timeout = std::chrono::seconds{60};

} // namespace

HostShutdown HostShutdown::at_end_tick(const SessionContext& session) {
    return {session.now + finish_timeout, std::nullopt};
}

HostShutdown HostShutdown::on_leave(const SessionContext& session) {
    const InputLog& log = session.match->log();
    SlotTicks ends;
    for (const PlayerId slot : log.slots()) {
        ends[slot.index] = log.end(slot);
    }
    return {session.now + session.options.timeout, ends};
}

bool HostShutdown::has_last_inputs(const ClientRecord& client, PlayerSet slots) const {
    return client.stage != ClientStage::playing ||
           std::all_of(slots.begin(), slots.end(), [&](PlayerId slot) {
               return client.connection.inputs().codec().acknowledged()[slot.index] >=
                      (*last_inputs_)[slot.index];
           });
}

std::optional<Ending> HostShutdown::update(const SessionContext& session, ClientTable& clients) const {
    const bool is_overdue = session.now >= deadline_;
    for (ClientRecord& client : clients) {
        if (client.stage >= ClientStage::disconnecting) {
            continue;
        }
        if (!client.is_admitted() ||
            (is_leaving() && (is_overdue || has_last_inputs(client, session.match->log().slots())))) {
            clients.disconnect(client, host_left());
        } else if (is_overdue) {
            clients.disconnect(
                client, {EndReason::fell_behind, "the client did not reach the end of the match within " +
                                                     name_of(finish_timeout) + " of the host"});
        }
    }
    const auto is_gone = [](const ClientRecord& client) { return client.stage == ClientStage::gone; };
    if (!std::all_of(clients.begin(), clients.end(), is_gone)) {
        return std::nullopt;
    }
    return is_leaving() ? Ending{EndReason::left, host_left().message} : match_finished(session.settings);
}

} // namespace retick::detail
