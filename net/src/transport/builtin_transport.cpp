// Hands a transport's calls to its engine.
#include <retick/core/failure.hpp>
#include <retick/net/detail/builtin_transport.hpp>

namespace retick::detail {

Transport& CompiledTransport::engine() const {
    require(engine_ != nullptr, "a transport was used after it had been moved from");
    return *engine_;
}

void CompiledTransport::Deleter::operator()(Transport* engine) const {
    delete engine;
}

std::optional<TransportEvent> CompiledTransport::poll_engine(Time now) {
    return engine().poll(now);
}

void CompiledTransport::send_by_engine(ConnectionId connection, Channel channel,
                                       std::span<const std::byte> message) {
    require(message.size() <= max_message_size, "a message is larger than max_message_size");
    engine().send(connection, channel, message);
}

void CompiledTransport::flush_engine(Time now) {
    engine().flush(now);
}

void CompiledTransport::disconnect_engine(ConnectionId connection) {
    engine().disconnect(connection);
}

} // namespace retick::detail
