// What the ENet transport does beyond the common contract, on loopback.
#if defined(RETICK_WITH_ENET) && !defined(_WIN32)

#include "mailbox.hpp"
#include "support/udp_socket.hpp"

#include <retick/net/enet_transport.hpp>

#include <gmock/gmock.h>

#include <functional>
#include <thread>

namespace enet_transport_test {

using namespace transport_tests;
using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr EnetOptions no_linger{.linger = 0s};

bool eventually(const std::vector<Mailbox*>& boxes, const std::function<bool()>& done, Time patience = 10s) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!done() && std::chrono::steady_clock::now() < deadline) {
        for (Mailbox* box : boxes) {
            box->pump({});
        }
        std::this_thread::sleep_for(200us);
    }
    return done();
}

struct Pair {
    explicit Pair(const EnetOptions& host_options = no_linger, const EnetOptions& joiner_options = no_linger)
        : host_end(*EnetTransport::listen("127.0.0.1", 0, host_options)),
          joiner_end(*EnetTransport::connect("127.0.0.1", host_end.port(), joiner_options)) {
        EXPECT_TRUE(until([&] { return host.connected() && joiner.connected(); }));
    }

    bool until(const std::function<bool()>& done) { return eventually({&host, &joiner}, done); }

    EnetTransport host_end;
    std::optional<EnetTransport> joiner_end;
    Mailbox host{host_end};
    Mailbox joiner{*joiner_end};
};

TEST(Enet, ABusyPortIsAnErrorThatNamesIt) {
    const test::UdpSocket squatter;
    const auto result = EnetTransport::listen("127.0.0.1", squatter.port());
    ASSERT_FALSE(result);
    EXPECT_EQ(result.error().code, ErrorCode::io);
    EXPECT_EQ(result.error().message, "cannot listen on 127.0.0.1:" + std::to_string(squatter.port()) +
                                          ": the port is already in use");
}

TEST(Enet, BadArgumentsAreErrorsThatNameThem) {
    for (const char* address : {"", "::1", "300.1.1.1", "1.2.3", "two words"}) {
        const auto result = EnetTransport::listen(address, 0);
        ASSERT_FALSE(result) << address;
        EXPECT_THAT(result.error().message,
                    HasSubstr("\"" + std::string{address} + "\" is not an IPv4 address"));
    }
    EXPECT_THAT(EnetTransport::connect("127.0.0.1", 0).error().message, HasSubstr("port 0"));
    EXPECT_THAT(EnetTransport::listen("127.0.0.1", 0, {.max_connections = 0}).error().message,
                HasSubstr("max_connections"));
}

TEST(Enet, AHostThatAppearsLateIsFoundWithoutALongBackoff) {
    std::optional<test::UdpSocket> placeholder{std::in_place};
    const std::uint16_t port = placeholder->port();
    EnetTransport joiner_end = *EnetTransport::connect("127.0.0.1", port, no_linger);
    Mailbox joiner{joiner_end};
    // Left alone, ENet would try at 0, 0.5, 1.5 and 3.5 s.
    EXPECT_FALSE(eventually(
        {&joiner}, [&] { return joiner.connected(); }, 1600ms));
    placeholder.reset();
    EnetTransport host_end = *EnetTransport::listen("127.0.0.1", port, no_linger);
    Mailbox host{host_end};
    EXPECT_TRUE(eventually(
        {&joiner, &host}, [&] { return joiner.connected(); }, 1500ms));
}

TEST(Enet, StrayAndOversizedDatagramsAreHarmless) {
    Pair pair;
    test::UdpSocket stranger;
    for (int i = 0; i < 50; ++i) {
        ASSERT_EQ(stranger.send_rubbish(pair.host_end.port()), 10);
        ASSERT_EQ(stranger.send_rubbish(pair.joiner_end->port()), 10);
        pair.joiner.send(Channel::control, i);
        ASSERT_TRUE(pair.until([&] { return std::ssize(pair.host.events) == i + 2; }));
    }
    EXPECT_EQ(pair.host.numbers(Channel::control), first_numbers(50));
    EXPECT_EQ(pair.joiner.events.size(), 1U);
}

TEST(Enet, ASpikeInTheRoundTripCostsNoInputs) {
    Pair pair;
    for (int i = 0; i < 200; ++i) {
        pair.joiner.send(Channel::control, i);
        pair.joiner.send(Channel::input, i);
        pair.joiner.pump({});
        std::this_thread::sleep_for(i >= 100 && i < 106 ? 15ms * (i - 99) : 0ms);
        ASSERT_TRUE(pair.until([&] { return std::ssize(pair.host.numbers(Channel::control)) == i + 1; }));
    }
    EXPECT_EQ(pair.host.numbers(Channel::input), first_numbers(200));
}

TEST(Enet, TheDestructorDeliversTheLastMessages) {
    Pair pair{no_linger, {.linger = 10s}};
    for (int i = 0; i < 200; ++i) {
        pair.joiner.send(Channel::transfer, i, 1000);
    }
    std::thread leaving{[&] { pair.joiner_end.reset(); }};
    EXPECT_TRUE(eventually({&pair.host}, [&] { return pair.host.disconnected(); }));
    leaving.join();
    EXPECT_EQ(pair.host.numbers(Channel::transfer), first_numbers(200));
}

TEST(Enet, ClosingLastsUntilTheOtherEndHasAnswered) {
    Pair pair;
    pair.joiner_end->disconnect(pair.joiner.connection());
    pair.joiner.pump({});
    EXPECT_TRUE(pair.joiner_end->closing());
    EXPECT_TRUE(pair.until([&] { return !pair.joiner_end->closing() && pair.host.disconnected(); }));
}

TEST(Enet, ASilentPeerIsGivenUpAfterTheTimeout) {
    Pair pair{{.timeout = 300ms, .linger = 0s}};
    pair.host.send(Channel::control, 0);
    EXPECT_TRUE(eventually(
        {&pair.host}, [&] { return pair.host.disconnected(); }, 4s));
}

TEST(Enet, AJoinerAcceptsNoConnectionOfItsOwn) {
    Pair pair;
    pair.host_end.disconnect(pair.host.connection());
    ASSERT_TRUE(pair.until([&] { return pair.joiner.disconnected(); }));
    EnetTransport caller_end = *EnetTransport::connect("127.0.0.1", pair.joiner_end->port(), no_linger);
    Mailbox caller{caller_end};
    EXPECT_TRUE(eventually({&caller, &pair.joiner}, [&] { return caller.disconnected(); }));
    EXPECT_EQ(pair.joiner.events.size(), 2U);
}

} // namespace enet_transport_test

#endif
