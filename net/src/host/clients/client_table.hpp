// The host's connections, and the ways in which one ends.
#pragma once

#include "host/clients/client_record.hpp"
#include "match/local_peer.hpp"

#include <functional>
#include <list>

namespace retick::detail {

class ClientTable {
public:
    /// Is called when an admitted client goes, while its record still says what it was.
    using LeaveHandler = std::function<void(const ClientRecord&, const Ending&)>;

    ClientTable(const LocalPeer& local, const Endpoint& endpoint, NoticeQueue& notices, LeaveHandler on_leave)
        : local_(local), endpoint_(endpoint), notices_(notices), on_leave_(std::move(on_leave)) {}

    /// The oldest connection first. A record stays where it is until it is `gone`.
    [[nodiscard]] auto begin() noexcept { return clients_.begin(); }
    [[nodiscard]] auto end() noexcept { return clients_.end(); }
    [[nodiscard]] auto begin() const noexcept { return clients_.begin(); }
    [[nodiscard]] auto end() const noexcept { return clients_.end(); }
    [[nodiscard]] ClientRecord* find(ConnectionId connection) noexcept;
    [[nodiscard]] ClientRecord* find_admitted(PeerId peer) noexcept;
    /// Also finds one that is disconnecting.
    [[nodiscard]] const ClientRecord* find_seated(PeerId peer) const noexcept;
    /// The slots of the clients that have shown a token, and are not admitted yet.
    [[nodiscard]] PlayerSet claimed_slots() const noexcept;

    /// How many clients the match and the options admit.
    void set_capacity(int clients) noexcept { capacity_ = static_cast<std::size_t>(clients); }
    /// Frees the records that are gone, refills the rate limits, and carries out kicks.
    void begin_frame(Time elapsed, std::int64_t ticks_confirmed);

    ClientRecord& accept(ConnectionId connection);
    /// Hands the connection that `resume` came by to the client that it names.
    Outcome reconnect(ClientRecord& fresh, const message::Resume& resume);
    /// For a client of the last host.
    ClientRecord& add_unconnected() { return add(std::nullopt); }
    /// Drops the oldest connection that waits at this step of the handshake, if there is no room for another.
    void make_room_in(ClientStage step);

    /// To every admitted client but `except`.
    void broadcast(const Message& message, const ClientRecord* except = nullptr);
    void send_to_those_in_match(const Message& message);

    /// Tells the client why it must go, and gives it time to hear that unless it has misbehaved.
    void disconnect(ClientRecord& client, const Ending& why);
    /// Closes the connection without a word.
    void remove(ClientRecord& client, const Ending& why);
    void disconnect_all(const Ending& why);
    /// Takes effect in the next `begin_frame`.
    Result<> kick(PeerId peer, std::string_view reason);

    /// Fails if the client has been silent for too long, or keeps the others from the next match. Removes a
    /// client that was told to disconnect and has not.
    Outcome check_timeouts(ClientRecord& client, Time allowed_silence, bool holds_up_lobby);

    void list_peers(std::vector<PeerStats>& peers) const;

private:
    ClientRecord& add(std::optional<ConnectionId> connection);
    void free_gone_records();
    void report_departure(const ClientRecord& client, const Ending& why);

    const LocalPeer& local_;
    Endpoint endpoint_;
    NoticeQueue& notices_;
    LeaveHandler on_leave_;
    std::size_t capacity_ = 0;
    std::list<ClientRecord> clients_;
};

} // namespace retick::detail
