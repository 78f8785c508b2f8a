// The interface between a session and a network.
#pragma once

#include <retick/core/result.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace retick {
namespace detail {
class SessionImpl;
struct TransportHistory;
class OwnEncryption;
} // namespace detail

/// Time since any fixed moment, on a steady clock or a virtual one.
using Time = std::chrono::microseconds;

/// Names one connection of a transport. A transport never gives the same id to two connections.
enum class ConnectionId : std::uint64_t {};

enum class Channel : std::uint8_t {
    input,    ///< Unreliable: a message may be lost, repeated or overtaken, but arrives whole.
    control,  ///< Reliable and in order.
    transfer, ///< Reliable and in order, and does not hold up `control`.
};

/// The largest message that a session sends on any channel. It fits one datagram on ordinary networks.
inline constexpr std::size_t max_message_size = 1100;

/// How many bytes a transport that wraps another, to encrypt for instance, may add to each message. The
/// library's transports carry this much more than `max_message_size`.
inline constexpr std::size_t max_wrapper_overhead = 64;

struct TransportEvent {
    enum class Kind : std::uint8_t { connected, message, disconnected };

    Kind kind = Kind::message;
    ConnectionId connection{};
    Channel channel = Channel::input;
    std::span<const std::byte> message; ///< Valid until the next call to `poll`.
};

/// Where a peer can be reached. What it means is up to the transport.
struct PeerAddress {
    std::string host{}; ///< Up to 255 bytes.
    std::uint16_t port = 0;

    friend bool operator==(const PeerAddress&, const PeerAddress&) = default;
};

/// What a transport must add for `HostOptions::migrate_host`: a way for the clients to reach each other. A
/// second session on a client's transport uses it to reach the host again.
class DialSupport {
public:
    /// From now on, this client's transport reports a connection for each peer that arrives, as a host's
    /// does. A session calls it before any peer needs this one's address, and before it dials.
    virtual void accept_connections() = 0;

    /// Where the others can `dial` the peer at the far end of a connection.
    virtual PeerAddress address_of(ConnectionId connection) = 0;

    /// Begins a further connection, and keeps trying until it reports `connected` or `disconnected` for it,
    /// or is told to `disconnect`. Returns nothing for an address that it cannot use.
    virtual std::optional<ConnectionId> dial(const PeerAddress& address) = 0;

    /// The peers that this one would dial first if the host were lost, in place of the last call's. A
    /// transport that is slow to connect can begin now.
    virtual void expect_to_dial(std::span<const PeerAddress> /*addresses*/) {}

    /// Whether this peer is the host, for a transport that leads newcomers to it.
    virtual void set_hosting(bool /*is_host*/) {}

protected:
    ~DialSupport() = default;
};

/// Whether a transport can make connections.
struct TransportStatus {
    /// It is still connecting to the host, with a deadline of its own. Meanwhile
    /// `JoinOptions::connect_timeout` does not run.
    bool connecting = false;
    /// Why it can make no more connections. A client that has no host ends with this message.
    std::optional<Error> error{};
    /// Others can read what it carries, so a session sends no ticket or token over it unless the game allows
    /// that.
    bool is_plain = false;
    /// For an EncryptedTransport around this one, which takes over so that nothing is encrypted twice.
    detail::OwnEncryption* own_encryption = nullptr;
};

struct ConnectionInfo {
    /// Who the far end has proved to be, or empty. It is valid until the next call to the transport.
    std::string_view identity{};
    bool relayed = false;
};

/// Carries messages between the host and the other peers. No call may block.
///
/// The host's transport reports a connection for each peer that arrives. A client's transport reports one, to
/// the host, and keeps trying until it gets through. Giving up on a silent peer is the session's job.
class Transport {
public:
    virtual ~Transport() = default;

    /// The next event that is due at `now`, if any. A connection's first event is `connected`.
    virtual std::optional<TransportEvent> poll(Time now) = 0;

    /// Queues a copy of `message`. Does nothing if the connection is gone.
    virtual void send(ConnectionId connection, Channel channel, std::span<const std::byte> message) = 0;

    /// Sends what is queued.
    virtual void flush(Time now) = 0;

    /// Closes a connection once its reliable messages are delivered. The other end then gets `disconnected`;
    /// this end gets no further event for it.
    virtual void disconnect(ConnectionId connection) = 0;

    /// Null unless the transport supports host migration. One that wraps another and keeps its connection ids
    /// returns that one's.
    virtual DialSupport* dial_support() { return nullptr; }

    /// A wrapper passes these two on as well.
    [[nodiscard]] virtual TransportStatus transport_status() const { return {}; }
    [[nodiscard]] virtual ConnectionInfo connection_info(ConnectionId /*connection*/) const { return {}; }

protected:
    Transport() = default;
    Transport(const Transport& /*other*/) {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): each object keeps its own lifetime
    Transport& operator=(const Transport& /*other*/) { return *this; }

private:
    friend class detail::SessionImpl;

    // A session also watches it, to report a transport that did not outlive it.
    std::shared_ptr<detail::TransportHistory> history_;
};

} // namespace retick
