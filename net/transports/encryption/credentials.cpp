#include "encryption/tls/certificates.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/failure.hpp>

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/rand.h>

namespace retick {
namespace {

using detail::Owned;

struct KeyPair {
    Owned<X509, X509_free> certificate;
    Owned<EVP_PKEY, EVP_PKEY_free> key;
};

Result<KeyPair> read_pem(const std::string& pem) {
    const auto text = [&] { return Owned<BIO, BIO_free>{BIO_new_mem_buf(pem.c_str(), -1)}; };
    pem_password_cb* const no_prompt = [](char*, int, int, void*) { return -1; };
    KeyPair pair;
    pair.certificate.reset(PEM_read_bio_X509(text().get(), nullptr, no_prompt, nullptr));
    pair.key.reset(PEM_read_bio_PrivateKey(text().get(), nullptr, no_prompt, nullptr));
    const char* const problem = !pair.certificate ? "holds no certificate"
                                : !pair.key       ? "holds no unencrypted private key"
                                : X509_check_private_key(pair.certificate.get(), pair.key.get()) != 1
                                    ? "holds the private key of another certificate"
                                    : nullptr;
    ERR_clear_error();
    if (problem != nullptr) {
        return Error{ErrorCode::invalid_argument, std::string{"the PEM text "} + problem};
    }
    return pair;
}

/// It never repeats the text, which may be a secret.
Result<SharedKey> parse_256_bits(std::string_view text, const std::string& subject) {
    std::string digits{text};
    std::erase_if(digits, [](char letter) {
        return std::string_view{" \t\r\n:-"}.find(letter) != std::string_view::npos;
    });
    digits.erase(0, digits.starts_with("0x") || digits.starts_with("0X") ? 2 : 0);
    SharedKey bits;
    if (digits.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) {
        return Error{ErrorCode::invalid_argument,
                     subject + " has a character that is not a hexadecimal digit"};
    }
    if (digits.size() != 2 * bits.bytes.size()) {
        return Error{ErrorCode::invalid_argument,
                     subject + " has " + std::to_string(digits.size()) + " hexadecimal digits, but needs 64"};
    }
    OPENSSL_hexstr2buf_ex(reinterpret_cast<unsigned char*>(bits.bytes.data()), bits.bytes.size(), nullptr,
                          digits.c_str(), '\0');
    return bits;
}

} // namespace

SharedKey generate_key() {
    SharedKey key;
    detail::require(RAND_bytes(reinterpret_cast<unsigned char*>(key.bytes.data()),
                               static_cast<int>(key.bytes.size())) == 1,
                    "OpenSSL has no random numbers");
    return key;
}

std::string to_string(const SharedKey& key) {
    std::string text;
    for (const std::byte byte : key.bytes) {
        text += detail::hex_digits(std::to_integer<std::uint64_t>(byte), 2);
    }
    return text;
}

Result<SharedKey> parse_key(std::string_view text) {
    return parse_256_bits(text, "the key");
}

Certificate generate_certificate() {
    constexpr long day = 86'400;
    const Owned<EVP_PKEY, EVP_PKEY_free> key{EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256")};
    const Owned<X509, X509_free> certificate{X509_new()};
    const Owned<BIO, BIO_free> pem{BIO_new(BIO_s_mem())};
    const Owned<X509_NAME, X509_NAME_free> name{X509_NAME_new()};
    detail::require(key && certificate && pem && name, "OpenSSL could not make a key");
    const bool is_made =
        X509_set_version(certificate.get(), X509_VERSION_3) == 1 &&
        ASN1_INTEGER_set(X509_get_serialNumber(certificate.get()), 1) == 1 &&
        X509_NAME_add_entry_by_txt(name.get(), "CN", MBSTRING_ASC,
                                   reinterpret_cast<const unsigned char*>("retick"), -1, -1, 0) == 1 &&
        X509_set_subject_name(certificate.get(), name.get()) == 1 &&
        X509_set_issuer_name(certificate.get(), name.get()) == 1 &&
        X509_gmtime_adj(X509_getm_notBefore(certificate.get()), -day) != nullptr &&
        X509_gmtime_adj(X509_getm_notAfter(certificate.get()), 3650 * day) != nullptr &&
        X509_set_pubkey(certificate.get(), key.get()) == 1 &&
        X509_sign(certificate.get(), key.get(), EVP_sha256()) > 0 &&
        PEM_write_bio_X509(pem.get(), certificate.get()) == 1 &&
        PEM_write_bio_PrivateKey(pem.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr) == 1;
    detail::require(is_made, "OpenSSL could not make a certificate");
    std::string text(BIO_ctrl_pending(pem.get()), '\0');
    BIO_read(pem.get(), text.data(), static_cast<int>(text.size()));
    return {std::move(text)};
}

Result<std::string> fingerprint_of(const Certificate& certificate) {
    const Result<KeyPair> pair = read_pem(certificate.pem);
    return pair ? Result<std::string>{detail::fingerprint_of(*pair->certificate)} : pair.error();
}

std::string detail::fingerprint_of(const X509& certificate) {
    SharedKey digest;
    require(X509_digest(&certificate, EVP_sha256(), reinterpret_cast<unsigned char*>(digest.bytes.data()),
                        nullptr) == 1,
            "OpenSSL has no SHA-256");
    return to_string(digest);
}

Result<std::string> detail::parse_fingerprint(std::string_view text) {
    const Result<SharedKey> digest = parse_256_bits(text, "a fingerprint");
    return digest ? Result<std::string>{to_string(*digest)} : digest.error();
}

Result<> detail::use_certificate(SSL_CTX& context, const Certificate& certificate) {
    const Result<KeyPair> pair = read_pem(certificate.pem);
    if (!pair) {
        return pair.error();
    }
    if (SSL_CTX_use_cert_and_key(&context, pair->certificate.get(), pair->key.get(), nullptr, 1) != 1) {
        ERR_clear_error();
        return Error{ErrorCode::unsupported,
                     "OpenSSL refuses the certificate as too weak, or of an unknown kind"};
    }
    return {};
}

} // namespace retick
