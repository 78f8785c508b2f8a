#include "host/clients/client_table.hpp"

#include "match/reports/endings.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

/// How long a client has to close its connection after `Disconnect`. Until then the transport resends it.
constexpr Time disconnect_timeout = std::chrono::seconds{2};

} // namespace

ClientRecord* ClientTable::find(ConnectionId connection) noexcept {
    const auto found = std::find_if(begin(), end(), [&](const ClientRecord& client) {
        return client.connection().id() == connection && !client.is(ClientStage::gone);
    });
    return found != end() ? &*found : nullptr;
}

ClientRecord* ClientTable::find_admitted(PeerId peer) noexcept {
    const auto found = std::find_if(begin(), end(), [&](const ClientRecord& client) {
        return client.is_admitted() && client.id() == peer;
    });
    return found != end() ? &*found : nullptr;
}

const ClientRecord* ClientTable::find_seated(PeerId peer) const noexcept {
    const auto found = std::find_if(begin(), end(), [&](const ClientRecord& client) {
        return client.id() == peer && !client.is(ClientStage::gone);
    });
    return found != end() ? &*found : nullptr;
}

PlayerSet ClientTable::claimed_slots() const noexcept {
    PlayerSet claimed;
    for (const ClientRecord& client : clients_) {
        if (client.is(ClientStage::awaiting_join_request) && client.link().reservation().token) {
            claimed = claimed | client.link().reservation().players;
        }
    }
    return claimed;
}

/// A client that is disconnecting gets its connection back too, and so hears why it must go.
Outcome ClientTable::reconnect(ClientRecord& fresh, const message::Resume& resume) {
    if (!fresh.is(ClientStage::awaiting_hello)) {
        return unexpected(resume, fresh.situation());
    }
    const auto client = std::find_if(begin(), end(), [&](const ClientRecord& each) {
        return each.id() == resume.peer && !each.is(ClientStage::gone, ClientStage::awaited) &&
               each.seat().token.matches(resume.token) && !each.link().has_moved();
    });
    if (client == end()) {
        return Ending{EndReason::timed_out,
                      "the client was away too long, and the host has gone on without it"};
    }
    if (client->link().note_resume(resume.attempt)) {
        if (!client->link().charge_message(0)) {
            return over_limit("the client has reconnected too often");
        }
        if (!client->connection().take_over(fresh.connection(), resume, local_.now())) {
            return Ending{EndReason::connection_lost, "too much was lost with the client's last connection"};
        }
    }
    fresh.close();
    return {};
}

ClientRecord& ClientTable::add(std::optional<ConnectionId> connection) {
    return clients_.emplace_back(endpoint_, connection, local_.now(), local_.options().timeout);
}

void ClientTable::free_gone_records() {
    clients_.remove_if([](const ClientRecord& client) { return client.is(ClientStage::gone); });
}

void ClientTable::begin_frame(Time elapsed, std::int64_t ticks_confirmed) {
    free_gone_records();
    for (ClientRecord& client : clients_) {
        client.link().refill(elapsed, ticks_confirmed);
        // Before any message is read, or another connection could still use the client's token.
        if (client.is_admitted() && client.seat().kick_reason) {
            disconnect(client, {EndReason::kicked, *client.seat().kick_reason});
        }
    }
}

ClientRecord& ClientTable::accept(ConnectionId connection) {
    make_room_in(ClientStage::awaiting_hello);
    free_gone_records();
    return add(connection);
}

/// Refusing the newest would let idle connections keep everyone out. Each step has its own room, so a flood
/// of connections that say nothing cannot push out a client that has said `Hello`.
void ClientTable::make_room_in(ClientStage step) {
    const auto is_waiting = [&](const ClientRecord& client) {
        return client.is(step) ||
               (step == ClientStage::awaiting_hello && client.is(ClientStage::disconnecting));
    };
    // All whom the options still admit may connect at the same moment.
    const auto admitted =
        static_cast<std::size_t>(std::count_if(begin(), end(), std::mem_fn(&ClientRecord::is_admitted)));
    const std::size_t max_waiting = capacity_ - std::min(admitted, capacity_) + spare_connections;
    if (static_cast<std::size_t>(std::count_if(begin(), end(), is_waiting)) >= max_waiting) {
        disconnect(*std::find_if(begin(), end(), is_waiting),
                   over_limit("more than " + std::to_string(max_waiting) +
                              " connections are waiting to be admitted"));
    }
}

