// The three sessions of one connection. TLS on `control` authenticates the far end. The other two take their
// keys from it, so they cannot be spliced in from another connection. DTLS for `input` does its handshake
// inside the first, where nothing is lost, and so needs no clock.
#pragma once

#include "encryption/encryption_engine.hpp"
#include "encryption/tls/tls_stream.hpp"

#include <retick/net/detail/event_queue.hpp>

namespace retick::detail {

/// What the connections of one transport share.
struct EncryptionContext {
    Transport& inner;
    TlsContext control = make_tls_context();
    TlsContext transfer = make_tls_context();
    TlsContext input = make_dtls_context();
    TlsStream::Trust trust{};
    EventQueue events{};
    bool is_anonymous = false;

    /// The largest message that `inner` carries.
    [[nodiscard]] std::size_t max_output() const noexcept {
        return max_message_size + max_wrapper_overhead + (is_anonymous ? encryption_overhead : 0);
    }
};

class EncryptedConnection {
public:
    /// The end that made the inner connection is the client.
    EncryptedConnection(EncryptionContext& context, ConnectionId id, TlsRole role);

    void receive(Channel channel, std::span<const std::byte> bytes);
    /// An input is dropped until its session is open.
    void send(Channel channel, std::span<const std::byte> message);
    /// It reports nothing from now on.
    void mute() noexcept { is_muted_ = true; }

    [[nodiscard]] bool is_muted() const noexcept { return is_muted_; }
    /// Whether both ends have accepted each other, and `connected` was reported.
    [[nodiscard]] bool is_authenticated() const noexcept { return is_authenticated_; }
    [[nodiscard]] bool has_all_sessions() const noexcept;
    [[nodiscard]] bool has_unsent_messages() const noexcept { return !unsent_.empty(); }
    [[nodiscard]] bool has_failed() const noexcept;
    [[nodiscard]] std::string_view identity() const noexcept;
    /// For a client that was not authenticated.
    [[nodiscard]] Error refusal() const;

private:
    /// A record's first byte.
    enum class Content : std::uint8_t { message, dtls_handshake };

    [[nodiscard]] std::optional<TlsStream>& stream(Channel channel) {
        return streams_[static_cast<std::size_t>(channel)];
    }
    [[nodiscard]] const TlsStream& control() const {
        return *streams_[static_cast<std::size_t>(Channel::control)];
    }
    void advance(Channel channel);
    void on_control_open();
    void on_record(Channel channel, std::span<const std::byte> record);
    void write(Channel channel, Content content, std::span<const std::byte> bytes);
    void send_output(Channel channel, std::size_t largest);
    void authenticate();

    EncryptionContext& context_;
    ConnectionId id_;
    TlsRole role_;
    std::array<std::optional<TlsStream>, 3> streams_;
    std::vector<std::vector<std::byte>> unsent_; ///< On `transfer`, until its session is open.
    bool is_authenticated_ = false;
    bool is_muted_ = false;
};

} // namespace retick::detail
