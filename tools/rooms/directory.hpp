// The rooms, their members and their limits. It does no I/O and reads no clock.
#pragma once

#include <retick/net/detail/room_protocol.hpp>
#include <retick/net/transport.hpp>

#include <functional>
#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

namespace retick::rooms {

using detail::MemberId;

enum class ClientId : std::uint64_t {};

struct Limits {
    std::size_t rooms = 10'000;
    std::size_t connections = 20'000;
    std::size_t connections_per_address = 64;
    std::size_t members = 129;         ///< Of one room: a host, 64 players and 64 spectators.
    int wrong_codes_a_minute = 10;     ///< For each address.
    Time idle = std::chrono::hours{1}; ///< For a room with one member.
};

struct DirectoryOptions {
    Limits limits{};
    std::string code_prefix{};
    std::function<std::uint64_t()> entropy{};
    /// The words after `servers`, for a client at this address. Each member is sent new ones at this
    /// interval.
    std::function<std::string(const std::string& address)> servers{};
    Time servers_interval = std::chrono::hours{1};
};

/// What the server is to do. A client that is to be closed is forgotten already.
struct Delivery {
    ClientId to;
    std::string text;
    bool closes = false;
};

class Directory {
public:
    explicit Directory(DirectoryOptions options) : options_(std::move(options)) {}

    /// Nothing if there are too many connections. `address` is whatever the limits for one address count.
    std::optional<ClientId> connect(const std::string& address, Time now);
    void receive(ClientId id, std::string_view text, Time now);
    void disconnect(ClientId id, Time now);
    /// Call it about once a second.
    void expire(Time now);

    std::vector<Delivery> take_deliveries() { return std::exchange(deliveries_, {}); }
    [[nodiscard]] std::size_t room_count() const noexcept { return rooms_.size(); }

private:
    struct Room {
        std::uint64_t key = 0; ///< Tells it from another room that had the same code.
        std::map<MemberId, ClientId> members;
        std::map<MemberId, std::uint64_t> seat_keys; ///< Of the members, and of some that have left.
        std::uint32_t members_seated = 0;
        MemberId host = MemberId::none;
        MemberId claimant = MemberId::none; ///< Becomes the host when that one is gone or silent.
        std::optional<Time> host_must_answer_by;
        Time last_change{};
    };

    struct Client {
        std::string address;
        Time connected_at;
        std::string code{}; ///< Empty until it is in a room.
        MemberId member = MemberId::none;
        Time servers_sent_at{};
        Time
            sends_paid_until{}; ///< What it sends moves this on, and it may not get far ahead of the present.
    };

    struct Address {
        std::size_t connections = 0;
        int wrong_codes = 0;
        Time wrong_codes_since{};
    };

    void greet(ClientId id, Client& client, std::string_view text, Time now);
    void create(ClientId id, Client& client, Time now);
    void join(ClientId id, Client& client, std::string_view typed, Time now);
    void give_seat_back(ClientId id, Client& client, std::string_view text, Time now);
    [[nodiscard]] bool may_try_code(ClientId id, const Client& client, Time now);
    [[nodiscard]] bool has_room_for_a_room(ClientId id, Time now);
    [[nodiscard]] bool has_free_seat(ClientId id, const Room& room, Time now);
    [[nodiscard]] MemberId add_seat(Room& room) const;
    void seat(ClientId id, Client& client, const std::string& code, MemberId member, Time now);
    void on_member_message(ClientId id, const Client& client, std::string_view text, Time now);
    void replace_host(Room& room);
    void refuse(ClientId id, const std::string& error, Time now);
    void send_servers(ClientId id, Client& client, Time now);
    void send(ClientId id, std::string text) { deliveries_.push_back({id, std::move(text)}); }
    [[nodiscard]] std::string unused_code() const;

    DirectoryOptions options_;
    std::unordered_map<ClientId, Client> clients_;
    std::unordered_map<std::string, Room> rooms_;
    std::map<std::string, Address> addresses_;
    std::uint64_t clients_made_ = 0;
    std::vector<Delivery> deliveries_;
};

} // namespace retick::rooms