void ClientTable::broadcast(const Message& message, const ClientRecord* except) {
    for (ClientRecord& client : clients_) {
        if (&client != except && client.is_admitted()) {
            client.connection().send(message);
        }
    }
}

void ClientTable::send_to_those_in_match(const Message& message) {
    for (ClientRecord& client : clients_) {
        if (client.is_in_match()) {
            client.connection().send(message);
        }
    }
}

void ClientTable::disconnect(ClientRecord& client, const Ending& why) {
    const bool was_told = client.has_departed();
    if (!was_told) {
        client.connection().send(message::Disconnect{why});
    }
    if (was_told || !client.connection().id() || why.reason == EndReason::protocol_error ||
        why.reason == EndReason::over_limit || why.reason == EndReason::timed_out) {
        remove(client, why);
        return;
    }
    report_departure(client, why);
    // A client that misses this one has no result.
    const bool has_finished = why.reason == EndReason::finished;
    client.let_go(local_.now() + (has_finished ? local_.options().timeout : disconnect_timeout),
                  has_finished);
}

void ClientTable::remove(ClientRecord& client, const Ending& why) {
    report_departure(client, why);
    client.close();
}

void ClientTable::report_departure(const ClientRecord& client, const Ending& why) {
    if (client.is_admitted()) {
        on_leave_(client, why);
    } else if (!client.has_departed()) {
        notices_.refused(why);
    }
}

void ClientTable::disconnect_all(const Ending& why) {
    for (ClientRecord& client : clients_) {
        if (!client.has_departed()) {
            client.connection().send(message::Disconnect{why});
        }
        client.close();
    }
}

Result<> ClientTable::kick(PeerId peer, std::string_view reason) {
    ClientRecord* const client = find_admitted(peer);
    if (client == nullptr) {
        return Error{ErrorCode::not_found, name_of(peer) + " is not a client of this match"};
    }
    client->kick("kicked by the host" + (reason.empty() ? "" : ": " + std::string{reason}));
    return {};
}

Outcome ClientTable::check_timeouts(ClientRecord& client, Time allowed_silence, bool holds_up_lobby) {
    const LocalOptions& options = local_.options();
    const Time now = local_.now();
    if (client.is_overdue(now)) {
        client.close();
    }
    if (!client.has_departed() && client.connection().silence(now) >= allowed_silence) {
        return client.connection().id() && !client.connection().is_connected()
                   ? connection_closed()
                   : silent_too_long(Side::client, allowed_silence);
    }
    const bool is_waited_for =
        client.is_loading() || holds_up_lobby || client.is(ClientStage::awaiting_join_request);
    const Time limit = std::max(2 * options.timeout, holds_up_lobby ? Time{} : options.lobby_timeout);
    if (client.link().time_held_up(now, is_waited_for, client.connection().transfer_progress()) >= limit) {
        return Ending{EndReason::timed_out,
                      std::string{"the client held up the match: it got no further with "} +
                          (holds_up_lobby ? "finishing" : "loading") + " it in " + name_of(limit)};
    }
    return {};
}

void ClientTable::list_peers(std::vector<PeerStats>& peers) const {
    for (const ClientRecord& client : clients_) {
        if (client.is_admitted()) {
            peers.push_back({.peer = client.id(),
                             .players = client.players(),
                             .stalled_frames = client.link().stalled_frames()});
            client.connection().fill_stats(peers.back(), local_.now());
        }
    }
}

} // namespace retick::detail
