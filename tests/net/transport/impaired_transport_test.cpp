// The wrapper impairs both directions of a perfect network.
#include "mailbox.hpp"

#include <retick/net/impaired_transport.hpp>
#include <retick/net/simulated_network.hpp>

#include <gmock/gmock.h>

namespace impaired_transport_test {

using namespace transport_tests;
using namespace std::chrono_literals;

class ImpairedJoiner : public testing::Test {
protected:
    ImpairedJoiner() { run(3ms); }

    void run(Time duration) {
        for (const Time end = network.now() + duration; network.now() < end; network.advance(1ms)) {
            joiner.pump(network.now());
            host.pump(network.now());
            joiner.pump(network.now());
        }
    }

    /// How long a message takes from the joiner to the host, and the other way.
    std::pair<Time, Time> travel_times() {
        const Time start = network.now();
        joiner.send(Channel::input, 0);
        host.send(Channel::input, 0);
        run(200ms);
        return {host.events.back().time - start, joiner.events.back().time - start};
    }

    SimulatedNetwork network{1};
    SimulatedTransport host_end = network.listen();
    SimulatedTransport joiner_end = network.connect();
    std::optional<ImpairedTransport> impaired{std::in_place, joiner_end, 1};
    Mailbox host{host_end};
    Mailbox joiner{*impaired};
};

TEST_F(ImpairedJoiner, AddsNoDelayUntilAskedAndThenDelaysEachDirection) {
    EXPECT_EQ(travel_times(), std::pair(Time{}, Time{}));
    impaired->set_conditions({.latency = 30ms}, {.latency = 70ms});
    EXPECT_EQ(travel_times(), std::pair(Time{30ms}, Time{70ms}));
}

TEST_F(ImpairedJoiner, LosesInputsInBothDirections) {
    impaired->set_conditions({.loss = 0.25});
    for (int i = 0; i < 2000; ++i) {
        joiner.send(Channel::input, i);
        host.send(Channel::input, i);
    }
    run(5ms);
    EXPECT_NEAR(static_cast<double>(host.numbers(Channel::input).size()), 1500, 80);
    EXPECT_NEAR(static_cast<double>(joiner.numbers(Channel::input).size()), 1500, 80);
}

TEST_F(ImpairedJoiner, HandsOverWhatItHoldsWhenItIsDestroyed) {
    impaired->set_conditions({.latency = 1s, .loss = 1});
    joiner.send(Channel::control, 0);
    impaired->disconnect(joiner.connection());
    run(5ms);
    EXPECT_EQ(host.events.size(), 1U);
    impaired.reset();
    host.pump(network.now());
    EXPECT_EQ(host.numbers(Channel::control), first_numbers(1));
    EXPECT_TRUE(host.disconnected());
}

} // namespace impaired_transport_test
