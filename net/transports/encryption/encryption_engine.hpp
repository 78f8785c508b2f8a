// Encryption for a transport of the library's that has it by default.
#pragma once

#include <retick/net/transport.hpp>

#include <memory>

namespace retick::detail {

/// What such a transport offers an EncryptedTransport that wraps it.
class OwnEncryption {
public:
    /// It has reported no connection yet.
    virtual void turn_off() = 0;

protected:
    ~OwnEncryption() = default;
};

/// It adds this many bytes to a message, at most.
inline constexpr std::size_t encryption_overhead = 30;

/// Neither end proves who it is. It carries messages with all of `max_wrapper_overhead`, so `inner` must
/// carry more.
[[nodiscard]] std::unique_ptr<Transport> make_anonymous_encryption(Transport& inner, bool is_host);

} // namespace retick::detail
