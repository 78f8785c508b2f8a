// Keeps an encrypted connection for each of the inner transport's, under the same id.
#include "encryption/encrypted_connection.hpp"

#include <retick/encryption/encrypted_transport.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace retick {
namespace {

using detail::EncryptedConnection;
using detail::TlsRole;

/// Past this the oldest goes. Each holds about 60 kB.
constexpr std::size_t max_handshakes = 128;
constexpr Time handshake_timeout = std::chrono::seconds{30};

std::string random_name() {
    return to_string(generate_key()).substr(0, 32);
}

class EncryptionEngine final : public Transport, public DialSupport {
public:
    EncryptionEngine(Transport& inner, bool is_host) : context_{inner}, awaits_host_(!is_host) {}

    /// With a key that everyone knows, TLS still makes secret ones by its key exchange.
    void configure_as_anonymous() {
        context_.trust = {.key = SharedKey{}, .own_name = random_name()};
        context_.is_anonymous = true;
    }

    Result<> configure(const EncryptionOptions& options) {
        const auto invalid = [](const char* message) { return Error{ErrorCode::invalid_argument, message}; };
        if (options.key && (options.certificate || !options.pinned.empty())) {
            return invalid("give either a key or certificates, not both");
        }
        if (!options.key && (awaits_host_ ? options.pinned.empty() : !options.certificate)) {
            return invalid(awaits_host_ ? "a client needs a key, or the fingerprint of its host's certificate"
                                        : "a host needs a key or a certificate");
        }
        context_.trust = {.key = options.key, .own_name = random_name()};
        for (const std::string& text : options.pinned) {
            Result<std::string> fingerprint = detail::parse_fingerprint(text);
            if (!fingerprint) {
                return fingerprint.error();
            }
            context_.trust.fingerprints.push_back(std::move(*fingerprint));
        }
        return options.certificate ? detail::use_certificate(*context_.control, *options.certificate)
                                   : Result<>{};
    }

    std::optional<TransportEvent> poll(Time now) override {
        // A flood of handshakes must not keep this call from returning.
        constexpr int max_rounds = 256;
        for (int round = 0; round < max_rounds && context_.events.empty(); ++round) {
            const std::optional<TransportEvent> event = context_.inner.poll(now);
            if (!event) {
                break;
            }
            on_event(*event, now);
        }
        while (!handshakes_.empty() &&
               (handshakes_.size() > max_handshakes || now >= handshakes_.front().deadline)) {
            drop(handshakes_.front().connection);
        }
        return context_.events.pop();
    }

    void send(ConnectionId connection, Channel channel, std::span<const std::byte> message) override {
        if (const auto found = connections_.find(connection); found != connections_.end()) {
            found->second.send(channel, message);
        }
    }

    void flush(Time now) override { context_.inner.flush(now); }

    void disconnect(ConnectionId connection) override {
        context_.events.forget(connection);
        dialled_.erase(connection);
        const auto found = connections_.find(connection);
        if (found != connections_.end()) {
            found->second.mute();
        }
        if (found == connections_.end() || !found->second.has_unsent_messages()) {
            drop(connection);
        }
    }

    DialSupport* dial_support() override { return context_.inner.dial_support() != nullptr ? this : nullptr; }

    [[nodiscard]] TransportStatus transport_status() const override {
        const TransportStatus inner = context_.inner.transport_status();
        return {.connecting = !refusal_ && inner.connecting, .error = refusal_ ? refusal_ : inner.error};
    }

    [[nodiscard]] ConnectionInfo connection_info(ConnectionId connection) const override {
        const auto found = connections_.find(connection);
        return {found != connections_.end() ? found->second.identity() : "",
                context_.inner.connection_info(connection).relayed};
    }

