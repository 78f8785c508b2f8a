// ENet on bad paths, with bad clocks and with bad peers, on virtual time.
#ifdef RETICK_VIRTUAL_UDP

#include "forged_datagram.hpp"
#include "net/support/mailbox.hpp"
#include "stress/soak/heap.hpp"

#include <retick/net/enet_transport.hpp>

#include <gtest/gtest.h>

#include <random>

namespace enet_faults_test {

using namespace transport_tests;
using namespace std::chrono_literals;

constexpr std::size_t largest_message = max_message_size + max_wrapper_overhead;
constexpr std::uint16_t stranger_port = 9; // Exists only in the virtual network.

bool always(const Datagram& /*datagram*/) {
    return true;
}

struct Endpoint {
    explicit Endpoint(Result<EnetTransport> opened) : end(*std::move(opened)) {}

    EnetTransport end;
    Mailbox box{end};
};

class EnetFaults : public testing::Test {
protected:
    EnetFaults() {
        udp.on_send = [this](const Datagram& datagram) {
            last_from[datagram.from] = datagram;
            return passes(datagram);
        };
    }

    // The endpoints still send as they close, when a test's own variables are gone.
    void TearDown() override { passes = always; }

    Endpoint& add_client() {
        return clients.emplace_back(
            EnetTransport::connect("127.0.0.1", host.end.port(), {.linger = 0s, .encrypt = false}));
    }

    Endpoint& connected_client() {
        Endpoint& client = add_client();
        run(1s);
        EXPECT_TRUE(client.box.connected());
        return client;
    }

    void frame() {
        udp.advance(10ms);
        for (Endpoint& client : clients) {
            client.box.pump(udp.now);
        }
        host.box.pump(udp.now);
    }

    void run(Time duration) {
        for (const Time end = udp.now + duration; udp.now < end;) {
            frame();
        }
    }

    ForgedDatagram forge(const Endpoint& sender) { return ForgedDatagram{last_from.at(sender.end.port())}; }

    /// How much the heap grows when a connected peer sends `count` commands that `write` makes.
    std::size_t memory_cost(unsigned count, const std::function<void(ForgedDatagram&, unsigned)>& write) {
        const Endpoint& rogue = connected_client();
        const std::size_t before = soak::heap_in_use();
        for (unsigned i = 0; i < count;) {
            ForgedDatagram forged = forge(rogue);
            for (int each = 0; each < 3; ++each) {
                write(forged, i++);
            }
            udp.inject(forged.datagram());
            host.box.pump(udp.now);
            udp.queues.clear();
        }
        return std::max(soak::heap_in_use(), before) - before;
    }

