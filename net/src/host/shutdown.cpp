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
    return {session.now + session.options.timeout, session.match->log().first_incomplete_tick()};
}

bool HostShutdown::has_last_inputs(const ClientRecord& client) const {
    return client.stage != ClientStage::playing || client.connection.inputs().acknowledged() >= *inputs_end_;
}

std::optional<Ending> HostShutdown::update(const SessionContext& session, ClientTable& clients) const {
    const bool is_overdue = session.now >= deadline_;
    for (ClientRecord& client : clients) {
        if (client.stage >= ClientStage::disconnecting) {
            continue;
        }
        if (!client.is_admitted() || (is_leaving() && (is_overdue || has_last_inputs(client)))) {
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
