// An uplink delays and drops datagrams as arithmetic says it must.
#include "net/support/mailbox.hpp"

#include <retick/net/impaired_transport.hpp>
#include <retick/net/simulated_network.hpp>

#include <gmock/gmock.h>

#include <deque>

namespace uplink_test {

using namespace transport_tests;
using namespace std::chrono_literals;
using testing::ElementsAre;

constexpr std::size_t headers = 38;
/// Such a message is 1,000 bytes on the wire, and so takes 10 ms at `rate`.
constexpr std::size_t large = 1000 - headers;
constexpr std::uint64_t rate = 800'000;

/// A host and its clients, already connected.
struct Star {
    explicit Star(int client_count = 1, const NetworkConditions& conditions = {}) {
        for (int i = 0; i < client_count; ++i) {
            clients.emplace_back(client_ends.emplace_back(network.connect()));
        }
        run(2ms);
        network.set_conditions(conditions);
        start = network.now();
        wire_bytes_at_start = host_end.traffic().wire_bytes;
    }

    void run(Time duration, Time frame = 1ms) {
        for (const Time end = network.now() + duration; network.now() < end; network.advance(frame)) {
            host.pump(network.now());
            for (Mailbox& client : clients) {
                client.pump(network.now());
            }
        }
    }

    void send(std::size_t client, Channel channel, int count, std::size_t size = large) {
        for (int i = 0; i < count; ++i) {
            host_end.send(host.events.at(client).connection, channel, numbered(i, size));
        }
    }

    [[nodiscard]] std::vector<Time> arrivals(std::size_t client, Channel channel) const {
        std::vector<Time> times;
        for (const Received& message : clients[client].messages(channel)) {
            times.push_back(message.time - start);
        }
        return times;
    }

    /// The host's, since the last call.
    std::uint64_t take_wire_bytes() {
        const std::uint64_t total = host_end.traffic().wire_bytes;
        return total - std::exchange(wire_bytes_at_start, total);
    }

