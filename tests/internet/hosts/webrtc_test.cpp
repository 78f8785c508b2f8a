// The WebRTC transport in this process: the contract, the life of a match, and another implementation.
#include "net/support/test_game.hpp"
#include "net/support/transport_contract.hpp"
#include "test_network.hpp"

#include <retick/net/session.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/webrtc/webrtc_transport.hpp>

#include <list>

namespace webrtc_test {

using namespace transport_tests;
using internet_tests::RoomServer;

Time after_a_moment() {
    std::this_thread::sleep_for(1ms);
    return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
}

template <bool RelayOnly>
class WebRtc : public Medium {
public:
    WebRtc() {
        while (host.room_code().empty() && !host.transport_status().error) {
            (void)host.poll(after_a_moment());
        }
    }
    Transport& listen() override { return host; }
    Transport& connect() override {
        return clients.emplace_back(*WebRtcTransport::join(rooms.url, host.room_code(), options));
    }
    Time wait() override { return after_a_moment(); }

    RoomServer rooms;
    WebRtcOptions options{.relay_only = RelayOnly, .linger = 0s};
    WebRtcTransport host = *WebRtcTransport::host(rooms.url, options);
    std::list<WebRtcTransport> clients;
};

const MediumKind kinds[] = {
    {"Direct", []() -> std::unique_ptr<Medium> { return std::make_unique<WebRtc<false>>(); }},
    {"Relayed", []() -> std::unique_ptr<Medium> { return std::make_unique<WebRtc<true>>(); }}};
INSTANTIATE_TEST_SUITE_P(, Contract, testing::ValuesIn(kinds), testing::PrintToStringParamName());

class OverWebRtc : public testing::Test {
protected:
    Session& join(Transport& transport, const JoinOptions& options = {}) {
        return sessions.emplace_back(*Session::join(transport, game, options));
    }

    bool run_until(const std::function<bool()>& is_done) {
        for (const Time deadline = after_a_moment() + 30s; !is_done() && after_a_moment() < deadline;) {
            for (Session& session : sessions) {
                const Time before = after_a_moment();
                session.update(before);
                longest_update = std::max(
                    longest_update,
                    std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch()) -
                        before);
            }
        }
        return is_done();
    }
    bool all_reach(Tick tick, SessionState state) {
        const auto is_there = [&](const Session& each) {
            return each.state() == state && each.confirmed_world().tick() >= tick;
        };
        return run_until([&] { return std::ranges::all_of(sessions, is_there); });
    }

    WebRtc<false> medium;
    Game game = test_game::make_game({.rocks = 5000});
    std::list<Session> sessions;
    Time longest_update{};
};

TEST_F(OverWebRtc, AClientRejoinsAndPlaysARematch) {
    Session& host = sessions.emplace_back(
        *Session::host(medium.host, game, {.match = {.end_tick = Tick{240}}, .lobby = true}));
    const Session& first = join(medium.connect());
    ASSERT_TRUE(run_until([&] { return first.state() == SessionState::waiting; }) && host.start());
    ASSERT_TRUE(all_reach(Tick{20}, SessionState::running));
    const JoinOptions again{.token = first.rejoin_token()};
    sessions.pop_back();
    medium.clients.clear();
    const Session& client = join(medium.connect(), again);
    ASSERT_TRUE(all_reach(Tick{240}, SessionState::waiting));
    EXPECT_EQ(client.local_players(), PlayerSet::from_mask(0b10));
    EXPECT_EQ(hash(client.world()), hash(host.world()));

    ASSERT_TRUE(host.set_match(game, {.end_tick = Tick{30}}) &&
                run_until([&] { return client.settings().end_tick == Tick{30}; }) && host.start());
    ASSERT_TRUE(all_reach(Tick{30}, SessionState::waiting));
    EXPECT_EQ(hash(client.world()), hash(host.world()));
    std::printf("the longest update took %.1f ms\n", double(longest_update.count()) / 1000);
}

TEST_F(OverWebRtc, NewSessionsOnTheSameTransportsPlayAgain) {
    Transport& clients_end = medium.connect();
    for (int match = 0; match < 2; ++match) {
        sessions.clear();
        sessions.push_back(*Session::host(medium.host, game, {.match = {.end_tick = Tick{20}}}));
        const Session& client = join(clients_end);
        ASSERT_TRUE(all_reach(Tick{20}, SessionState::ended)) << client.ending()->message;
        EXPECT_EQ(hash(client.world()), hash(sessions.front().world()));
    }
}

/// The other end sends each message back, and closes after the last.
void expect_echoes(Transport& transport, demo_tests::Process& other) {
    Mailbox box{transport};
    const auto eventually = [&](const std::function<bool()>& is_done) {
        for (const Time deadline = after_a_moment() + 20s; !is_done() && after_a_moment() < deadline;) {
            box.pump(after_a_moment());
        }
        return is_done();
    };
    ASSERT_TRUE(eventually([&] { return box.connected(); })) << other.errors();
    int inputs = 0;
    ASSERT_TRUE(eventually([&] {
        box.send(Channel::input, inputs++, max_message_size + max_wrapper_overhead);
        return box.messages(Channel::input).size() >= 50;
    }));
    for (int i = 0; i < 500; ++i) {
        box.send(Channel::control, i);
        box.send(Channel::transfer, i, max_message_size);
    }
    ASSERT_TRUE(eventually([&] {
        return box.messages(Channel::transfer).size() + box.messages(Channel::control).size() == 1000;
    }));
    EXPECT_EQ(box.numbers(Channel::control), first_numbers(500));
    EXPECT_EQ(box.numbers(Channel::transfer), first_numbers(500));
    const Received input = box.messages(Channel::input).back();
    EXPECT_EQ(input.bytes, numbered(input.number(), max_message_size + max_wrapper_overhead));
    transport.disconnect(box.connection());
    EXPECT_TRUE(eventually([&] { return !other.running(); }));
    EXPECT_EQ(other.wait(), 0) << other.errors();
}

const std::string echo_peer = "ip netns exec home1 node " RETICK_SOURCE_DIR "/tests/internet/echo_peer.mjs ";

TEST(NodeDatachannel, JoinsARoom) {
    WebRtc<false> medium;
    demo_tests::Process other{echo_peer + medium.rooms.url + " " + medium.host.room_code()};
    expect_echoes(medium.host, other);
}

TEST(NodeDatachannel, HostsARoom) {
    const RoomServer rooms;
    demo_tests::Process other{echo_peer + rooms.url};
    WebRtcTransport client = *WebRtcTransport::join(rooms.url, other.await("room (\\S+)\n"));
    expect_echoes(client, other);
}

} // namespace webrtc_test
