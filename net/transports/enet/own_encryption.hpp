// Puts encryption around a transport's engine, until a wrapper says that it encrypts by itself.
#pragma once

#include "encryption/encryption_engine.hpp"

#include <utility>

namespace retick::detail {

template <class Engine>
class WithOwnEncryption final : public Transport, public OwnEncryption {
public:
    template <class Options>
    WithOwnEncryption(const Options& options, [[maybe_unused]] bool is_host) : plain_(options) {
#ifdef RETICK_WITH_ENCRYPTION
        encrypted_ = options.encrypt ? make_anonymous_encryption(plain_, is_host) : nullptr;
#endif
    }

    [[nodiscard]] Engine& plain() noexcept { return plain_; }

    std::optional<TransportEvent> poll(Time now) override { return outermost().poll(now); }
    void send(ConnectionId connection, Channel channel, std::span<const std::byte> message) override {
        outermost().send(connection, channel, message);
    }
    void flush(Time now) override { outermost().flush(now); }
    void disconnect(ConnectionId connection) override { outermost().disconnect(connection); }
    DialSupport* dial_support() override { return outermost().dial_support(); }

    [[nodiscard]] TransportStatus transport_status() const override {
        TransportStatus status = encrypted_ ? encrypted_->transport_status() : plain_.transport_status();
        status.is_plain = encrypted_ == nullptr;
        status.own_encryption = self_;
        return status;
    }

    void turn_off() override { encrypted_.reset(); }

private:
    [[nodiscard]] Transport& outermost() noexcept { return encrypted_ ? *encrypted_ : plain_; }

    Engine plain_;
    std::unique_ptr<Transport> encrypted_;
    OwnEncryption* self_ = this;
};

} // namespace retick::detail
