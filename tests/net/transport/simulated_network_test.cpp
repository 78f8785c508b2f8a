// The simulated network does to packets what its conditions say.
#include "net/support/mailbox.hpp"

#include <retick/net/simulated_network.hpp>

#include <gmock/gmock.h>

#include <set>

namespace simulated_network_test {

using namespace transport_tests;
using namespace std::chrono_literals;
using testing::AllOf;
using testing::Ge;
using testing::Le;

/// A host and a client that connect on a perfect network, which then turns as bad as asked.
struct Pair {
    explicit Pair(const NetworkConditions& conditions, std::uint64_t seed = 1) : network(seed) {
        run(2ms);
        network.set_conditions(conditions);
    }

    void run(Time duration) {
        for (const Time end = network.now() + duration; network.now() < end; network.advance(1ms)) {
            client.pump(network.now());
            host.pump(network.now());
        }
    }

    /// Sends one message a millisecond from the client, and waits for stragglers.
    std::vector<int> stream(Channel channel, int count) {
        start = network.now();
        for (int i = 0; i < count; ++i) {
            client.send(channel, i);
            run(1ms);
        }
        run(5s);
        return host.numbers(channel);
    }

    [[nodiscard]] Time travel_time(const Received& message) const {
        return message.time - start - message.number() * 1ms;
    }

