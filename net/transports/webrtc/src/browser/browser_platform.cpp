// The browser's WebSocket and RTCPeerConnection, through webrtc.js.
#include "platform.hpp"

extern "C" {
bool retick_has_webrtc();
int retick_open_socket(const char* url);
void retick_send_text(int socket, const char* text);
/// `urls` has a space between each two. `offer` may be null.
int retick_open_peer(const char* urls, const char* user, const char* password, bool relay_only,
                     const char* offer);
void retick_set_answer(int peer, const char* description);
void retick_add_candidate(int peer, const char* candidate);
void retick_send_message(int peer, int channel, const std::byte* bytes, std::size_t size);
bool retick_is_relayed(int peer);
/// Negative if there is no event.
int retick_next_event_size(int object);
/// Returns its kind, plus 256 times its channel.
int retick_take_event(int object, char* bytes);
void retick_close(int object);
}

namespace retick::detail {
namespace {

/// A socket or a connection on the other side. Both have a queue of events.
class BrowserObject {
public:
    explicit BrowserObject(int number) noexcept : id(number) {}
    BrowserObject(const BrowserObject&) = delete;
    BrowserObject& operator=(const BrowserObject&) = delete;
    ~BrowserObject() { retick_close(id); }

    [[nodiscard]] std::optional<RtcEvent> poll() const {
        const int size = retick_next_event_size(id);
        if (size < 0) {
            return std::nullopt;
        }
        std::string bytes(static_cast<std::size_t>(size), '\0');
        const int code = retick_take_event(id, bytes.data());
        return RtcEvent{static_cast<RtcEvent::Kind>(code % 256), static_cast<Channel>(code / 256),
                        std::move(bytes)};
    }

    const int id;
};

class BrowserSocket final : public WebSocket {
public:
    explicit BrowserSocket(const std::string& url) : object_(retick_open_socket(url.c_str())) {}

    void send(const std::string& text) override { retick_send_text(object_.id, text.c_str()); }

    std::optional<std::string> receive() override {
        std::optional<RtcEvent> event = object_.poll();
        if (event && event->kind == RtcEvent::Kind::message) {
            return std::move(event->bytes);
        }
        closure_ = event ? event->bytes : closure_;
        return std::nullopt;
    }

    [[nodiscard]] std::optional<std::string> closure() const override { return closure_; }

private:
    BrowserObject object_;
    std::optional<std::string> closure_;
};

std::string urls_of(const IceConfig& ice) {
    std::string urls;
    for (const IceServer& server : ice.servers) {
        const bool is_ipv6 = server.host.find(':') != std::string::npos;
        urls += std::string{urls.empty() ? "" : " "} + (server.is_relay ? "turn:" : "stun:") +
                (is_ipv6 ? '[' + server.host + ']' : server.host) + ':' + std::to_string(server.port);
    }
    return urls;
}

class BrowserConnection final : public PeerConnection {
public:
    BrowserConnection(const IceConfig& ice, std::optional<std::string_view> offer)
        : object_(retick_open_peer(urls_of(ice).c_str(), ice.user.c_str(), ice.password.c_str(),
                                   ice.relay_only, offer ? std::string{*offer}.c_str() : nullptr)) {}

    std::optional<RtcEvent> poll() override { return object_.poll(); }
    void set_answer(std::string_view description) override {
        retick_set_answer(object_.id, std::string{description}.c_str());
    }
    void add_candidate(std::string_view candidate) override {
        retick_add_candidate(object_.id, std::string{candidate}.c_str());
    }
    void send(Channel channel, std::span<const std::byte> message) override {
        retick_send_message(object_.id, static_cast<int>(channel), message.data(), message.size());
    }
    [[nodiscard]] bool is_relayed() const override { return retick_is_relayed(object_.id); }

private:
    BrowserObject object_;
};

class BrowserPlatform final : public WebRtcPlatform {
public:
    std::unique_ptr<WebSocket> open_socket(const std::string& url) override {
        return std::make_unique<BrowserSocket>(url);
    }
    std::unique_ptr<PeerConnection> connect(const IceConfig& ice,
                                            std::optional<std::string_view> offer) override {
        return std::make_unique<BrowserConnection>(ice, offer);
    }
    void run() override {} // The browser does that between frames.
    bool pause() override { return false; }
};

} // namespace

Result<std::unique_ptr<WebRtcPlatform>> make_webrtc_platform() {
    if (!retick_has_webrtc()) {
        return Error{ErrorCode::unsupported, "WebRTC is turned off in this browser"};
    }
    return std::unique_ptr<WebRtcPlatform>{std::make_unique<BrowserPlatform>()};
}

} // namespace retick::detail
