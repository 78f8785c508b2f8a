#include "native/soup_socket.hpp"

#include <retick/net/detail/room_protocol.hpp>

#include <libsoup/soup.h>

#include <deque>
#include <utility>

namespace retick::detail {
namespace {

constexpr std::size_t max_unread_messages = 4096;

class SoupWebSocket final : public WebSocket {
public:
    SoupWebSocket(GMainContext* context, const std::string& url) : context_(context) {
        if (const Result<> spare = check_spare_descriptors(); !spare) {
            closure_ = spare.error().message;
            return;
        }
        const GLibScope scope{context};
        session_.reset(soup_session_new_with_options("proxy-resolver", nullptr, nullptr));
        soup_session_remove_feature_by_type(session_.get(), SOUP_TYPE_WEBSOCKET_EXTENSION_MANAGER);
        const GObjectPtr<SoupMessage> request{soup_message_new("GET", url.c_str())};
        if (!request) {
            closure_ = "its URL is malformed";
            return;
        }
        soup_message_add_flags(request.get(), SOUP_MESSAGE_NO_REDIRECT);
        soup_session_websocket_connect_async(session_.get(), request.get(), nullptr, nullptr,
                                             G_PRIORITY_DEFAULT, cancellation_.get(), on_connected, this);
    }
    SoupWebSocket(const SoupWebSocket&) = delete;
    SoupWebSocket& operator=(const SoupWebSocket&) = delete;

    ~SoupWebSocket() override {
        const GLibScope scope{context_};
        if (connection_) {
            disconnect_signals(connection_.get(), this);
            connection_.reset();
        }
    }

    void send(const std::string& text) override {
        const GLibScope scope{context_};
        if (!connection_) {
            unsent_.push_back(text);
        } else if (soup_websocket_connection_get_state(connection_.get()) == SOUP_WEBSOCKET_STATE_OPEN &&
                   g_utf8_validate(text.c_str(), -1, nullptr) != 0) {
            soup_websocket_connection_send_text(connection_.get(), text.c_str());
        }
    }

    std::optional<std::string> receive() override {
        if (unread_.empty()) {
            return std::nullopt;
        }
        std::string text = std::move(unread_.front());
        unread_.pop_front();
        return text;
    }

    [[nodiscard]] std::optional<std::string> closure() const override {
        return unread_.empty() ? closure_ : std::nullopt;
    }

private:
    static void on_connected(GObject* session, GAsyncResult* result, void* owner) {
        GLibError failure;
        GObjectPtr<SoupWebsocketConnection> connection{soup_session_websocket_connect_finish(
            reinterpret_cast<SoupSession*>(session), result, &failure.error)};
        if (connection) {
            static_cast<SoupWebSocket*>(owner)->adopt(std::move(connection));
        } else if (!failure.is_cancellation()) {
            static_cast<SoupWebSocket*>(owner)->closure_ = failure.error->message;
        }
    }

    void adopt(GObjectPtr<SoupWebsocketConnection> connection) {
        connection_ = std::move(connection);
        soup_websocket_connection_set_max_incoming_payload_size(connection_.get(), 2 * max_room_message_size);
        connect_signal(connection_.get(), "message", this,
                       [](void* /*connection*/, int /*type*/, GBytes* message, SoupWebSocket* self) {
                           gsize size = 0;
                           const auto* const text =
                               static_cast<const char*>(g_bytes_get_data(message, &size));
                           if (size != 0 && self->unread_.size() < max_unread_messages) {
                               self->unread_.emplace_back(text, size);
                           }
                       });
        connect_signal(connection_.get(), "closed", this,
                       [](void* /*connection*/, SoupWebSocket* self) { self->closure_ = "it was closed"; });
        for (const std::string& text : std::exchange(unsent_, {})) {
            send(text);
        }
    }

    GMainContext* context_;
    GObjectPtr<SoupSession> session_;
    Cancellation cancellation_;
    GObjectPtr<SoupWebsocketConnection> connection_;
    std::vector<std::string> unsent_;
    std::deque<std::string> unread_;
    std::optional<std::string> closure_;
};

} // namespace

std::unique_ptr<WebSocket> open_soup_socket(GMainContext* context, const std::string& url) {
    return std::make_unique<SoupWebSocket>(context, url);
}

} // namespace retick::detail
