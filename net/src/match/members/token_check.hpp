// What a host keeps of a rejoin token.
#pragma once

#include <retick/net/session_options.hpp>
#include <retick/snapshot/hash.hpp>

#include <optional>

namespace retick::detail {

/// The host that made a token has all of it. The clients, which may become the host, are told only a digest
/// of half its size, from which they cannot work it out.
class TokenCheck {
public:
    explicit TokenCheck(const RejoinToken& token) : digest_(hash_bytes(token.bytes)), token_(token) {}
    explicit TokenCheck(Hash digest) noexcept : digest_(digest) {}

    [[nodiscard]] Hash digest() const noexcept { return digest_; }
    [[nodiscard]] const std::optional<RejoinToken>& whole() const noexcept { return token_; }

    /// Takes the same time wherever the tokens differ.
    [[nodiscard]] bool matches(const RejoinToken& shown) const {
        std::byte difference{0};
        for (std::size_t i = 0; token_ && i < shown.bytes.size(); ++i) {
            difference |= shown.bytes[i] ^ token_->bytes[i];
        }
        return token_ ? difference == std::byte{0} : hash_bytes(shown.bytes) == digest_;
    }

    friend bool operator==(const TokenCheck& a, const TokenCheck& b) noexcept {
        return a.digest_ == b.digest_;
    }

private:
    Hash digest_;
    std::optional<RejoinToken> token_;
};

} // namespace retick::detail
