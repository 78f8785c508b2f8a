#include "encryption/encrypted_connection.hpp"

#include <retick/core/failure.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace retick::detail {
namespace {

using State = TlsStream::State;
using MessageBuffer = std::array<std::byte, max_message_size + max_wrapper_overhead + encryption_overhead>;

} // namespace

EncryptedConnection::EncryptedConnection(EncryptionContext& context, ConnectionId id, TlsRole role)
    : context_(context), id_(id), role_(role) {
    stream(Channel::control).emplace(*context.control, role, context.trust);
    if (role == TlsRole::client) {
        advance(Channel::control);
    }
}

void EncryptedConnection::receive(Channel channel, std::span<const std::byte> bytes) {
    std::optional<TlsStream>& target = stream(channel);
    if (target && (channel != Channel::input || target->state() == State::open)) {
        target->receive(bytes);
        advance(channel);
    }
}

void EncryptedConnection::advance(Channel channel) {
    TlsStream& tls = *stream(channel);
    const bool was_in_handshake = tls.state() == State::handshake;
    MessageBuffer buffer;
    auto record = tls.read(buffer);
    if (channel == Channel::input && was_in_handshake) {
        MessageBuffer flight;
        if (const auto bytes = tls.take_output(std::span{flight}.first(max_message_size)); !bytes.empty()) {
            write(Channel::control, Content::dtls_handshake, bytes);
        }
    }
    send_output(channel, max_message_size); // A handshake leaves room for the wrappers beneath.
    if (was_in_handshake && tls.state() == State::open && channel == Channel::control) {
        on_control_open();
    } else if (tls.state() == State::open && channel == Channel::transfer) {
        for (const std::vector<std::byte>& message : std::exchange(unsent_, {})) {
            write(channel, Content::message, message);
        }
    }
    for (; record; record = tls.read(buffer)) {
        on_record(channel, *record);
    }
}

/// The server is the last to finish, so it begins the other two. That also tells the client that it was
/// accepted.
void EncryptedConnection::on_control_open() {
    const bool begins = role_ == TlsRole::server;
    const auto start = [&](Channel channel, SSL_CTX& context, std::string_view label) {
        stream(channel).emplace(
            context, begins ? TlsRole::client : TlsRole::server,
            TlsStream::Trust{.key = control().derive_key(label), .own_name = begins ? "server" : "client"});
    };
    start(Channel::transfer, *context_.transfer, "EXPERIMENTAL retick transfer");
    start(Channel::input, *context_.input, "EXPERIMENTAL retick input");
    DTLS_set_timer_cb(stream(Channel::input)->ssl(),
                      [](SSL*, unsigned) { return std::numeric_limits<unsigned>::max(); });
    if (begins) {
        authenticate();
        advance(Channel::transfer);
        advance(Channel::input);
    }
}

void EncryptedConnection::on_record(Channel channel, std::span<const std::byte> record) {
    authenticate();
    const auto content = static_cast<Content>(record.front());
    if (content == Content::message && !is_muted_) {
        context_.events.push({TransportEvent::Kind::message, id_, channel, record.subspan(1)});
    } else if (content == Content::dtls_handshake && channel == Channel::control && stream(Channel::input) &&
               stream(Channel::input)->state() == State::handshake) {
        stream(Channel::input)->receive(record.subspan(1));
        advance(Channel::input);
    }
}

void EncryptedConnection::authenticate() {
    if (!std::exchange(is_authenticated_, true) && !is_muted_) {
        context_.events.push({TransportEvent::Kind::connected, id_});
    }
}

void EncryptedConnection::send(Channel channel, std::span<const std::byte> message) {
    if (!is_authenticated_ || is_muted_) {
        return;
    }
    if (stream(channel) && stream(channel)->state() == State::open) {
        write(channel, Content::message, message);
    } else if (channel == Channel::transfer) {
        unsent_.emplace_back(message.begin(), message.end());
    }
}

void EncryptedConnection::write(Channel channel, Content content, std::span<const std::byte> bytes) {
    MessageBuffer record;
    require(bytes.size() + encryption_overhead <= context_.max_output(),
            "the wrappers around an EncryptedTransport may add at most 34 bytes to a message");
    record[0] = static_cast<std::byte>(content);
    std::copy(bytes.begin(), bytes.end(), record.begin() + 1);
    stream(channel)->write(std::span{record}.first(1 + bytes.size()));
    send_output(channel, context_.max_output());
}

void EncryptedConnection::send_output(Channel channel, std::size_t largest) {
    MessageBuffer memory;
    const auto buffer = std::span{memory}.first(largest);
    for (auto bytes = stream(channel)->take_output(buffer); !bytes.empty();
         bytes = stream(channel)->take_output(buffer)) {
        context_.inner.send(id_, channel, bytes);
    }
}

bool EncryptedConnection::has_all_sessions() const noexcept {
    return std::all_of(streams_.begin(), streams_.end(),
                       [](const auto& tls) { return tls && tls->state() == State::open; });
}

bool EncryptedConnection::has_failed() const noexcept {
    return std::any_of(streams_.begin(), streams_.end(),
                       [](const auto& tls) { return tls && tls->state() == State::closed; });
}

std::string_view EncryptedConnection::identity() const noexcept {
    if (context_.is_anonymous) {
        return {};
    }
    return context_.trust.key ? std::string_view{"key"} : control().peer_fingerprint();
}

Error EncryptedConnection::refusal() const {
    const std::vector<std::string>& pinned = context_.trust.fingerprints;
    const std::string& shown = control().peer_fingerprint();
    if (!shown.empty() && std::find(pinned.begin(), pinned.end(), shown) == pinned.end()) {
        return {ErrorCode::mismatch,
                "the host's certificate is not a pinned one: its fingerprint is " + shown};
    }
    if (!control().was_refused()) {
        return {ErrorCode::foreign,
                "the host did not complete the TLS handshake. Is encryption on at both ends?"};
    }
    if (context_.is_anonymous) {
        return {ErrorCode::mismatch, "the host refused the handshake: it needs a key, or is to be pinned"};
    }
    return {ErrorCode::mismatch, context_.trust.key ? "the host refused the key: it has another one, or none"
                                 : shown.empty()
                                     ? "the host refused the handshake: it needs a key, or has no certificate"
                                     : "the host refused this client: it has not pinned its certificate"};
}

} // namespace retick::detail