    VirtualUdp udp;
    std::function<bool(const Datagram&)> passes = always;
    std::map<std::uint16_t, Datagram> last_from;
    Endpoint host{EnetTransport::listen("127.0.0.1", 0, {.linger = 0s, .encrypt = false})};
    std::deque<Endpoint> clients;
};

TEST_F(EnetFaults, NoDatagramExceeds1280BytesWithItsHeadersWhateverIsPackedOrResent) {
    Endpoint& client = connected_client();
    std::mt19937 random{1};
    std::size_t largest = 0;
    passes = [&](const Datagram& datagram) {
        largest = std::max(largest, datagram.bytes.size());
        return random() % 10 != 0;
    };
    int count = 0;
    for (std::size_t size = 4; size <= largest_message; size += 8, count += 2) {
        for (const Mailbox* box : {&host.box, &client.box}) {
            box->send(Channel::transfer, count, largest_message);
            box->send(Channel::transfer, count + 1, size);
            box->send(Channel::input, count, size);
        }
        frame();
    }
    run(5s);
    EXPECT_EQ(host.box.numbers(Channel::transfer), first_numbers(count));
    EXPECT_EQ(client.box.numbers(Channel::transfer), first_numbers(count));
    EXPECT_LE(largest + 8 + 40, 1280U); // UDP's header, and IPv6's where a carrier translates.
}

TEST_F(EnetFaults, FragmentsCostNoMemory) {
    EXPECT_LT(memory_cost(300, [](ForgedDatagram& to, unsigned i) { to.fragment(true, 1, 2 + i); }), 20'000U);
    EXPECT_LT(memory_cost(300, [](ForgedDatagram& to, unsigned i) { to.fragment(false, 1, 2 + i); }),
              20'000U);
}

TEST_F(EnetFaults, MessagesThatWaitForAMissingOneCostBoundedMemory) {
    const auto on_every_channel = [](unsigned size) {
        return [size](ForgedDatagram& to, unsigned i) { to.reliable(i % 3, 2 + i / 3, size); };
    };
    EXPECT_LT(memory_cost(9000, on_every_channel(0)), 100'000U);
    EXPECT_LT(memory_cost(3000, on_every_channel(largest_message)), 400'000U);
    EXPECT_LT(memory_cost(9000, [](ForgedDatagram& to, unsigned i) { to.unreliable(1, 5, 1 + i); }), 20'000U);
}

TEST_F(EnetFaults, ASenderThatRunsFarAheadOfALostMessageStillDeliversEverything) {
    const Endpoint& client = connected_client();
    std::mt19937 random{2};
    passes = [&](const Datagram&) { return random() % 5 != 0; };
    for (int i = 0; i < 2000; ++i) {
        client.box.send(Channel::control, i);
    }
    run(10s);
    EXPECT_EQ(host.box.numbers(Channel::control), first_numbers(2000));
}

TEST_F(EnetFaults, AForbiddenCommandIsDroppedAndItsNeighboursAreKept) {
    const Endpoint& client = connected_client();
    udp.inject(forge(client)
                   .reliable(1, 500, 9)
                   .unsequenced(1, 1, 9)
                   .reliable(0, 1, 9)
                   .reliable(1, 1, 4)
                   .datagram());
    frame();
    ASSERT_EQ(host.box.count(TransportEvent::Kind::message), 1U);
    EXPECT_EQ(host.box.messages(Channel::control).at(0).bytes.size(), 4U);
}

TEST_F(EnetFaults, AClientJoinsAtOnceWhenAHostThatWasNotReadingStarts) {
    for (const Time wait : {6s, 12s, 35s, 70s}) {
        Endpoint& client = add_client();
        for (const Time end = udp.now + wait; udp.now < end; udp.advance(50ms)) {
            client.box.pump(udp.now);
        }
        run(50ms);
        EXPECT_TRUE(client.box.connected()) << wait.count();
        EXPECT_EQ(host.box.count(TransportEvent::Kind::connected), clients.size());
    }
}

TEST_F(EnetFaults, AReplyToAnotherAttemptDoesNotEndTheCurrentOne) {
    Endpoint& client = add_client();
    udp.inject(ForgedDatagram::connect(client.end.port(), host.end.port(), 12345));
    host.box.pump(udp.now);
    run(30ms);
    EXPECT_TRUE(client.box.connected());
}

TEST_F(EnetFaults, AStepOfTheWallClockNeitherDropsAPeerNorDelaysAResend) {
    const Endpoint& client = connected_client();
    int sent = 0;
    for (const Time step : {65s, -65s, 20s, -3600s, 200'000s}) {
        passes = [](const Datagram&) { return false; };
        client.box.send(Channel::control, sent);
        host.box.send(Channel::control, sent++);
        frame();
        udp.wall_clock_error += step;
        passes = always;
        run(500ms);
        ASSERT_EQ(host.box.numbers(Channel::control), first_numbers(sent)) << step.count();
        ASSERT_EQ(client.box.numbers(Channel::control), first_numbers(sent)) << step.count();
    }
    EXPECT_FALSE(host.box.disconnected() || client.box.disconnected());
}

// On Windows, ENet treats "port unreachable" as it treats an empty datagram here.
TEST_F(EnetFaults, AReceiveOfZeroBytesDoesNotEndTheFramesReading) {
    const Endpoint& client = connected_client();
    for (int i = 0; i < 100; ++i) {
        udp.inject({stranger_port, host.end.port(), {}});
    }
    client.box.send(Channel::input, 0);
    frame();
    EXPECT_EQ(host.box.numbers(Channel::input), first_numbers(1));
}

TEST_F(EnetFaults, DefaultOptionsHoldAllThatASessionAdmitsOrKeepsWaiting) {
    constexpr std::size_t admitted_and_pending = 80 + 112;
    while (clients.size() <= admitted_and_pending) {
        add_client();
    }
    run(50ms);
    EXPECT_EQ(host.box.count(TransportEvent::Kind::connected), clients.size());
}

TEST_F(EnetFaults, AFloodOfHalfOpenConnectionsKeepsNobodyOut) {
    const Endpoint& player = connected_client();
    unsigned id = 0;
    for (int i = 0; i < 30; ++i) {
        for (int each = 0; each < 50; ++each) {
            udp.inject(ForgedDatagram::connect(stranger_port, host.end.port(), ++id));
        }
        if (i >= 10 && i < 20) {
            add_client();
        }
        player.box.send(Channel::control, i);
        frame();
    }
    EXPECT_EQ(host.box.count(TransportEvent::Kind::connected), 11U);
    EXPECT_EQ(host.box.numbers(Channel::control), first_numbers(30));
}

TEST_F(EnetFaults, SilentConnectionsThatWereClosedKeepNobodyOut) {
    while (clients.size() < static_cast<std::size_t>(EnetOptions{}.max_connections)) {
        add_client();
    }
    run(50ms);
    passes = [this](const Datagram& datagram) {
        return datagram.from == clients.back().end.port() || datagram.to == clients.back().end.port();
    };
    for (const Received& event : host.box.events) {
        host.end.disconnect(event.connection);
    }
    const Endpoint& late = add_client();
    run(50ms);
    EXPECT_TRUE(late.box.connected());
}

} // namespace enet_faults_test

#endif
