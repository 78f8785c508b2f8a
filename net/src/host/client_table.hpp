// The host's connections, and the ways in which one ends.
#pragma once

#include "host/client_record.hpp"
#include "session/session_context.hpp"

#include <functional>
#include <list>

namespace retick::detail {

class ClientTable {
public:
    /// Is called when an admitted client goes, while its record still says what it was.
    using LeaveHandler = std::function<void(const ClientRecord&, const Ending&)>;

    ClientTable(SessionContext& session, LeaveHandler on_leave)
        : session_(session), on_leave_(std::move(on_leave)) {}

    /// The oldest connection first. A record stays where it is until it is `gone`.
    [[nodiscard]] auto begin() noexcept { return clients_.begin(); }
    [[nodiscard]] auto end() noexcept { return clients_.end(); }
    [[nodiscard]] auto begin() const noexcept { return clients_.begin(); }
    [[nodiscard]] auto end() const noexcept { return clients_.end(); }
    [[nodiscard]] ClientRecord* find(ConnectionId connection) noexcept;
    [[nodiscard]] ClientRecord* find_admitted(PeerId peer) noexcept;

    /// Frees the records that are gone, refills the rate limits, and carries out kicks.
    void begin_frame(Time elapsed, std::int64_t ticks_confirmed);

    ClientRecord& accept(ConnectionId connection);
    /// For a client of the last host.
    ClientRecord& add_unconnected() { return clients_.emplace_back(session_, std::nullopt); }
    /// Drops the oldest connection that waits at this step of the handshake, if there is no room for another.
    void make_room_in(ClientStage step);

    /// To every admitted client but `except`.
    void broadcast(const Message& message, const ClientRecord* except = nullptr);
    /// Tells the game and every admitted client.
    void update_roster(const message::RosterEntry& entry);
    void send_roster(ClientRecord& client) const;
    /// Tells the game and the other clients.
    void announce(const ClientRecord& client, message::PeerEvent::Type type, const Ending& why = {});
    /// Tells the client why it must go, and gives it time to hear that unless it has misbehaved.
    void disconnect(ClientRecord& client, const Ending& why);
    /// Closes the connection without a word.
    void remove(ClientRecord& client, const Ending& why);
    void disconnect_all(const Ending& why);
    /// Takes effect in the next `begin_frame`.
    Result<> kick(PeerId peer, std::string_view reason);

    /// Fails if the client has been silent for too long, or keeps the match from starting. Reports
    /// interruptions, and removes a client that was told to disconnect and has not.
    Outcome check_timeouts(ClientRecord& client);

    void list_peers(std::vector<PeerStats>& peers) const;

private:
    void free_gone_records();
    void report_departure(ClientRecord& client, const Ending& why);

    SessionContext& session_;
    LeaveHandler on_leave_;
    std::list<ClientRecord> clients_;
};

} // namespace retick::detail
