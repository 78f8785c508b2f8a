// One end of a TLS or DTLS session that does no I/O.
#pragma once

#include "encryption/tls/certificates.hpp"

#include <optional>
#include <span>
#include <vector>

namespace retick::detail {

enum class TlsRole : std::uint8_t { client, server };

/// TLS 1.3 and DTLS 1.2, with no resumption, no renegotiation and no authority that is trusted.
[[nodiscard]] TlsContext make_tls_context();
[[nodiscard]] TlsContext make_dtls_context();

class TlsStream {
public:
    enum class State : std::uint8_t { handshake, open, closed };

    /// The far end must know a key, or show a certificate with one of the fingerprints.
    struct Trust {
        std::optional<SharedKey> key{};
        /// Sent with the key. A server refuses its own, so that a peer's packets cannot be turned back on it.
        std::string own_name{};
        std::vector<std::string> fingerprints{}; ///< A server with none accepts any client.
    };

    TlsStream(SSL_CTX& context, TlsRole role, Trust trust);
    TlsStream(const TlsStream&) = delete;
    TlsStream& operator=(const TlsStream&) = delete;
    ~TlsStream() = default;

    [[nodiscard]] State state() const noexcept { return state_; }
    [[nodiscard]] SSL* ssl() const noexcept { return ssl_.get(); }

    /// For DTLS it is one datagram, in place of what is left of the last.
    void receive(std::span<const std::byte> bytes);
    /// Advances the handshake, and decrypts the next record into `buffer`, if there is one.
    std::optional<std::span<const std::byte>> read(std::span<std::byte> buffer);
    /// Makes one record. The stream is open, and `bytes` is not empty.
    void write(std::span<const std::byte> bytes);
    /// Moves what is to be sent into `buffer`, as far as it fits.
    std::span<const std::byte> take_output(std::span<std::byte> buffer);

    /// Of the certificate that the far end showed, accepted or not.
    [[nodiscard]] const std::string& peer_fingerprint() const noexcept { return peer_fingerprint_; }
    /// Whether it was closed by the far end's alert.
    [[nodiscard]] bool was_refused() const noexcept { return was_refused_; }

    /// A key that only the two ends of this open session have.
    [[nodiscard]] SharedKey derive_key(std::string_view label) const;

private:
    static TlsStream& owner_of(const SSL* ssl);
    static int check_certificate(int is_trusted, X509_STORE_CTX* store);
    unsigned copy_key(unsigned char* key, unsigned room) const;

    Owned<SSL, SSL_free> ssl_;
    Trust trust_;
    State state_ = State::handshake;
    std::string peer_fingerprint_;
    bool was_refused_ = false;
};

} // namespace retick::detail