    SimulatedNetwork network{1};
    SimulatedTransport host_end = network.listen();
    Mailbox host{host_end};
    std::deque<SimulatedTransport> client_ends;
    std::deque<Mailbox> clients;
    Time start{};
    std::uint64_t wire_bytes_at_start = 0;
};

TEST(Uplink, AllConnectionsShareOneQueueAndTheLatencyFollowsIt) {
    Star star{2, {.latency = 5ms}};
    star.host_end.set_uplink({.bits_per_second = rate});
    star.send(0, Channel::input, 2);
    star.send(1, Channel::input, 2);
    star.run(1ms);
    star.send(0, Channel::input, 1);
    star.run(100ms);
    EXPECT_THAT(star.arrivals(0, Channel::input), ElementsAre(15ms, 25ms, 55ms));
    EXPECT_THAT(star.arrivals(1, Channel::input), ElementsAre(35ms, 45ms));
    EXPECT_EQ(star.take_wire_bytes(), 5000U);
}

TEST(Uplink, AFullQueueDropsTheNewestDatagrams) {
    Star star;
    star.host_end.set_uplink({.bits_per_second = rate, .queue_bytes = 3000});
    star.send(0, Channel::input, 10);
    star.run(200ms);
    EXPECT_EQ(star.clients[0].numbers(Channel::input), first_numbers(4));
    EXPECT_EQ(star.host_end.traffic().dropped_datagrams, 6U);
    EXPECT_EQ(star.take_wire_bytes(), 10'000U);
}

TEST(Uplink, AChangeOfRateAppliesToWhatIsAlreadyQueued) {
    Star star;
    star.host_end.set_uplink({.bits_per_second = rate});
    star.send(0, Channel::input, 5);
    star.run(15ms);
    star.host_end.set_uplink({.bits_per_second = rate / 10}); // half of the second is left: 50 ms
    star.run(100ms);
    star.host_end.set_uplink({.bits_per_second = rate}); // half of the third is left: 5 ms
    star.run(16ms);
    star.host_end.set_uplink({});
    star.run(5ms);
    EXPECT_THAT(star.arrivals(0, Channel::input), ElementsAre(10ms, 65ms, 120ms, 130ms, 131ms));
}

TEST(Uplink, MessagesThatAreFlushedTogetherShareDatagramsWithOrWithoutALimit) {
    for (const Uplink& uplink : {Uplink{}, Uplink{.bits_per_second = rate}}) {
        Star star;
        star.host_end.set_uplink(uplink);
        const auto wire_bytes_of = [&](Channel channel, int count, std::size_t size) {
            star.send(0, channel, count, size);
            star.run(50ms);
            return star.take_wire_bytes();
        };
        EXPECT_EQ(wire_bytes_of(Channel::input, 1, 10), headers + 10);
        EXPECT_EQ(wire_bytes_of(Channel::control, 1, 10), headers + 10);
        EXPECT_EQ(wire_bytes_of(Channel::input, 32, 10), 30U + 32 * (8 + 10));
        EXPECT_EQ(wire_bytes_of(Channel::input, 33, 10), 2 * 30U + 33 * (8 + 10));
        EXPECT_EQ(wire_bytes_of(Channel::control, 2, 604), 1252U);
        EXPECT_EQ(wire_bytes_of(Channel::control, 2, 605), 2 * (headers + 605));
    }
}

TEST(Uplink, ADatagramOverTheMtuIsLostWithAllThatItHolds) {
    Star star;
    star.host_end.set_uplink({.mtu = 1000});
    for (const auto& [count, size] : {std::pair{1, large + 1}, {2, large / 2}, {1, large}}) {
        star.send(0, Channel::input, count, size);
        star.run(1ms);
    }
    EXPECT_THAT(star.arrivals(0, Channel::input), ElementsAre(2ms));
    EXPECT_EQ(star.host_end.traffic().dropped_datagrams, 2U);
}

TEST(Uplink, AcknowledgementsWaitInTheQueueAndAreCounted) {
    Star star;
    star.host_end.set_uplink({.bits_per_second = rate});
    star.send(0, Channel::input, 10);
    star.clients[0].send(Channel::control, 0);
    star.run(300ms);
    // The first acknowledgement takes 100 ms, so the client sends at 0, 20 and 60 ms.
    EXPECT_EQ(star.take_wire_bytes(), 10'000 + 3 * headers);
    EXPECT_EQ(star.host.numbers(Channel::control), first_numbers(1));
}

TEST(Uplink, TheResendTimeoutFollowsAQueueThatInputsHaveBuilt) {
    Star star{1, {.latency = 20ms}};
    star.host_end.set_uplink({.bits_per_second = rate});
    const auto keep_the_queue = [&](int frames) {
        for (int i = 0; i < frames; ++i) {
            star.send(0, Channel::input, 1);
            star.run(10ms);
        }
    };
    star.send(0, Channel::input, 40); // 400 ms, where the timeout would be 60 ms without a queue
    keep_the_queue(500);
    star.take_wire_bytes();
    star.send(0, Channel::control, 1);
    keep_the_queue(100);
    EXPECT_EQ(star.clients[0].numbers(Channel::control), first_numbers(1));
    EXPECT_EQ(star.take_wire_bytes() / 1000, 101U) << "the message must be sent once";
}

TEST(Uplink, TheLengthOfAFrameDoesNotChangeWhatConnectionsGetOfTheQueue) {
    const auto outcome = [](Time frame) {
        Star star{3, {.latency = 20ms}};
        star.host_end.set_uplink({.bits_per_second = rate, .queue_bytes = 20'000});
        for (std::size_t client = 0; client < 3; ++client) {
            star.send(client, Channel::transfer, 200);
        }
        star.run(400ms, frame);
        star.run(1ms);
        return std::tuple{star.take_wire_bytes(), star.host_end.traffic().dropped_datagrams,
                          star.clients[0].events.size(), star.clients[2].events.size()};
    };
    EXPECT_EQ(outcome(1ms), outcome(400ms));
}

TEST(Uplink, ATransferSurvivesAShortQueueAndIsNoFasterThanTheLine) {
    Star star{1, {.latency = 20ms, .loss = 0.02}};
    star.host_end.set_uplink({.bits_per_second = rate, .queue_bytes = 10'000});
    star.send(0, Channel::transfer, 300);
    star.run(20s, 10ms);
    ASSERT_EQ(star.clients[0].numbers(Channel::transfer), first_numbers(300));
    EXPECT_GT(star.arrivals(0, Channel::transfer).back(), 300 * 10ms);
    EXPECT_GT(star.host_end.traffic().dropped_datagrams, 0U);
}

TEST(Uplink, WhatACrashedEndpointHadQueuedStillArrives) {
    Star star;
    star.host_end.set_uplink({.bits_per_second = rate});
    star.send(0, Channel::input, 2);
    star.run(1ms);
    star.host_end.kill();
    star.run(50ms);
    EXPECT_THAT(star.arrivals(0, Channel::input), ElementsAre(10ms, 20ms));
}

TEST(Uplink, AnImpairedTransportHasOneTooAndEmptiesItWhenDestroyed) {
    SimulatedNetwork network{1};
    SimulatedTransport host_end = network.listen();
    SimulatedTransport first_end = network.connect();
    SimulatedTransport second_end = network.connect();
    std::optional<ImpairedTransport> impaired{std::in_place, host_end, 1};
    Mailbox host{*impaired};
    Mailbox first{first_end};
    Mailbox second{second_end};
    const auto run = [&](Time duration) {
        for (const Time end = network.now() + duration; network.now() < end; network.advance(1ms)) {
            for (Mailbox* box : {&host, &first, &second}) {
                box->pump(network.now());
            }
        }
    };
    impaired->set_uplink({.bits_per_second = rate});
    run(5ms);
    for (const Received& connected : host.events) {
        impaired->send(connected.connection, Channel::input, numbered(0, large));
        impaired->send(connected.connection, Channel::input, numbered(1, large));
    }
    run(35ms);
    EXPECT_EQ(first.events.back().time, 5ms + 20ms);
    EXPECT_EQ(second.events.back().time, 5ms + 30ms);
    impaired.reset();
    second.pump(network.now());
    EXPECT_EQ(second.numbers(Channel::input), first_numbers(2));
}

TEST(UplinkDeathTest, AnMtuOfZeroIsMisuse) {
    EXPECT_DEATH(Star{}.host_end.set_uplink({.mtu = 0}), "Uplink::mtu is 0, but must be at least 68");
}

} // namespace uplink_test
