// A game's transport that wraps one of the library's, through a late join.
#include "net/support/test_game.hpp"
#include "virtual_udp.hpp"

#include <retick/net/enet_transport.hpp>
#include <retick/net/impaired_transport.hpp>
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/hash.hpp>

#include <gtest/gtest.h>

namespace wrapper_test {

using namespace retick;
using namespace std::chrono_literals;

static_assert(max_wrapper_overhead >= 64);

/// Adds as much to each message as a wrapper may.
class PaddingTransport final : public Transport {
public:
    explicit PaddingTransport(Transport& inner) : inner_(inner) {}

    std::optional<TransportEvent> poll(Time now) override {
        auto event = inner_.poll(now);
        if (event && event->kind == TransportEvent::Kind::message) {
            event->message = event->message.subspan(max_wrapper_overhead);
        }
        return event;
    }
    void send(ConnectionId connection, Channel channel, std::span<const std::byte> message) override {
        std::vector<std::byte> padded(max_wrapper_overhead);
        padded.insert(padded.end(), message.begin(), message.end());
        largest = std::max(largest, padded.size());
        inner_.send(connection, channel, padded);
    }
    void flush(Time now) override { inner_.flush(now); }
    void disconnect(ConnectionId connection) override { inner_.disconnect(connection); }

    std::size_t largest = 0;

private:
    Transport& inner_;
};

void expect_late_join(Transport& host_inner, Transport& client_inner,
                      const std::function<Time()>& next_frame) {
    PaddingTransport host_end{host_inner};
    PaddingTransport client_end{client_inner};
    const test_game::Rules rules{.rocks = 1000};
    Session host = *Session::host(host_end, test_game::make_game(rules),
                                  {.match = {.end_tick = Tick{240}}, .start_with = 1});
    std::optional<Session> client;
    for (int frame = 0; frame < 1000; ++frame) {
        const Time now = next_frame();
        host.update(now);
        if (frame == 30) {
            client = *Session::join(client_end, test_game::make_game(rules));
        } else if (client) {
            client->update(now);
        }
    }
    ASSERT_NE(client->ending(), nullptr);
    EXPECT_EQ(client->ending()->reason, EndReason::finished) << client->ending()->message;
    EXPECT_EQ(hash(client->world()), hash(host.world()));
    EXPECT_GT(host_end.largest, max_message_size);
}

TEST(Wrapper, ALateJoinWorksOverTheSimulatedAndTheImpairedTransport) {
    SimulatedNetwork network{1, {.latency = 20ms}};
    SimulatedTransport host = network.listen();
    SimulatedTransport client = network.connect();
    ImpairedTransport impaired{host, 2, {.loss = 0.02}};
    expect_late_join(impaired, client, [&] {
        network.advance(16ms);
        return network.now();
    });
}

#ifdef RETICK_VIRTUAL_UDP
TEST(Wrapper, ALateJoinWorksOverEnetOnAPathThatDropsLargeDatagrams) {
    transport_tests::VirtualUdp udp;
    udp.on_send = [](const transport_tests::Datagram& datagram) {
        return datagram.bytes.size() + 48 <= 1280;
    };
    EnetTransport host = *EnetTransport::listen("127.0.0.1", 0);
    EnetTransport client = *EnetTransport::connect("127.0.0.1", host.port());
    expect_late_join(host, client, [&] {
        udp.advance(16ms);
        return udp.now;
    });
}
#endif

} // namespace wrapper_test
