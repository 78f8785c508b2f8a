// A transport whose functions are the game's.
#include "loops.hpp"
#include "transports.hpp"

namespace retick::c {
namespace {

/// A session also calls it from its destructor, so only `poll` throws: for any error since the last.
class CarrierTransport final : public Transport, DialSupport {
public:
    explicit CarrierTransport(const retick_carrier& carrier) : carrier_(carrier) {}
    CarrierTransport(const CarrierTransport&) = delete;
    CarrierTransport& operator=(const CarrierTransport&) = delete;
    ~CarrierTransport() override { call(carrier_.release); }

    std::optional<TransportEvent> poll(Time now) override {
        retick_transport_event event{};
        const bool has_event = !failure_ && call(carrier_.poll, seconds(now), &event);
        if (failure_ && !std::exchange(has_thrown_, true)) {
            throw Failure{RETICK_ERROR_CALLBACK, *failure_};
        }
        if (!has_event) {
            return std::nullopt;
        }
        detail::require_in_range("the kind of a transport's event", event.kind, RETICK_TRANSPORT_CONNECTED,
                                 RETICK_TRANSPORT_DISCONNECTED);
        detail::require_in_range("the channel of a transport's event", event.channel, RETICK_CHANNEL_INPUT,
                                 RETICK_CHANNEL_TRANSFER);
        return TransportEvent{static_cast<TransportEvent::Kind>(event.kind), ConnectionId{event.connection},
                              static_cast<Channel>(event.channel),
                              bytes_at(event.message.data, event.message.size, "the message")};
    }

    void send(ConnectionId connection, Channel channel, std::span<const std::byte> message) override {
        call(carrier_.send, static_cast<std::uint64_t>(connection), static_cast<retick_channel>(channel),
             message.data(), message.size());
    }
    void flush(Time now) override { call(carrier_.flush, seconds(now)); }
    void disconnect(ConnectionId connection) override {
        call(carrier_.disconnect, static_cast<std::uint64_t>(connection));
    }

    DialSupport* dial_support() override { return carrier_.dial != nullptr ? this : nullptr; }

private:
    void accept_connections() override {} // such a carrier always does

    PeerAddress address_of(ConnectionId connection) override {
        const char* address = nullptr;
        call(carrier_.address_of, static_cast<std::uint64_t>(connection), &address);
        return {address != nullptr ? address : ""};
    }

    std::optional<ConnectionId> dial(const PeerAddress& address) override {
        std::uint64_t connection = 0;
        return call(carrier_.dial, address.host.c_str(), &connection)
                   ? std::optional{ConnectionId{connection}}
                   : std::nullopt;
    }

    static double seconds(Time time) { return std::chrono::duration<double>{time}.count(); }

    /// Whether it returned RETICK_OK.
    bool call(auto* function, auto... arguments) {
        const LoopScope loops;
        const retick_status status =
            function != nullptr ? function(carrier_.user, arguments...) : RETICK_NONE;
        if (status < 0 && !failure_) {
            failure_ = retick_error();
        }
        return status == RETICK_OK;
    }

    retick_carrier carrier_;
    std::optional<std::string> failure_;
    bool has_thrown_ = false;
};

} // namespace
} // namespace retick::c

using namespace retick::c;

retick_status retick_transport_new(const retick_carrier* carrier, retick_transport** transport) {
    return guarded([&] {
        const retick_carrier given = read_options(&need(carrier, "the carrier"), "the carrier");
        need(transport, "the result");
        need(given.poll, "the carrier's `poll`");
        need(given.send, "the carrier's `send`");
        need(given.disconnect, "the carrier's `disconnect`");
        retick::detail::require((given.dial == nullptr) == (given.address_of == nullptr),
                                "a carrier needs both `dial` and `address_of`, or neither");
        hand_out(transport, std::make_shared<CarrierTransport>(given));
    });
}
