#include "encryption/tls/tls_stream.hpp"

#include <retick/core/failure.hpp>

#include <openssl/err.h>

#include <algorithm>
#include <cstring>

// OpenSSL's setters are macros with C casts.
#if defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wold-style-cast"
#endif

namespace retick::detail {
namespace {

constexpr std::uint16_t mtu = 1200;

TlsContext make_context(const SSL_METHOD* method, int version) {
    constexpr long max_certificate_bytes = 8192;
    TlsContext context{SSL_CTX_new(method)};
    require(context && SSL_CTX_set_min_proto_version(context.get(), version) == 1 &&
                SSL_CTX_set_max_proto_version(context.get(), version) == 1,
            "OpenSSL has no TLS 1.3 or no DTLS 1.2");
    SSL_CTX_set_options(context.get(), SSL_OP_NO_TICKET | SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_QUERY_MTU);
    SSL_CTX_clear_options(context.get(), SSL_OP_ENABLE_MIDDLEBOX_COMPAT);
    SSL_CTX_set_session_cache_mode(context.get(), SSL_SESS_CACHE_OFF);
    SSL_CTX_set_num_tickets(context.get(), 0);
    SSL_CTX_set_max_cert_list(context.get(), max_certificate_bytes);
    return context;
}

/// Whether a datagram is whole DTLS 1.2 records, and each encrypted one has room for its tag. OpenSSL 3.0
/// takes a shorter one for a fatal error, before it has authenticated anything. After a header that it
/// rejects, it looks for the next record inside that one.
bool is_well_framed(const SSL* ssl, std::span<const std::byte> datagram) {
    constexpr std::size_t header_size = DTLS1_RT_HEADER_LENGTH;
    constexpr std::size_t version_at = 1;
    constexpr std::size_t epoch_at = 3;
    constexpr std::size_t length_at = 11;
    const std::size_t cipher_overhead = mtu - header_size - DTLS_get_data_mtu(ssl);
    const auto field = [&](std::size_t at) {
        return std::to_integer<std::size_t>(datagram[at]) << 8U |
               std::to_integer<std::size_t>(datagram[at + 1]);
    };
    while (datagram.size() >= header_size) {
        const std::size_t length = field(length_at);
        if (field(version_at) != DTLS1_2_VERSION || length > datagram.size() - header_size ||
            (field(epoch_at) != 0 && length < cipher_overhead)) {
            return false;
        }
        datagram = datagram.subspan(header_size + length);
    }
    return datagram.empty();
}

} // namespace

TlsContext make_tls_context() {
    TlsContext context = make_context(TLS_method(), TLS1_3_VERSION);
    // A shared key goes only with SHA-256.
    require(SSL_CTX_set_ciphersuites(context.get(), "TLS_CHACHA20_POLY1305_SHA256:TLS_AES_128_GCM_SHA256") ==
                1,
            "OpenSSL has no cipher for TLS 1.3");
    SSL_CTX_set_mode(context.get(), SSL_MODE_RELEASE_BUFFERS);
    return context;
}

TlsContext make_dtls_context() {
    TlsContext context = make_context(DTLS_method(), DTLS1_2_VERSION);
    // ChaCha20 comes first because its records are 8 bytes shorter.
    require(SSL_CTX_set_cipher_list(context.get(), "PSK-CHACHA20-POLY1305:ECDHE+CHACHA20:ECDHE+AESGCM") == 1,
            "OpenSSL has no cipher for DTLS");
    return context;
}

TlsStream::TlsStream(SSL_CTX& context, TlsRole role, Trust trust)
    : ssl_(SSL_new(&context)), trust_(std::move(trust)) {
    BIO* const in = BIO_new(BIO_s_mem());
    BIO* const out = BIO_new(BIO_s_mem());
    require(ssl_ && in != nullptr && out != nullptr, "OpenSSL is out of memory");
    SSL_set_bio(ssl(), in, out);
    SSL_set_app_data(ssl(), this);
    if (SSL_is_dtls(ssl()) != 0) {
        SSL_set_mtu(ssl(), long{mtu});
    }
    role == TlsRole::client ? SSL_set_connect_state(ssl()) : SSL_set_accept_state(ssl());

    if (role == TlsRole::client || !trust_.key) {
        SSL_set_verify(ssl(),
                       SSL_VERIFY_PEER | (trust_.fingerprints.empty() ? 0 : SSL_VERIFY_FAIL_IF_NO_PEER_CERT),
                       check_certificate);
    }
    if (trust_.key) {
        SSL_set_psk_client_callback(ssl(), [](SSL* ssl, const char* /*hint*/, char* name, unsigned name_room,
                                              unsigned char* key, unsigned room) {
            OPENSSL_strlcpy(name, owner_of(ssl).trust_.own_name.c_str(), name_room);
            return owner_of(ssl).copy_key(key, room);
        });
        SSL_set_psk_server_callback(ssl(), [](SSL* ssl, const char* name, unsigned char* key, unsigned room) {
            return name != nullptr && name != owner_of(ssl).trust_.own_name
                       ? owner_of(ssl).copy_key(key, room)
                       : 0U;
        });
    }
}

TlsStream& TlsStream::owner_of(const SSL* ssl) {
    return *static_cast<TlsStream*>(SSL_get_app_data(ssl));
}

unsigned TlsStream::copy_key(unsigned char* key, unsigned room) const {
    const auto size = static_cast<unsigned>(trust_.key->bytes.size());
    std::memcpy(key, trust_.key->bytes.data(), std::min(size, room));
    return size <= room ? size : 0;
}

/// Only the fingerprint counts, whatever OpenSSL has found wrong with the chain.
int TlsStream::check_certificate(int /*is_trusted*/, X509_STORE_CTX* store) {
    const auto* const ssl =
        static_cast<const SSL*>(X509_STORE_CTX_get_ex_data(store, SSL_get_ex_data_X509_STORE_CTX_idx()));
    TlsStream& stream = owner_of(ssl);
    stream.peer_fingerprint_ = fingerprint_of(*X509_STORE_CTX_get0_cert(store));
    const std::vector<std::string>& accepted = stream.trust_.fingerprints;
    return accepted.empty() ? SSL_is_server(ssl)
                            : static_cast<int>(std::find(accepted.begin(), accepted.end(),
                                                         stream.peer_fingerprint_) != accepted.end());
}

void TlsStream::receive(std::span<const std::byte> bytes) {
    if (SSL_is_dtls(ssl()) != 0) {
        BIO_reset(SSL_get_rbio(ssl()));
        if (state_ == State::open && !is_well_framed(ssl(), bytes)) {
            return;
        }
    }
    if (state_ != State::closed && !bytes.empty()) {
        BIO_write(SSL_get_rbio(ssl()), bytes.data(), static_cast<int>(bytes.size()));
    }
}

std::optional<std::span<const std::byte>> TlsStream::read(std::span<std::byte> buffer) {
    if (state_ == State::closed) {
        return std::nullopt;
    }
    ERR_clear_error();
    const int size = SSL_read(ssl(), buffer.data(), static_cast<int>(buffer.size()));
    if (size <= 0 && SSL_get_error(ssl(), size) != SSL_ERROR_WANT_READ) {
        state_ = State::closed;
        was_refused_ = ERR_GET_REASON(ERR_peek_last_error()) > SSL_AD_REASON_OFFSET &&
                       ERR_GET_REASON(ERR_peek_last_error()) < SSL_AD_REASON_OFFSET + 256;
    } else if (SSL_is_init_finished(ssl()) != 0) {
        state_ = State::open;
    }
    ERR_clear_error();
    return size > 0 ? std::optional<std::span<const std::byte>>{buffer.first(static_cast<std::size_t>(size))}
                    : std::nullopt;
}

void TlsStream::write(std::span<const std::byte> bytes) {
    if (SSL_write(ssl(), bytes.data(), static_cast<int>(bytes.size())) <= 0) {
        state_ = State::closed;
        ERR_clear_error();
    }
}

// NOLINTNEXTLINE(readability-make-member-function-const): it empties the stream
std::span<const std::byte> TlsStream::take_output(std::span<std::byte> buffer) {
    return buffer.first(static_cast<std::size_t>(
        std::max(BIO_read(SSL_get_wbio(ssl()), buffer.data(), static_cast<int>(buffer.size())), 0)));
}

SharedKey TlsStream::derive_key(std::string_view label) const {
    SharedKey key;
    require(SSL_export_keying_material(ssl(), reinterpret_cast<unsigned char*>(key.bytes.data()),
                                       key.bytes.size(), label.data(), label.size(), nullptr, 0, 0) == 1,
            "OpenSSL could not derive a key");
    return key;
}

} // namespace retick::detail
