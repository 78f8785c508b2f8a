// Certificates as OpenSSL holds them.
#pragma once

#include <retick/encryption/credentials.hpp>

#include <openssl/ssl.h>

#include <memory>

namespace retick::detail {

template <auto Free>
struct FreeWith {
    void operator()(auto* object) const { Free(object); }
};
/// An object of a C library.
template <class T, auto Free>
using Owned = std::unique_ptr<T, FreeWith<Free>>;

using TlsContext = Owned<SSL_CTX, SSL_CTX_free>;

Result<> use_certificate(SSL_CTX& context, const Certificate& certificate);
[[nodiscard]] std::string fingerprint_of(const X509& certificate);
/// From any spelling that `parse_key` takes.
Result<std::string> parse_fingerprint(std::string_view text);

} // namespace retick::detail
