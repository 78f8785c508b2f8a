// Hands a transport's calls to its engine.
#include <retick/core/failure.hpp>
#include <retick/net/detail/builtin_transport.hpp>

#include <string>

namespace retick::detail {

Transport& BuiltinTransport::engine() const {
    require(engine_ != nullptr, "a transport was used after it had been moved from");
    return *engine_;
}

void BuiltinTransport::Deleter::operator()(Transport* engine) const {
    delete engine;
}

std::optional<TransportEvent> BuiltinTransport::poll_engine(Time now) {
    return engine().poll(now);
}

void BuiltinTransport::send_by_engine(ConnectionId connection, Channel channel,
                                      std::span<const std::byte> message) {
    constexpr std::size_t limit = max_message_size + max_wrapper_overhead;
    if (message.size() > limit) {
        fail("a message has " + std::to_string(message.size()) + " bytes, but a transport carries at most " +
             std::to_string(limit) + " (max_message_size + max_wrapper_overhead)");
    }
    engine().send(connection, channel, message);
}

void BuiltinTransport::flush_engine(Time now) {
    engine().flush(now);
}

void BuiltinTransport::disconnect_engine(ConnectionId connection) {
    engine().disconnect(connection);
}

DialSupport* BuiltinTransport::engines_dial_support() {
    return engine().dial_support();
}

TransportStatus BuiltinTransport::engines_status() const {
    return engine().transport_status();
}

ConnectionInfo BuiltinTransport::engines_info(ConnectionId connection) const {
    return engine().connection_info(connection);
}

} // namespace retick::detail
