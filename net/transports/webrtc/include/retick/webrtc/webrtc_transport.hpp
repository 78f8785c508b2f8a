// The transport for the internet: a room code, through home routers, encrypted, between programs and
// browsers.
#pragma once

#include <retick/net/detail/builtin_transport.hpp>

#include <string_view>

namespace retick {

struct WebRtcOptions {
    /// The longest that it waits for the room server to answer, and then for each peer to be reached.
    Time connect_timeout = std::chrono::seconds{10};
    /// Uses only the relay, so that no peer learns this one's address.
    bool relay_only = false;
    /// The longest that the destructor waits for the last reliable messages to be delivered. In a browser it
    /// cannot wait.
    Time linger = std::chrono::milliseconds{500};
};

/// Peers find each other through a `retick-rooms` server, which also names the STUN and TURN servers. Nothing
/// happens until the transport is polled, as a session's `update` does.
///
/// What goes wrong later is in `transport_status`, and is the message that a client's session ends with. A
/// match outlives its room server: only newcomers need that.
class WebRtcTransport final : public detail::BuiltinTransport {
public:
    /// Asks for a new room. `rooms` is the server's URL, which begins with `ws://` or `wss://`. Both fail if
    /// the process is out of file descriptors, or the browser has WebRTC turned off.
    static Result<WebRtcTransport> host(std::string_view rooms, const WebRtcOptions& options = {});
    /// The code may be in either letter case or in full-width characters, have spaces or hyphens in it, and
    /// be part of a link or of a sentence.
    static Result<WebRtcTransport> join(std::string_view rooms, std::string_view code,
                                        const WebRtcOptions& options = {});

    /// Such as `K7F-XR4`. It is empty until the server has answered, and while that cannot be reached.
    [[nodiscard]] std::string room_code() const;

    /// As `EnetTransport::closing`.
    [[nodiscard]] bool closing() const;

private:
    explicit WebRtcTransport(Transport* owned_engine) : BuiltinTransport(owned_engine) {}
};

} // namespace retick
