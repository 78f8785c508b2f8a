#include "host/client_table.hpp"

#include "session/endings.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

/// How long a client has to close its connection after `Disconnect`. Until then the transport resends it.
constexpr Time disconnect_timeout = std::chrono::seconds{2};

} // namespace

ClientRecord* ClientTable::find(ConnectionId connection) noexcept {
    const auto found = std::find_if(begin(), end(), [&](const ClientRecord& client) {
        return client.connection.id() == connection && client.stage != ClientStage::gone;
    });
    return found != end() ? &*found : nullptr;
}

ClientRecord* ClientTable::find_admitted(PeerId peer) noexcept {
    const auto found = std::find_if(begin(), end(), [&](const ClientRecord& client) {
        return client.is_admitted() && client.id == peer;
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
        client.user_messages.refill(elapsed);
        // Before any message is read, or another connection could still use the client's token.
        if (client.kick_reason && client.is_admitted()) {
            disconnect(client, {EndReason::kicked, *client.kick_reason});
        }
    }
}

ClientRecord& ClientTable::accept(ConnectionId connection) {
    make_room_in(ClientStage::awaiting_hello);
    free_gone_records();
    return clients_.emplace_back(session_, connection);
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
    const auto capacity = static_cast<std::size_t>(session_.settings.players) +
                          static_cast<std::size_t>(session_.rules.max_spectators);
    const std::size_t max_waiting = capacity - std::min(admitted, capacity) + spare_connections;
    if (static_cast<std::size_t>(std::count_if(begin(), end(), is_waiting)) >= max_waiting) {
        disconnect(*std::find_if(begin(), end(), is_waiting),
                   over_limit("more than " + std::to_string(max_waiting) +
                              " connections are waiting to be admitted"));
    }
}

void ClientTable::announce(const ClientRecord& client, message::PeerEvent::Type type, const Ending& why) {
    const message::PeerEvent event{type, client.id, client.players, why.reason};
    session_.notices.peer_event(event, why.message);
    if (type == message::PeerEvent::Type::left) {
        if (why.reason == EndReason::finished || why.reason == EndReason::host_left) {
            return; // the others are about to go for the same reason
        }
        session_.roster.remove(client.id);
    }
    broadcast(event, &client);
}

void ClientTable::broadcast(const Message& message, const ClientRecord* except) {
    for (ClientRecord& client : clients_) {
        if (&client != except && client.is_admitted()) {
            client.connection.send(message);
        }
    }
}

void ClientTable::update_roster(const message::RosterEntry& entry) {
    session_.update_roster(entry);
    broadcast(entry);
}

void ClientTable::send_roster(ClientRecord& client) const {
    for (const PeerInfo& info : session_.roster.peers()) {
        client.connection.send(session_.roster.entry(info.peer));
    }
}

void ClientTable::disconnect(ClientRecord& client, const Ending& why) {
    const bool was_told = client.stage >= ClientStage::disconnecting;
    if (!was_told) {
        client.connection.send(message::Disconnect{why});
    }
    if (was_told || !client.connection.id() || why.reason == EndReason::protocol_error ||
        why.reason == EndReason::over_limit || why.reason == EndReason::timed_out) {
        remove(client, why);
        return;
    }
    report_departure(client, why);
    client.stage = ClientStage::disconnecting;
    client.deadline = session_.now + disconnect_timeout;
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
    ClientRecord* const client = find_admitted(peer);
    if (client == nullptr) {
        return Error{ErrorCode::not_found, name_of(peer) + " is not a client of this match"};
    }
    client->kick_reason = "kicked by the host" + (reason.empty() ? "" : ": " + std::string{reason});
    return {};
}

Outcome ClientTable::check_timeouts(ClientRecord& client) {
    const LocalOptions& options = session_.options;
    if (client.stage >= ClientStage::disconnecting) {
        if (session_.now >= client.deadline) {
            remove(client, {});
        }
    } else if (client.connection.silence(session_.now) >= options.timeout) {
        return silent_too_long(Side::client, options.timeout);
    } else if (client.is_admitted()) {
        if (const auto change = client.connection.check_interruption(session_.now, options.interrupt_after)) {
            announce(client, *change);
        }
        const std::uint64_t progress = client.connection.transfer_progress();
        const bool has_progressed = std::exchange(client.transfer_progress, progress) != progress;
        if (has_progressed || !(client.is_loading() || client.holds_up_lobby)) {
            client.deadline = session_.now + 2 * options.timeout;
        } else if (session_.now >= client.deadline) {
            return Ending{EndReason::timed_out,
                          std::string{"the client held up the match: it got no further with "} +
                              (client.holds_up_lobby ? "finishing" : "loading") + " it in " +
                              name_of(2 * options.timeout)};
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
