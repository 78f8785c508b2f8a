#include "host/shutdown.hpp"

#include "match/reports/endings.hpp"

#include <algorithm>

namespace retick::detail {

Ending HostShutdown::goodbye() const {
    return hands_over_ ? Ending{EndReason::host_left, "the host left"} : host_left();
}

bool HostShutdown::update(ClientTable& clients, Time now) const {
    // A connection that has said nothing yet may be that of a client which is awaited, or reconnects.
    const bool awaits_client = std::any_of(clients.begin(), clients.end(), [](const ClientRecord& client) {
        return client.has_seat() && !client.is(ClientStage::gone);
    });
    for (ClientRecord& client : clients) {
        const bool may_stay = (awaits_client && client.is(ClientStage::awaiting_hello)) ||
                              (is_leaving() ? client.is(ClientStage::playing) && now < *leave_deadline_
                                            : client.is_in_match() || client.is(ClientStage::awaited));
        if (!client.has_departed() && !may_stay) {
            clients.disconnect(client, goodbye());
        }
    }
    // One that was never admitted is not waited for, or a stream of them could keep the session from ending.
    const auto is_gone = [](const ClientRecord& client) {
        return client.is(ClientStage::gone) || !client.has_seat();
    };
    return std::all_of(clients.begin(), clients.end(), is_gone);
}

} // namespace retick::detail
