// What the ENet transport does beyond the common contract, on loopback.
#if defined(RETICK_WITH_ENET) && !defined(_WIN32)

#include "net/support/mailbox.hpp"
#include "support/udp_socket.hpp"

#include <retick/net/enet_transport.hpp>

#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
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
    explicit Pair(const EnetOptions& host_options = no_linger, const EnetOptions& client_options = no_linger)
        : host_end(*EnetTransport::listen("127.0.0.1", 0, host_options)),
          client_end(*EnetTransport::connect("127.0.0.1", host_end.port(), client_options)) {
        EXPECT_TRUE(until([&] { return host.connected() && client.connected(); }));
        // The encryption of the other two channels is set up after `connected`.
        for (int round = 0; round < 20; ++round) {
            host.pump({});
            client.pump({});
        }
    }

    bool until(const std::function<bool()>& done) { return eventually({&host, &client}, done); }

    EnetTransport host_end;
    std::optional<EnetTransport> client_end;
    Mailbox host{host_end};
    Mailbox client{*client_end};
};

TEST(Enet, ABusyPortIsAnErrorThatNamesIt) {
    const test::UdpSocket squatter;
    const auto result = EnetTransport::listen("127.0.0.1", squatter.port());
    ASSERT_FALSE(result);
    EXPECT_EQ(result.error().code, ErrorCode::io);
    EXPECT_EQ(result.error().message, "cannot listen on 127.0.0.1:" + std::to_string(squatter.port()) +
                                          ": the port is already in use");
}

TEST(Enet, AChildProcessDoesNotKeepThePortInUse) {
    std::optional<EnetTransport> host = *EnetTransport::listen("127.0.0.1", 0);
    const std::uint16_t port = host->port();
    std::string program = "sleep";
    std::string seconds = "60";
    const std::array<char*, 3> arguments{program.data(), seconds.data(), nullptr};
    const std::array<char*, 1> environment{};
    pid_t child = 0;
    ASSERT_EQ(posix_spawnp(&child, "sleep", nullptr, nullptr, arguments.data(), environment.data()), 0);
    host.reset();
    EXPECT_TRUE(eventually(
        {}, [&] { return static_cast<bool>(EnetTransport::listen("127.0.0.1", port)); }, 3s));
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
}

TEST(Enet, BadArgumentsAreErrorsThatNameThem) {
    for (const char* address : {"", "::1", "300.1.1.1", "1.2.3", "two words"}) {
        const auto result = EnetTransport::listen(address, 0);
        ASSERT_FALSE(result) << address;
        EXPECT_THAT(result.error().message,
                    HasSubstr("\"" + std::string{address} + "\" is not an IPv4 address"));
    }
    EXPECT_THAT(EnetTransport::listen("a\nb", 0).error().message, testing::Not(HasSubstr("\n")));
    EXPECT_THAT(EnetTransport::connect("127.0.0.1", 0).error().message, HasSubstr("port 0"));
    EXPECT_THAT(EnetTransport::listen("127.0.0.1", 0, {.max_connections = 0}).error().message,
                HasSubstr("max_connections"));
}

TEST(Enet, AHostThatAppearsLateIsFoundWithoutALongBackoff) {
    std::optional<test::UdpSocket> placeholder{std::in_place};
    const std::uint16_t port = placeholder->port();
    EnetTransport client_end = *EnetTransport::connect("127.0.0.1", port, no_linger);
    Mailbox client{client_end};
    // Left alone, ENet would try at 0, 0.5, 1.5 and 3.5 s.
    EXPECT_FALSE(eventually(
        {&client}, [&] { return client.connected(); }, 1600ms));
    placeholder.reset();
    EnetTransport host_end = *EnetTransport::listen("127.0.0.1", port, no_linger);
    Mailbox host{host_end};
    EXPECT_TRUE(eventually(
        {&client, &host}, [&] { return client.connected(); }, 1500ms));
}

TEST(Enet, StrayAndOversizedDatagramsAreHarmless) {
    Pair pair;
    test::UdpSocket stranger;
    for (int i = 0; i < 50; ++i) {
        ASSERT_EQ(stranger.send_rubbish(pair.host_end.port()), 10);
        ASSERT_EQ(stranger.send_rubbish(pair.client_end->port()), 10);
        pair.client.send(Channel::control, i);
        ASSERT_TRUE(pair.until([&] { return std::ssize(pair.host.events) == i + 2; }));
    }
    EXPECT_EQ(pair.host.numbers(Channel::control), first_numbers(50));
    EXPECT_EQ(pair.client.events.size(), 1U);
}

TEST(Enet, ASpikeInTheRoundTripCostsNoInputs) {
    Pair pair;
    for (int i = 0; i < 200; ++i) {
        pair.client.send(Channel::control, i);
        pair.client.send(Channel::input, i);
        pair.client.pump({});
        std::this_thread::sleep_for(i >= 100 && i < 106 ? 15ms * (i - 99) : 0ms);
        ASSERT_TRUE(pair.until([&] { return std::ssize(pair.host.numbers(Channel::control)) == i + 1; }));
    }
    EXPECT_EQ(pair.host.numbers(Channel::input), first_numbers(200));
}

TEST(Enet, TheDestructorDeliversTheLastMessages) {
    Pair pair{no_linger, {.linger = 10s}};
    for (int i = 0; i < 200; ++i) {
        pair.client.send(Channel::transfer, i, 1000);
    }
    std::thread leaving{[&] { pair.client_end.reset(); }};
    EXPECT_TRUE(eventually({&pair.host}, [&] { return pair.host.disconnected(); }));
    leaving.join();
    EXPECT_EQ(pair.host.numbers(Channel::transfer), first_numbers(200));
}

TEST(Enet, ClosingLastsUntilTheOtherEndHasAnswered) {
    Pair pair;
    pair.client_end->disconnect(pair.client.connection());
    pair.client.pump({});
    EXPECT_TRUE(pair.client_end->closing());
    EXPECT_TRUE(pair.until([&] { return !pair.client_end->closing() && pair.host.disconnected(); }));
}

TEST(Enet, ASilentPeerIsGivenUpAfterTheTimeout) {
    Pair pair{{.timeout = 300ms, .linger = 0s}};
    pair.host.send(Channel::control, 0);
    EXPECT_TRUE(eventually(
        {&pair.host}, [&] { return pair.host.disconnected(); }, 4s));
}

TEST(Enet, AClientAcceptsNoConnectionOfItsOwn) {
    Pair pair;
    pair.host_end.disconnect(pair.host.connection());
    ASSERT_TRUE(pair.until([&] { return pair.client.disconnected(); }));
    EnetTransport caller_end =
        *EnetTransport::connect("127.0.0.1", pair.client_end->port(), {.linger = 0s, .encrypt = false});
    Mailbox caller{caller_end};
    EXPECT_TRUE(eventually({&caller, &pair.client}, [&] { return caller.disconnected(); }));
    EXPECT_EQ(pair.client.events.size(), 2U);
}

} // namespace enet_transport_test

#endif
