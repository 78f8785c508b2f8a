// Encrypts and authenticates another transport, with OpenSSL.
#pragma once

#include <retick/encryption/credentials.hpp>
#include <retick/net/detail/builtin_transport.hpp>

#include <vector>

namespace retick {

/// Give either a key, or certificates.
struct EncryptionOptions {
    std::optional<SharedKey> key{};

    /// A host must have one. A client may, and its fingerprint is then its `Applicant::identity`.
    std::optional<Certificate> certificate{};
    /// The fingerprints that are accepted. A client must list its host's. A host that lists none accepts
    /// anyone.
    std::vector<std::string> pinned{};
};

/// It reports a connection only once the far end is authenticated, and adds up to 30 bytes to a message. If a
/// client is refused, `transport_status` says why.
///
/// `inner` must outlive it, and have reported no connection yet.
class EncryptedTransport final : public detail::BuiltinTransport {
public:
    static Result<EncryptedTransport> host(Transport& inner, const EncryptionOptions& options);
    static Result<EncryptedTransport> join(Transport& inner, const EncryptionOptions& options);

private:
    explicit EncryptedTransport(Transport* owned_engine) : BuiltinTransport(owned_engine) {}
};

} // namespace retick
