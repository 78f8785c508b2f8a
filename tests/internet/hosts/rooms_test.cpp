// The transport and its room: codes, lost connections to the server, and what it takes from the process.
#include "test_network.hpp"

#include <retick/webrtc/webrtc_transport.hpp>

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <list>
#include <map>
#include <thread>

namespace rooms_test {

using namespace internet_tests;
using namespace retick;
using namespace std::chrono_literals;
using testing::HasSubstr;

class Room : public testing::Test {
protected:
    WebRtcTransport& host() {
        WebRtcTransport& end = ends.emplace_back(*WebRtcTransport::host(server->url, options));
        EXPECT_TRUE(poll_until([&] { return !end.room_code().empty(); }));
        return end;
    }

    bool joins(const std::string& code) {
        Result<WebRtcTransport> made = WebRtcTransport::join(server->url, code, options);
        if (!made) {
            return false;
        }
        const WebRtcTransport& end = ends.emplace_back(*std::move(made));
        const bool is_in =
            poll_until([&] { return connections[&end] != 0 || end.transport_status().error; }) &&
            connections[&end] != 0;
        connections.erase(&end);
        return is_in;
    }

    bool poll_until(const std::function<bool()>& is_done, Time limit = 20s) {
        for (const Time deadline = now() + limit; !is_done() && now() < deadline;) {
            std::this_thread::sleep_for(1ms);
            for (WebRtcTransport& end : ends) {
                while (const auto event = end.poll(now() + skipped)) {
                    connections[&end] += event->kind == TransportEvent::Kind::connected ? 1 : 0;
                }
            }
        }
        return is_done();
    }

    void poll_for(Time duration) {
        poll_until([] { return false; }, duration);
    }

    static Time now() {
        return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
    }

    static std::ptrdiff_t open_descriptors() {
        return std::distance(std::filesystem::directory_iterator{"/proc/self/fd"}, {});
    }

    std::optional<RoomServer> server{std::in_place};
    WebRtcOptions options{.linger = 0s};
    std::list<WebRtcTransport> ends;
    std::map<const WebRtcTransport*, int> connections;
    Time skipped{};
};

TEST_F(Room, IsJoinedByItsLinkByASentenceAndByFullWidthCharacters) {
    const std::string code = host().room_code();
    std::string wide;
    for (const char letter : code) {
        wide += {'\xef', '\xbc', static_cast<char>(letter + 0x60)};
    }
    for (const std::string& typed :
         {"https://mathew.example/arcade/#" + code, "Room " + code, "join my room at " + code + ", quick!",
          "game://join?room=" + code, wide}) {
        EXPECT_TRUE(joins(typed)) << typed;
    }
    EXPECT_THAT(WebRtcTransport::join(server->url, "K7F-XR4 or AAA-AAA").error().message,
                HasSubstr("it could be AAA-AAA or K7F-XR4"));
}

TEST_F(Room, OutlivesARestartOfItsServer) {
    const WebRtcTransport& end = host();
    const std::string code = end.room_code();
    ASSERT_TRUE(joins(code));
    const std::string port = server->port;
    server.reset();
    ASSERT_TRUE(poll_until([&] { return end.room_code().empty(); }));
    EXPECT_THAT(end.transport_status().error.value().message, HasSubstr("was lost"));
    server.emplace(with_relay, "", port);
    ASSERT_TRUE(poll_until([&] { return end.room_code() == code; }));
    EXPECT_FALSE(end.transport_status().error);
    EXPECT_TRUE(joins(code));
}

/// Does `action` to the packets of the present connection to the server, and to no later one.
void filter_connection(const std::string& server_port, const std::string& action) {
    Process sockets{"ss -Htn state established dport = :" + server_port};
    ASSERT_EQ(sockets.wait(), 0);
    const std::string port = find_all(sockets.output(), ":([0-9]+) ").at(0);
    ASSERT_EQ(
        Process{"nft \"add table inet cut; add chain inet cut out { type filter hook output priority 0; }; "
                "add rule inet cut out tcp sport . tcp dport { " +
                port + " . " + server_port + " } tcp flags & rst == 0 " + action + "\""}
            .wait(),
        0);
}

TEST_F(Room, OutlivesAConnectionThatIsResetOrFallsSilent) {
    for (const char* const action : {"reject with tcp reset", "drop"}) {
        ends.clear();
        const WebRtcTransport& end = host();
        const std::string code = end.room_code();
        filter_connection(server->port, action);
        for (int step = 0; step < 2; ++step) { // to the probe, and past its timeout
            skipped += 16s;
            poll_for(500ms);
        }
        EXPECT_EQ(end.room_code(), code) << action;
        EXPECT_TRUE(joins(code)) << action;
    }
}

TEST_F(Room, GivesBackEveryDescriptorThoughTheRelayNoLongerAnswers) {
    options.relay_only = true;
    ASSERT_TRUE(joins(host().room_code())); // GLib keeps a few for the whole process.
    ends.clear();
    const std::ptrdiff_t before = open_descriptors();
    for (const char* const rule : {"accept", "drop"}) {
        ASSERT_TRUE(joins(host().room_code()));
        ASSERT_EQ(Process{std::string{
                              "nft \"add table inet mute; add chain inet mute out { type filter hook output "
                              "priority 0; }; add rule inet mute out udp sport 3478 "} +
                          rule + "\""}
                      .wait(),
                  0);
        ends.clear();
        ASSERT_EQ(Process{"nft delete table inet mute"}.wait(), 0);
        EXPECT_EQ(open_descriptors(), before) << rule;
    }
}

TEST_F(Room, WithTooFewDescriptorsIsAnErrorAndNoCrash) {
    options.connect_timeout = 1s;
    const std::string code = host().room_code();
    rlimit usual{};
    getrlimit(RLIMIT_NOFILE, &usual);
    const rlimit tight{200, usual.rlim_max};
    setrlimit(RLIMIT_NOFILE, &tight);
    std::vector<int> taken;
    for (int file = 0; (file = open("/dev/null", O_RDONLY)) >= 0;) {
        taken.push_back(file);
    }
    std::string refusal;
    for (bool has_joined = false; !has_joined && !taken.empty(); taken.pop_back()) {
        if (const auto end = WebRtcTransport::host(server->url); !end) {
            refusal = end.error().message;
        } else {
            has_joined = joins(code);
            ends.erase(std::next(ends.begin()), ends.end());
        }
        close(taken.back());
    }
    EXPECT_FALSE(taken.empty());
    std::ranges::for_each(taken, close);
    setrlimit(RLIMIT_NOFILE, &usual);
    EXPECT_THAT(refusal, HasSubstr("Too many open files"));
}

TEST_F(Room, RelayOnlySignalsNameNoAddressButTheRelays) {
    Process other{"ip netns exec home1 node " RETICK_SOURCE_DIR "/tests/internet/echo_peer.mjs " +
                  server->url};
    options.relay_only = true;
    ASSERT_TRUE(joins(other.await("room (\\S+)\n")));
    const std::vector<std::string> candidates = find_all(other.output(), " candidate ([^\n]+)\n");
    ASSERT_FALSE(candidates.empty());
    EXPECT_THAT(candidates, testing::Each(testing::EndsWith(" typ relay raddr 0.0.0.0 rport 0")));
    EXPECT_THAT(find_all(other.output(), "IN IP. (\\S+)"),
                testing::Each(testing::AnyOf("0.0.0.0", "127.0.0.1")));
}

} // namespace rooms_test
