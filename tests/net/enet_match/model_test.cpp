// The simulated network's uplink, against the real ENet behind the same uplink.
#include "net/support/mailbox.hpp"
#include "net/support/slow_line.hpp"

#include <retick/net/simulated_network.hpp>

#include <gtest/gtest.h>

namespace model_test {

using namespace transport_tests;
using namespace std::chrono_literals;

constexpr NetworkConditions path{.latency = 40ms};

struct Load {
    const char* name;
    Uplink uplink;
    int transfer_messages = 0; // Of 1,000 bytes, all sent at once.
    double tolerance = 0;
};

struct Measured {
    double wire_bytes = 0;
    double seconds = 0;
};

/// The host sends an input in each frame, for five seconds or until the transfer is complete.
template <class Network>
Measured run(Network& network, Transport& host_end, Transport& client_end, const Load& load,
             auto wire_bytes) {
    Mailbox host{host_end};
    Mailbox client{client_end};
    const auto frame = [&] {
        host.pump(network.now());
        network.advance(5ms);
        client.pump(network.now());
        network.advance(5ms);
    };
    while (network.now() < 3s) {
        frame();
    }
    const std::uint64_t before = wire_bytes();
    for (int i = 0; i < load.transfer_messages; ++i) {
        host.send(Channel::transfer, i, 1000);
    }
    int inputs = 0;
    const auto is_done = [&] {
        return load.transfer_messages == 0
                   ? inputs == 500
                   : std::ssize(client.numbers(Channel::transfer)) == load.transfer_messages;
    };
    while (!is_done() && network.now() < 60s) {
        for (int i = 0; i < 10; ++i) {
            host.send(Channel::input, inputs++, 20);
            frame();
        }
    }
    return {static_cast<double>(wire_bytes() - before),
            std::chrono::duration<double>{network.now() - 3s}.count()};
}

TEST(UplinkModel, SendsAsMuchAndTakesAsLongAsEnet) {
    const Load loads[] = {
        {"inputs", {.bits_per_second = 1'000'000}, 0, 0.01},
        {"a fast line", {.bits_per_second = 100'000'000}, 1000, 0.15},
        {"a long queue", {.bits_per_second = 1'000'000, .queue_bytes = 125'000}, 500, 0.1},
        // Which datagrams a full queue drops depends on the smallest differences in timing.
        {"a short queue", {.bits_per_second = 1'000'000, .queue_bytes = 10'000}, 500, 0.4},
    };
    for (const Load& load : loads) {
        SimulatedNetwork network{1, path};
        SimulatedTransport host = network.listen();
        SimulatedTransport client = network.connect();
        host.set_uplink(load.uplink);
        const Measured model = run(network, host, client, load, [&] { return host.traffic().wire_bytes; });

        rig::SlowLine line{1, path, /*encrypts=*/false};
        line.set_uplink(load.uplink);
        const Measured real = run(line, line.host(), line.connect(), load, [&] { return line.wire_bytes(); });

        EXPECT_NEAR(model.wire_bytes / real.wire_bytes, 1, load.tolerance) << load.name;
        EXPECT_NEAR(model.seconds / real.seconds, 1, load.tolerance) << load.name;
    }
}

} // namespace model_test
