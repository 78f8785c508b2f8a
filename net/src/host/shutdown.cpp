#include "host/shutdown.hpp"

#include "session/endings.hpp"

#include <algorithm>

namespace retick::detail {

std::optional<Ending> HostShutdown::update(const SessionContext& session, ClientTable& clients) const {
    // A connection that has said nothing yet may be that of a client which is awaited.
    const bool awaits_client = std::any_of(clients.begin(), clients.end(), [](const ClientRecord& client) {
        return client.stage == ClientStage::awaited;
    });
    for (ClientRecord& client : clients) {
        const bool may_stay = is_leaving()
                                  ? client.stage == ClientStage::playing && session.now < *leave_deadline_
                                  : client.is_in_match() || client.stage == ClientStage::awaited ||
                                        (awaits_client && client.stage == ClientStage::awaiting_hello);
        if (client.stage < ClientStage::disconnecting && !may_stay) {
            clients.disconnect(client, host_left());
        }
    }
    // One that was never admitted is not waited for, or a stream of them could keep the session from ending.
    const auto is_gone = [](const ClientRecord& client) {
        return client.stage == ClientStage::gone || !client.token;
    };
    if (!std::all_of(clients.begin(), clients.end(), is_gone)) {
        return std::nullopt;
    }
    if (!is_leaving()) {
        return match_finished(*session.end_tick());
    }
    return Ending{EndReason::left, session.rules.migrate_host ? "the host left" : host_left().message};
}

} // namespace retick::detail