    SimulatedNetwork network;
    SimulatedTransport host_end = network.listen();
    SimulatedTransport client_end = network.connect();
    Mailbox host{host_end};
    Mailbox client{client_end};
    Time start{};
};

std::vector<int> lengths_of_gaps(const std::vector<int>& numbers) {
    std::vector<int> gaps;
    for (std::size_t i = 1; i < numbers.size(); ++i) {
        if (const int missing = numbers[i] - numbers[i - 1] - 1; missing > 0) {
            gaps.push_back(missing);
        }
    }
    return gaps;
}

const NetworkConditions dreadful{.latency = 40ms,
                                 .jitter = 20ms,
                                 .loss = 0.1,
                                 .duplication = 0.1,
                                 .bursts = 0.01,
                                 .reordering = 0.1,
                                 .outage_interval = 1s,
                                 .outage_length = 100ms};

TEST(SimulatedNetwork, JitterSpreadsArrivalsEvenlyAroundTheLatency) {
    Pair pair{{.latency = 50ms, .jitter = 10ms}};
    ASSERT_EQ(pair.stream(Channel::input, 2000).size(), 2000U);
    std::multiset<Time> times;
    for (const Received& message : pair.host.messages(Channel::input)) {
        times.insert(pair.travel_time(message));
    }
    EXPECT_THAT(*times.begin(), AllOf(Ge(40ms), Le(41ms)));
    EXPECT_EQ(*times.rbegin(), 60ms);
    EXPECT_THAT(std::distance(times.begin(), times.upper_bound(50ms)), AllOf(Ge(900), Le(1100)));
}

TEST(SimulatedNetwork, LosesAndDuplicatesTheGivenShare) {
    EXPECT_THAT(Pair{{.loss = 0.2}}.stream(Channel::input, 5000).size(), AllOf(Ge(3880U), Le(4120U)));
    EXPECT_THAT(Pair{{.duplication = 0.2}}.stream(Channel::input, 5000).size(), AllOf(Ge(5880U), Le(6120U)));
}

TEST(SimulatedNetwork, BurstsLoseWholeRunsOfPackets) {
    const auto gaps = lengths_of_gaps(Pair{{.bursts = 0.01, .burst_length = 7}}.stream(Channel::input, 5000));
    EXPECT_THAT(gaps.size(), AllOf(Ge(25U), Le(75U)));
    EXPECT_THAT(gaps, testing::Each(testing::Truly([](int gap) { return gap % 7 == 0; })));
}

TEST(SimulatedNetwork, OutagesLastTheGivenTime) {
    const auto gaps = lengths_of_gaps(
        Pair{{.outage_interval = 400ms, .outage_length = 100ms}}.stream(Channel::input, 10'000));
    EXPECT_THAT(gaps.size(), AllOf(Ge(12U), Le(28U)));
    EXPECT_THAT(gaps, testing::Each(100));
}

TEST(SimulatedNetwork, AHeldPacketIsOvertaken) {
    Pair pair{{.latency = 10ms, .reordering = 0.1, .reordering_delay = 30ms}};
    const auto numbers = pair.stream(Channel::input, 1000);
    EXPECT_FALSE(std::is_sorted(numbers.begin(), numbers.end()));
    for (const Received& message : pair.host.messages(Channel::input)) {
        EXPECT_THAT(pair.travel_time(message), testing::AnyOf(10ms, 40ms));
    }
}

TEST(SimulatedNetwork, AReliableMessagePaysForLossWithAResend) {
    Pair pair{{.latency = 50ms, .loss = 1}};
    pair.start = pair.network.now();
    pair.client.send(Channel::control, 0);
    pair.run(1ms);
    pair.network.set_conditions({.latency = 50ms});
    pair.client.send(Channel::control, 1);
    pair.client.send(Channel::transfer, 1);
    pair.run(1s);
    ASSERT_EQ(pair.host.numbers(Channel::control), first_numbers(2));
    EXPECT_THAT(pair.travel_time(pair.host.messages(Channel::control)[0]), AllOf(Ge(150ms), Le(200ms)));
    EXPECT_EQ(pair.travel_time(pair.host.messages(Channel::transfer).at(0)), 50ms);
}

TEST(SimulatedNetwork, AnUnpacedTransferFillsTheWindowAndHoldsUpControlButNotInputs) {
    Pair pair{{.latency = 50ms}};
    pair.start = pair.network.now();
    for (int i = 0; i < 640; ++i) {
        pair.client.send(Channel::transfer, i, 1024);
    }
    pair.client.send(Channel::control, 0);
    pair.client.send(Channel::input, 0);
    pair.run(99ms);
    EXPECT_EQ(pair.host.numbers(Channel::transfer), first_numbers(64));
    EXPECT_EQ(pair.client_end.traffic().waiting_bytes, 576U * 1024 + 4);
    pair.run(2s);
    EXPECT_EQ(pair.travel_time(pair.host.messages(Channel::input).at(0)), 50ms);
    EXPECT_EQ(pair.travel_time(pair.host.messages(Channel::control).at(0)), 1050ms);
    EXPECT_EQ(pair.client_end.traffic().messages, 642U);
    EXPECT_EQ(pair.client_end.traffic().bytes, 640U * 1024 + 8);
}

TEST(SimulatedNetwork, ReliableMessagesSurviveEverythingAtOnce) {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        EXPECT_EQ(Pair(dreadful, seed).stream(Channel::control, 500), first_numbers(500)) << "seed " << seed;
    }
}

TEST(SimulatedNetwork, TheSeedDecidesEveryDelivery) {
    const auto run = [](std::uint64_t seed) { return Pair{dreadful, seed}.stream(Channel::input, 500); };
    EXPECT_EQ(run(7), run(7));
    EXPECT_NE(run(7), run(8));
}

TEST(SimulatedNetwork, ConditionsCanDifferByLinkAndByDirection) {
    Pair pair{{}};
    SimulatedTransport other_end = pair.network.connect();
    Mailbox other{other_end};
    other.pump({});
    pair.run(1ms);
    other.pump({});
    pair.client_end.set_conditions({.loss = 1}, {});
    pair.client.send(Channel::input, 1);
    pair.host.send(Channel::input, 2);
    other.send(Channel::input, 3);
    other.pump({});
    pair.run(5ms);
    EXPECT_THAT(pair.host.numbers(Channel::input), testing::ElementsAre(3));
    EXPECT_THAT(pair.client.numbers(Channel::input), testing::ElementsAre(2));
}

TEST(SimulatedNetwork, AKilledEndpointFallsSilentButItsPacketsUnderWayArrive) {
    Pair pair{{.latency = 20ms}};
    pair.client.send(Channel::input, 0);
    pair.host.send(Channel::control, 0);
    pair.run(1ms);
    pair.client_end.kill();
    pair.client.send(Channel::input, 1);
    pair.run(5s);
    EXPECT_EQ(pair.host.numbers(Channel::input), first_numbers(1));
    EXPECT_FALSE(pair.host.disconnected());
    EXPECT_EQ(pair.client.events.size(), 1U);
}

TEST(SimulatedNetwork, AClientFindsTheListenerThatReplacesOneWhichNeverAnswered) {
    SimulatedNetwork network{1};
    SimulatedTransport client_end = network.connect(5);
    SimulatedTransport elsewhere = network.listen(6);
    SimulatedTransport first = network.listen(5);
    Mailbox client{client_end};
    client.pump({});
    first.kill();
    SimulatedTransport second = network.listen(5);
    client.pump({});
    EXPECT_FALSE(elsewhere.poll({}));
    EXPECT_TRUE(second.poll({}));
    client.pump({});
    EXPECT_TRUE(client.connected());
}

TEST(SimulatedNetworkDeathTest, MisuseIsNamed) {
    EXPECT_DEATH(SimulatedNetwork(1, {.loss = 5}), "loss is 5.*between 0 and 1");
    EXPECT_DEATH(SimulatedNetwork(1, {.latency = -1ms}), "latency is -1000 microseconds");
    EXPECT_DEATH((void)Pair{{}}.network.listen(), "already has a listener");
    EXPECT_DEATH(Pair{{}}.host.send(Channel::input, 0, max_message_size + max_wrapper_overhead + 1),
                 "1165 bytes.*at most 1164");
}

} // namespace simulated_network_test