    void accept_connections() override { inner_dialler().accept_connections(); }
    PeerAddress address_of(ConnectionId connection) override {
        return inner_dialler().address_of(connection);
    }
    void expect_to_dial(std::span<const PeerAddress> addresses) override {
        inner_dialler().expect_to_dial(addresses);
    }
    void set_hosting(bool is_host) override { inner_dialler().set_hosting(is_host); }

    std::optional<ConnectionId> dial(const PeerAddress& address) override {
        const std::optional<ConnectionId> connection = inner_dialler().dial(address);
        if (connection) {
            dialled_.insert(*connection);
        }
        return connection;
    }

private:
    struct Handshake {
        ConnectionId connection;
        Time deadline;
    };

    [[nodiscard]] DialSupport& inner_dialler() const { return *context_.inner.dial_support(); }

    void on_event(const TransportEvent& event, Time now) {
        const ConnectionId id = event.connection;
        if (event.kind == TransportEvent::Kind::connected) {
            host_ = std::exchange(awaits_host_, false) ? id : host_;
            connections_.try_emplace(
                id, context_, id, id == host_ || dialled_.contains(id) ? TlsRole::client : TlsRole::server);
            handshakes_.push_back({id, now + handshake_timeout});
        } else if (event.kind == TransportEvent::Kind::disconnected) {
            drop(id);
        } else if (const auto found = connections_.find(id); found != connections_.end()) {
            EncryptedConnection& connection = found->second;
            const bool had_all = connection.has_all_sessions();
            connection.receive(event.channel, event.message);
            if (connection.has_failed() || (connection.is_muted() && !connection.has_unsent_messages())) {
                drop(id);
            } else if (!had_all && connection.has_all_sessions()) {
                end_handshake(id);
            }
        }
    }

    void end_handshake(ConnectionId id) {
        std::erase_if(handshakes_, [&](const Handshake& handshake) { return handshake.connection == id; });
    }

    /// Reports it if the session knows of it.
    void drop(ConnectionId id) {
        context_.inner.disconnect(id);
        end_handshake(id);
        const auto node = connections_.extract(id);
        const bool was_dialled = dialled_.erase(id) != 0;
        if (node && node.mapped().is_muted()) {
            return;
        }
        if (was_dialled || (node && node.mapped().is_authenticated())) {
            context_.events.push({TransportEvent::Kind::disconnected, id});
        } else if (node && id == host_) {
            refusal_ = node.mapped().refusal();
        }
    }

    detail::EncryptionContext context_;
    std::map<ConnectionId, EncryptedConnection> connections_;
    std::deque<Handshake> handshakes_; // The oldest first.
    std::set<ConnectionId> dialled_;
    bool awaits_host_;
    std::optional<ConnectionId> host_;
    std::optional<Error> refusal_;
};

Result<Transport*> make_encryption_engine(Transport& inner, bool is_host, const EncryptionOptions& options) {
    auto engine = std::make_unique<EncryptionEngine>(inner, is_host);
    const Result<> configured = engine->configure(options);
    if (!configured) {
        return configured.error();
    }
    if (detail::OwnEncryption* const own = inner.transport_status().own_encryption) {
        own->turn_off();
    }
    return engine.release();
}

} // namespace

std::unique_ptr<Transport> detail::make_anonymous_encryption(Transport& inner, bool is_host) {
    auto engine = std::make_unique<EncryptionEngine>(inner, is_host);
    engine->configure_as_anonymous();
    return engine;
}

Result<EncryptedTransport> EncryptedTransport::host(Transport& inner, const EncryptionOptions& options) {
    const Result<Transport*> engine = make_encryption_engine(inner, true, options);
    return engine ? Result<EncryptedTransport>{EncryptedTransport{*engine}} : engine.error();
}

Result<EncryptedTransport> EncryptedTransport::join(Transport& inner, const EncryptionOptions& options) {
    const Result<Transport*> engine = make_encryption_engine(inner, false, options);
    return engine ? Result<EncryptedTransport>{EncryptedTransport{*engine}} : engine.error();
}

} // namespace retick
