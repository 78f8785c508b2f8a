// The base class of the transports that come with the library.
#pragma once

#include <retick/net/transport.hpp>

#include <memory>

namespace retick::detail {

/// Forwards to an engine that is hidden in the library. The overrides are inline because the library has no
/// RTTI: this way a game that has it emits the type information itself, and never asks for the engine's.
class BuiltinTransport : public Transport {
public:
    std::optional<TransportEvent> poll(Time now) final { return poll_engine(now); }
    void send(ConnectionId connection, Channel channel, std::span<const std::byte> message) final {
        send_by_engine(connection, channel, message);
    }
    void flush(Time now) final { flush_engine(now); }
    void disconnect(ConnectionId connection) final { disconnect_engine(connection); }
    DialSupport* dial_support() final { return engines_dial_support(); }
    [[nodiscard]] TransportStatus transport_status() const final { return engines_status(); }
    [[nodiscard]] ConnectionInfo connection_info(ConnectionId connection) const final {
        return engines_info(connection);
    }

protected:
    explicit BuiltinTransport(Transport* owned_engine) : engine_(owned_engine) {}

    [[nodiscard]] Transport& engine() const;

private:
    struct Deleter {
        void operator()(Transport* engine) const;
    };

    std::optional<TransportEvent> poll_engine(Time now);
    void send_by_engine(ConnectionId connection, Channel channel, std::span<const std::byte> message);
    void flush_engine(Time now);
    void disconnect_engine(ConnectionId connection);
    DialSupport* engines_dial_support();
    [[nodiscard]] TransportStatus engines_status() const;
    [[nodiscard]] ConnectionInfo engines_info(ConnectionId connection) const;

    std::unique_ptr<Transport, Deleter> engine_;
};

} // namespace retick::detail
