// The code that docs/guide/transports.md shows.
#include <retick/net/enet_transport.hpp>
#include <retick/net/impaired_transport.hpp>
#include <retick/net/simulated_network.hpp>

#include <gtest/gtest.h>

#include <iostream>
#include <thread>

namespace transports_test {

using namespace std::chrono_literals;

bool reports_a_connection(retick::Transport& transport, retick::Time now) {
    const auto event = transport.poll(now);
    transport.flush(now);
    return event && event->kind == retick::TransportEvent::Kind::connected;
}

TEST(DocsTransports, ASimulatedClientConnectsOnceItsLinkIsMended) {
    retick::SimulatedNetwork network{/*seed*/ 42, {.latency = 50ms, .jitter = 10ms, .loss = 0.05}};
    retick::SimulatedTransport host = network.listen();
    retick::SimulatedTransport client = network.connect();

    client.set_conditions({.loss = 1}); // cuts this link alone
    network.advance(16ms);              // once a frame, before the sessions are updated

    const auto connects_within = [&](retick::Time patience) {
        bool connected = false;
        for (const auto end = network.now() + patience; !connected && network.now() < end;
             network.advance(16ms)) {
            reports_a_connection(host, network.now());
            connected = reports_a_connection(client, network.now());
        }
        return connected;
    };
    EXPECT_FALSE(connects_within(3s));
    client.set_conditions({.latency = 50ms});
    EXPECT_TRUE(connects_within(3s));
}

TEST(DocsTransports, AnUplinkDropsWhatItsQueueCannotHold) {
    retick::SimulatedNetwork network{1};
    retick::SimulatedTransport host = network.listen();
    retick::SimulatedTransport client = network.connect();

    host.set_uplink({.bits_per_second = 1'000'000, .queue_bytes = 125'000}); // a queue of one second

    reports_a_connection(client, network.now());
    const retick::ConnectionId connection = host.poll(network.now()).value().connection;
    for (int i = 0; i < 200; ++i) {
        host.send(connection, retick::Channel::input, std::vector<std::byte>(962));
    }
    host.flush(network.now());
    EXPECT_NEAR(static_cast<double>(host.traffic().dropped_datagrams), 200 - 125, 1);
}

#ifdef RETICK_WITH_ENET
TEST(DocsTransports, AnImpairedClientConnectsOverEnetAfterTheAddedLatency) {
    auto host = retick::EnetTransport::listen("127.0.0.1", 0); // "0.0.0.0" admits other machines
    if (!host) {
        std::cerr << host.error().message << '\n'; // such as "... the port is already in use"
    }
    auto client = retick::EnetTransport::connect("127.0.0.1", host->port());

    retick::ImpairedTransport worse{*client, /*seed*/ 1, {.latency = 40ms, .loss = 0.02}};

    retick::Time now{};
    for (; now < 10s && !reports_a_connection(worse, now); now += 1ms) {
        reports_a_connection(*host, now);
        std::this_thread::sleep_for(200us);
    }
    EXPECT_GE(now, 40ms);
    EXPECT_LT(now, 10s);
}
#endif

} // namespace transports_test
