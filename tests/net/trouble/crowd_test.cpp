// Many connections at once: all whom the options admit get in, whatever else knocks.
#include "net/support/match_harness.hpp"

namespace crowd_test {

using namespace rig;

constexpr int players = 16;
constexpr int spectators = 64;
/// The connections that may wait at each step of the handshake.
constexpr std::size_t room = players + spectators + 128;

struct Crowd : testing::Test {
    Crowd() { rig.host({.match = {.players = players, .end_tick = Tick{20}}, .max_spectators = spectators}); }

    void join_all_at_once() {
        for (int client = 1; client < players + spectators; ++client) {
            rig.join({.local_players = client > spectators ? 1 : 0});
        }
    }

    [[nodiscard]] std::size_t refusals(EndReason reason) {
        return static_cast<std::size_t>(std::ranges::count(rig[0].notices_of(Notice::Kind::peer_refused),
                                                           std::optional{reason}, &Notice::reason));
    }

    void expect_all_to_play() {
        ASSERT_TRUE(rig.run_until([&] { return rig[0].is_over(); }, 5s));
        ASSERT_TRUE(rig.finishes());
        EXPECT_EQ(rig[0].notices_of(Notice::Kind::peer_joined).size(), std::size_t{players + spectators - 1});
    }

    Rig rig{{.latency = 50ms}};
};

TEST_F(Crowd, AllWhomTheOptionsAdmitMayConnectAtOnce) {
    join_all_at_once();
    expect_all_to_play();
    EXPECT_EQ(refusals(EndReason::over_limit), 0U);
}

TEST_F(Crowd, SilentConnectionsThatKeepComingKeepNobodyOut) {
    const auto flood = [&](Time duration) {
        for (const Time end = rig.network.now() + duration; rig.network.now() < end; rig.run_for(2ms)) {
            rig.add_silent();
        }
    };
    flood(400ms);
    join_all_at_once();
    flood(400ms);
    expect_all_to_play();
    EXPECT_GE(refusals(EndReason::over_limit), 400 - room);
}

TEST_F(Crowd, ConnectionsThatGoSilentAfterTheirFirstMessageKeepNobodyOut) {
    std::vector<Node*> idlers;
    for (std::size_t i = 0; i < room; ++i) {
        idlers.push_back(&rig.join({.local_players = 0}));
        idlers.back()->tap.edit = [count = 0](const Packet&) mutable { return count++ == 0; };
    }
    rig.run_for(500ms);
    for (Node* idler : idlers) {
        idler->session.reset();
        idler->crash();
    }
    join_all_at_once();
    expect_all_to_play();
}

TEST_F(Crowd, SilentConnectionsAreBoundedAndTimeOut) {
    for (std::size_t i = 0; i < room + 10; ++i) {
        rig.add_silent();
    }
    rig.run_for(6s);
    EXPECT_EQ(refusals(EndReason::over_limit), 10U);
    EXPECT_EQ(refusals(EndReason::timed_out), room);
}

} // namespace crowd_test
