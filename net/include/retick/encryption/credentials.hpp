// What peers prove themselves with: a key that they share, or certificates.
#pragma once

#include <retick/core/result.hpp>

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace retick {

/// It must be random: whoever records one handshake can test guesses at it.
struct SharedKey {
    std::array<std::byte, 32> bytes{};

    friend bool operator==(const SharedKey&, const SharedKey&) = default;
};

[[nodiscard]] SharedKey generate_key();
/// 64 hexadecimal digits.
[[nodiscard]] std::string to_string(const SharedKey& key);
/// The digits may be of either case, follow `0x`, and have spaces, colons or hyphens among them.
[[nodiscard]] Result<SharedKey> parse_key(std::string_view text);

/// A certificate and its private key, both in PEM. Keep it secret. Its issuer, names and dates are not
/// checked.
struct Certificate {
    std::string pem;
};

[[nodiscard]] Certificate generate_certificate();
/// What other peers pin: the SHA-256 of the certificate, as 64 lower-case hexadecimal digits.
[[nodiscard]] Result<std::string> fingerprint_of(const Certificate& certificate);

} // namespace retick
