// The transport for real networks: ENet, over UDP and IPv4.
#pragma once

#include <retick/core/result.hpp>
#include <retick/net/detail/builtin_transport.hpp>

#include <cstdint>
#include <string_view>

namespace retick {

struct EnetOptions {
    /// Connections that a host holds at once, from 1 to 4095. Further ones get no answer. The default
    /// holds all that a session can admit or keep waiting, so the session can refuse with a reason.
    int max_connections = 520;

    /// ENet's disconnect timeout. Keep it above the session's timeouts, which should act first.
    Time timeout = std::chrono::seconds{120};

    /// The longest that the destructor waits for the last reliable messages to be delivered.
    Time linger = std::chrono::milliseconds{500};

    /// Encrypts every connection, without authenticating either end: EncryptedTransport does that. All peers
    /// must agree on it. A build without RETICK_WITH_ENCRYPTION never encrypts.
    bool encrypt = true;
};

/// Available if retick was built with RETICK_WITH_ENET, which is then defined as a macro. The destructor
/// closes every connection as `disconnect` does, and may block for EnetOptions::linger.
class EnetTransport final : public detail::BuiltinTransport {
public:
    /// For a host. `address` is "127.0.0.1" for this machine alone and "0.0.0.0" for every network that it is
    /// on. Port 0 takes a free one.
    static Result<EnetTransport> listen(std::string_view address, std::uint16_t port,
                                        const EnetOptions& options = {});

    /// For a client. It returns before the host answers, but looking up a name, unlike an address, may block.
    static Result<EnetTransport> connect(std::string_view host, std::uint16_t port,
                                         const EnetOptions& options = {});

    /// The local port.
    [[nodiscard]] std::uint16_t port() const;

    /// Whether a connection that was closed is still delivering. A game that must not block polls until it is
    /// not, and destroys the transport then.
    [[nodiscard]] bool closing() const;

private:
    explicit EnetTransport(Transport* owned_engine) : BuiltinTransport(owned_engine) {}
};

} // namespace retick
