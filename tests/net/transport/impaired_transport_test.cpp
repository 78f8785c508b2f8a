// The wrapper impairs both directions of a perfect network.
#include "net/support/mailbox.hpp"

#include <retick/net/impaired_transport.hpp>
#include <retick/net/simulated_network.hpp>

#include <gmock/gmock.h>

namespace impaired_transport_test {

using namespace transport_tests;
using namespace std::chrono_literals;

class ImpairedClient : public testing::Test {
protected:
    ImpairedClient() { run(3ms); }

    void run(Time duration) {
        for (const Time end = network.now() + duration; network.now() < end; network.advance(1ms)) {
            client.pump(network.now());
            host.pump(network.now());
            client.pump(network.now());
        }
    }

    /// How long a message takes from the client to the host, and the other way.
    std::pair<Time, Time> travel_times() {
        const Time start = network.now();
        client.send(Channel::input, 0);
        host.send(Channel::input, 0);
        run(200ms);
        return {host.events.back().time - start, client.events.back().time - start};
    }

    SimulatedNetwork network{1};
    SimulatedTransport host_end = network.listen();
    SimulatedTransport client_end = network.connect();
    std::optional<ImpairedTransport> impaired{std::in_place, client_end, 1};
    Mailbox host{host_end};
    Mailbox client{*impaired};
};

TEST_F(ImpairedClient, AddsNoDelayUntilAskedAndThenDelaysEachDirection) {
    EXPECT_EQ(travel_times(), std::pair(Time{}, Time{}));
    impaired->set_conditions({.latency = 30ms}, {.latency = 70ms});
    EXPECT_EQ(travel_times(), std::pair(Time{30ms}, Time{70ms}));
}

TEST_F(ImpairedClient, LosesInputsInBothDirections) {
    impaired->set_conditions({.loss = 0.25});
    for (int i = 0; i < 2000; ++i) {
        client.send(Channel::input, i);
        host.send(Channel::input, i);
    }
    run(5ms);
    EXPECT_NEAR(static_cast<double>(host.numbers(Channel::input).size()), 1500, 80);
    EXPECT_NEAR(static_cast<double>(client.numbers(Channel::input).size()), 1500, 80);
}

TEST_F(ImpairedClient, HandsOverWhatItHoldsWhenItIsDestroyed) {
    impaired->set_conditions({.latency = 1s, .loss = 1});
    client.send(Channel::control, 0);
    impaired->disconnect(client.connection());
    run(5ms);
    EXPECT_EQ(host.events.size(), 1U);
    impaired.reset();
    host.pump(network.now());
    EXPECT_EQ(host.numbers(Channel::control), first_numbers(1));
    EXPECT_TRUE(host.disconnected());
}

} // namespace impaired_transport_test
