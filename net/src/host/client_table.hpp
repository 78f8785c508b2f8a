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

    /// `capacity` is the most clients that the options admit.
    ClientTable(SessionContext& session, Transport& transport, std::size_t capacity, LeaveHandler on_leave);

    /// The oldest connection first. A record stays where it is until it is `gone`.
    [[nodiscard]] auto begin() noexcept { return clients_.begin(); }
    [[nodiscard]] auto end() noexcept { return clients_.end(); }
    [[nodiscard]] auto begin() const noexcept { return clients_.begin(); }
    [[nodiscard]] auto end() const noexcept { return clients_.end(); }
    [[nodiscard]] ClientRecord* find(ConnectionId connection) noexcept;

    /// Frees the records that are gone, refills the rate limits, and carries out kicks.
    void begin_frame(Time elapsed, std::int64_t ticks_confirmed);

    void accept(ConnectionId connection);
    /// Drops the oldest connection that waits at this step of the handshake, if there is no room for another.
    void make_room_in(ClientStage step);

    /// Tells the game and the other clients.
    void announce(const ClientRecord& client, message::PeerEvent::Type type, const Ending& why = {});
    /// Tells the client why it must go, and gives it time to hear that unless it has misbehaved.
    void disconnect(ClientRecord& client, const Ending& why);
    /// Closes the connection without a word.
    void remove(ClientRecord& client, const Ending& why);
    void disconnect_all(const Ending& why);
    /// Takes effect in the next `begin_frame`.
    Result<> kick(PeerId peer, std::string_view reason);

    /// Fails if the client has been silent for too long. Reports interruptions, and removes a client that was
    /// told to disconnect and has not.
    Outcome check_timeouts(ClientRecord& client);

    void list_peers(std::vector<PeerStats>& peers) const;

private:
    void free_gone_records();
    void report_departure(ClientRecord& client, const Ending& why);

    SessionContext& session_;
    Transport& transport_;
    std::size_t capacity_;
    LeaveHandler on_leave_;
    std::list<ClientRecord> clients_;
};

} // namespace retick::detail
