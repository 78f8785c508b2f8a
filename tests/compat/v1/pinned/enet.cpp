// A message of the largest size on each reliable channel, over ENet on the loopback interface.
#include "print.hpp"

#include <retick/net/enet_transport.hpp>

#include <array>
#include <thread>

using namespace retick;
using namespace std::chrono_literals;

int main() {
    const EnetOptions options{.max_connections = 4, .timeout = 30s, .linger = 10ms};
    EnetTransport host = *EnetTransport::listen("127.0.0.1", 0, options);
    EnetTransport client = *EnetTransport::connect("127.0.0.1", host.port());
    print("busy port", EnetTransport::listen("127.0.0.1", host.port()).error().code == ErrorCode::io);

    const std::array<std::byte, 1100> message{};
    std::array<std::size_t, 3> received{};
    bool closed = false;
    for (Time now{}; now < 20s && !closed; now += 1ms) {
        while (const std::optional<TransportEvent> event = client.poll(now)) {
            if (event->kind == TransportEvent::Kind::connected) {
                client.send(event->connection, Channel::control, message);
                client.send(event->connection, Channel::transfer, message);
                client.disconnect(event->connection);
                print("closing", client.closing());
            }
        }
        client.flush(now);
        while (const std::optional<TransportEvent> event = host.poll(now)) {
            received.at(static_cast<std::size_t>(event->channel)) += event->message.size();
            closed = event->kind == TransportEvent::Kind::disconnected;
        }
        host.flush(now);
        std::this_thread::sleep_for(1ms);
    }
    print("received", received[0], received[1], received[2], closed);
}
