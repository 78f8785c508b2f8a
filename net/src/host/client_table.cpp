#include "host/client_table.hpp"

#include "session/endings.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

/// How long a client has to close its connection after `Disconnect`. Until then the transport resends it.
constexpr Time disconnect_timeout = std::chrono::seconds{2};

} // namespace

ClientTable::ClientTable(SessionContext& session, Transport& transport, std::size_t capacity,
                         LeaveHandler on_leave)
    : session_(session), transport_(transport), capacity_(capacity), on_leave_(std::move(on_leave)) {}

ClientRecord* ClientTable::find(ConnectionId connection) noexcept {
    const auto found = std::find_if(begin(), end(), [&](const ClientRecord& client) {
        return client.connection.id() == connection && client.stage != ClientStage::gone;
    });
    return found != end() ? &*found : nullptr;
}

void ClientTable::free_gone_records() {
    clients_.remove_if([](const ClientRecord& client) { return client.stage == ClientStage::gone; });
}

void ClientTable::begin_frame(Time elapsed, std::int64_t ticks_confirmed) {
    free_gone_records();
    for (ClientRecord& client : clients_) {
        client.packets.refill(elapsed, static_cast<double>(ticks_confirmed) * input_packets_per_tick);
        // Before any message is read, or another connection could still use the client's token.
        if (client.kick_reason && client.is_admitted()) {
            disconnect(client, {EndReason::kicked, *client.kick_reason});
        }
    }
}

void ClientTable::accept(ConnectionId connection) {
    make_room_in(ClientStage::awaiting_hello);
    free_gone_records();
    clients_.emplace_back(transport_, connection, session_.stats, session_.now);
}

/// Refusing the newest would let idle connections keep everyone out. Each step has its own room, so a flood
/// of connections that say nothing cannot push out a client that has said `Hello`.
void ClientTable::make_room_in(ClientStage step) {
    const auto is_waiting = [&](const ClientRecord& client) {
        return client.stage == step ||
               (step == ClientStage::awaiting_hello && client.stage == ClientStage::disconnecting);
    };
    // All whom the options still admit may connect at the same moment.
    const auto admitted =
        static_cast<std::size_t>(std::count_if(begin(), end(), std::mem_fn(&ClientRecord::is_admitted)));
    const std::size_t max_waiting = capacity_ - admitted + spare_connections;
    if (static_cast<std::size_t>(std::count_if(begin(), end(), is_waiting)) >= max_waiting) {
        disconnect(*std::find_if(begin(), end(), is_waiting),
                   over_limit("more than " + std::to_string(max_waiting) +
                              " connections are waiting to be admitted"));
    }
}

void ClientTable::announce(const ClientRecord& client, message::PeerEvent::Type type, const Ending& why) {
    const message::PeerEvent event{type, client.id, client.players, why.reason};
    session_.notices.peer_event(event, why.message);
    if (type == message::PeerEvent::Type::left &&
        (why.reason == EndReason::finished || why.reason == EndReason::host_left)) {
        return; // the others are about to go for the same reason
    }
    for (ClientRecord& other : clients_) {
        if (&other != &client && other.is_admitted()) {
            other.connection.send(event);
        }
    }
}

void ClientTable::disconnect(ClientRecord& client, const Ending& why) {
    const bool was_told = client.stage >= ClientStage::disconnecting;
    if (!was_told) {
        client.connection.send(message::Disconnect{why});
    }
    if (was_told || why.reason == EndReason::protocol_error || why.reason == EndReason::over_limit ||
        why.reason == EndReason::timed_out) {
        remove(client, why);
        return;
    }
    report_departure(client, why);
    client.stage = ClientStage::disconnecting;
    client.disconnect_deadline = session_.now + disconnect_timeout;
}

void ClientTable::remove(ClientRecord& client, const Ending& why) {
    report_departure(client, why);
    client.stage = ClientStage::gone;
    client.connection.disconnect();
}

void ClientTable::report_departure(ClientRecord& client, const Ending& why) {
    if (client.is_admitted()) {
        on_leave_(client, why);
        announce(client, message::PeerEvent::Type::left, why);
    } else if (client.stage < ClientStage::disconnecting) {
        session_.notices.refused(why);
    }
    client.checker.reset();
    client.connection.stop_receiving();
}

void ClientTable::disconnect_all(const Ending& why) {
    for (ClientRecord& client : clients_) {
        if (client.stage < ClientStage::disconnecting) {
            client.connection.send(message::Disconnect{why});
        }
        client.stage = ClientStage::gone;
        client.connection.disconnect();
    }
}

Result<> ClientTable::kick(PeerId peer, std::string_view reason) {
    for (ClientRecord& client : clients_) {
        if (client.is_admitted() && client.id == peer) {
            client.kick_reason = "kicked by the host" + (reason.empty() ? "" : ": " + std::string{reason});
            return {};
        }
    }
    return Error{ErrorCode::not_found, name_of(peer) + " is not a client of this match"};
}

Outcome ClientTable::check_timeouts(ClientRecord& client) {
    const LocalOptions& options = session_.options;
    if (client.stage >= ClientStage::disconnecting) {
        if (session_.now >= client.disconnect_deadline) {
            remove(client, {});
        }
    } else if (client.connection.silence(session_.now) >= options.timeout) {
        return silent_too_long(Side::client, options.timeout);
    } else if (client.is_admitted()) {
        if (const auto change = client.connection.check_interruption(session_.now, options.interrupt_after)) {
            announce(client, *change);
        }
    }
    return {};
}

void ClientTable::list_peers(std::vector<PeerStats>& peers) const {
    for (const ClientRecord& client : clients_) {
        if (client.is_admitted()) {
            peers.push_back(
                {.peer = client.id, .players = client.players, .stalled_frames = client.stalled_frames});
            client.connection.fill_stats(peers.back(), session_.now);
        }
    }
}

} // namespace retick::detail
