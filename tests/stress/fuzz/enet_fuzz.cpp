// Feeds raw datagrams to a host and a client over the real ENet. Their events must keep the order that
// `Transport` promises, their memory must stay bounded, and another client must not notice.
#include "fuzz_target.hpp"
#include "net/transport/forged_datagram.hpp"
#include "stress/soak/heap.hpp"

#include <retick/core/failure.hpp>
#include <retick/net/enet_transport.hpp>

#include <array>
#include <set>

namespace {

using namespace retick;
using namespace std::chrono_literals;
using transport_tests::Datagram;
using transport_tests::ForgedDatagram;

/// An input is a list of records: a route, a 16-bit length, and a datagram.
enum class Route : std::uint8_t { client_to_host, host_to_client, stranger_to_host, wait_a_second };

class CheckedEnd {
public:
    explicit CheckedEnd(Result<EnetTransport> opened) : end(*std::move(opened)) {}

    void pump() {
        while (const std::optional<TransportEvent> event = end.poll({})) {
            if (event->kind == TransportEvent::Kind::connected) {
                detail::require(open.insert(event->connection).second, "a connection was opened twice");
                continue;
            }
            detail::require(open.contains(event->connection), "an event came outside its connection");
            detail::require(event->channel <= Channel::transfer, "a message came on an unknown channel");
            detail::require(event->message.size() <= max_message_size + max_wrapper_overhead,
                            "a message is too large");
            if (event->kind == TransportEvent::Kind::disconnected) {
                open.erase(event->connection);
            } else {
                ++received;
                if (echoes) {
                    end.send(event->connection, event->channel, event->message);
                }
            }
        }
        end.flush({});
    }

    EnetTransport end;
    std::set<ConnectionId> open;
    bool echoes = false;
    int received = 0;
};

struct Network {
    Network() {
        host.echoes = true;
        for (CheckedEnd* each : {&honest, &host, &honest, &host, &client, &host, &client, &host}) {
            each->pump();
        }
    }

    void frame() {
        udp.advance(5ms);
        client.pump();
        honest.pump();
        host.pump();
    }

    transport_tests::VirtualUdp udp;
    CheckedEnd host{
        EnetTransport::listen("127.0.0.1", 0, {.max_connections = 40, .linger = 0s, .encrypt = false})};
    CheckedEnd honest{EnetTransport::connect("127.0.0.1", host.end.port(), {.linger = 0s, .encrypt = false})};
    CheckedEnd client{EnetTransport::connect("127.0.0.1", host.end.port(), {.linger = 0s, .encrypt = false})};
};

void append_record(fuzz::Bytes& input, Route route, const Datagram& datagram) {
    const std::size_t size = datagram.bytes.size();
    input.insert(input.end(), {static_cast<std::byte>(route), static_cast<std::byte>(size),
                               static_cast<std::byte>(size >> 8U)});
    const auto bytes = std::as_bytes(std::span{datagram.bytes});
    input.insert(input.end(), bytes.begin(), bytes.end());
}

} // namespace

std::vector<fuzz::Bytes> fuzz::seeds() {
    Bytes recorded;
    Datagram from_client;
    Network network;
    const std::uint16_t port = network.client.end.port();
    network.udp.on_send = [&recorded, &from_client, port](const Datagram& datagram) {
        if (datagram.from == port) {
            append_record(recorded, Route::client_to_host, from_client = datagram);
        } else if (datagram.to == port) {
            append_record(recorded, Route::host_to_client, datagram);
        }
        return true;
    };
    const ConnectionId connection = *network.client.open.begin();
    for (const Channel channel : {Channel::input, Channel::control, Channel::transfer}) {
        network.client.end.send(connection, channel, std::array<std::byte, 20>{});
        network.frame();
    }
    network.client.end.disconnect(connection);
    network.frame();
    network.frame();

    Bytes forged;
    Bytes flood;
    for (unsigned i = 0; i < 45; ++i) {
        append_record(forged, Route::client_to_host,
                      ForgedDatagram{from_client}.reliable(2, 2 + 4 * i, 3).unreliable(1, 9, i).datagram());
        append_record(forged, Route::client_to_host,
                      ForgedDatagram{from_client}.fragment(true, 1, 2 + i).datagram());
        append_record(flood, Route::stranger_to_host, ForgedDatagram::connect(0, 0, i));
    }
    return {recorded, forged, flood};
}

void fuzz::run(std::span<const std::byte> input) {
    Network network;
    const std::uint16_t host = network.host.end.port();
    const std::uint16_t client = network.client.end.port();
    constexpr std::uint16_t stranger = 9; // Exists only in the virtual network.
    const std::size_t allowed_heap = soak::heap_in_use() + 200'000 + 100 * input.size();
    int sent = 0;
    while (input.size() >= 3) {
        const auto route = static_cast<Route>(input[0] & std::byte{3});
        const std::size_t stated =
            std::to_integer<std::size_t>(input[1]) | std::to_integer<std::size_t>(input[2]) << 8U;
        const std::size_t size = std::min(stated, input.size() - 3);
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(input.data() + 3);
        input = input.subspan(3 + size);
        if (route == Route::wait_a_second) {
            network.udp.advance(1s);
        } else if (route == Route::host_to_client) {
            network.udp.inject({host, client, {bytes, bytes + size}});
        } else {
            network.udp.inject(
                {route == Route::client_to_host ? client : stranger, host, {bytes, bytes + size}});
        }
        network.honest.end.send(*network.honest.open.begin(), Channel::control, {});
        ++sent;
        network.frame();
        network.udp.queues.erase(stranger);
        detail::require(!network.honest.open.empty(), "the honest client was dropped");
        detail::require(soak::heap_in_use() <= allowed_heap, "memory grew faster than the input");
    }
    network.frame();
    detail::require(network.honest.received == sent, "the honest client lost a message");
}
