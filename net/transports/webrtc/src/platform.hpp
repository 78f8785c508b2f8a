// What a browser has built in, and a native build makes from libraries. No call blocks.
#pragma once

#include <retick/core/result.hpp>
#include <retick/net/transport.hpp>

#include <vector>

namespace retick::detail {

class WebSocket {
public:
    virtual ~WebSocket() = default;

    /// It waits if the socket is not open yet.
    virtual void send(const std::string& text) = 0;
    virtual std::optional<std::string> receive() = 0;
    /// Why it is closed, once all its messages have been received.
    [[nodiscard]] virtual std::optional<std::string> closure() const = 0;
};

struct IceServer {
    bool is_relay = false;
    std::string host;
    std::uint16_t port = 0;
};

struct IceConfig {
    std::vector<IceServer> servers{};
    std::string user{}; ///< For the relays.
    std::string password{};
    bool relay_only = false;
};

struct RtcEvent {
    /// The browser's side knows these by their numbers.
    enum class Kind : std::uint8_t { description, candidate, open, message, closed };

    Kind kind = Kind::message;
    Channel channel = Channel::input;
    std::string bytes{}; ///< An SDP, a candidate's line, a message, or why it could not be made.
};

/// A WebRTC connection with a negotiated data channel for each Channel, under its number. A message on
/// `input` begins with a zero.
class PeerConnection {
public:
    virtual ~PeerConnection() = default;

    /// Its description comes before its candidates, and `open` before any message.
    virtual std::optional<RtcEvent> poll() = 0;
    /// For the end that offered.
    virtual void set_answer(std::string_view description) = 0;
    virtual void add_candidate(std::string_view candidate) = 0;
    virtual void send(Channel channel, std::span<const std::byte> message) = 0;
    [[nodiscard]] virtual bool is_relayed() const = 0;
};

/// It must outlive what it makes.
class WebRtcPlatform {
public:
    virtual ~WebRtcPlatform() = default;

    virtual std::unique_ptr<WebSocket> open_socket(const std::string& url) = 0;
    /// With no offer, it makes one.
    virtual std::unique_ptr<PeerConnection> connect(const IceConfig& ice,
                                                    std::optional<std::string_view> offer) = 0;
    /// Does the I/O that is ready, and fires the timers that are due.
    virtual void run() = 0;
    /// Sleeps for a moment. False if it cannot.
    virtual bool pause() = 0;
};

Result<std::unique_ptr<WebRtcPlatform>> make_webrtc_platform();

} // namespace retick::detail
