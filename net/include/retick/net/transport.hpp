// The interface between a session and a network.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace retick {
namespace detail {
class SessionBase;
}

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

protected:
    Transport() = default;
    Transport(const Transport& /*other*/) {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): each object keeps its own lifetime
    Transport& operator=(const Transport& /*other*/) { return *this; }

private:
    friend class detail::SessionBase;

    std::shared_ptr<char> lifetime_; // a session watches it, to report a transport that did not outlive it
};

} // namespace retick
