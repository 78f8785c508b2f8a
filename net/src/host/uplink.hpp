// The host's one send budget. All its connections share its uplink, so inputs go first, and the state
// transfers together get only as much as builds no queue.
#pragma once

#include "connection/congestion_window.hpp"
#include "host/clients/client_table.hpp"

#include <vector>

namespace retick::detail {

class HostUplink {
public:
    /// Sends all of one update's input packets and chunks.
    void send(ClientTable& clients, Time now, bool has_progressed);

private:
    [[nodiscard]] Time shared_queue_delay(const ClientTable& clients, Time now);
    void send_chunks(Time now, Time queue_delay);

    CongestionWindow window_;
    int in_flight_ = 0; ///< After the last update.
    std::size_t turn_ = 0;
    // These two are kept only for their memory.
    std::vector<Time> delays_;
    std::vector<ClientRecord*> downloading_;
};

} // namespace retick::detail
