// Pausing a match, and going on.
#include "net/support/match_harness.hpp"

#include <gmock/gmock.h>

namespace pause_test {

using namespace rig;
using Kind = Notice::Kind;
using testing::HasSubstr;

testing::AssertionResult all_stand_on_one_tick(const Rig& rig) {
    const std::optional<Tick> tick = rig.nodes[0]->paused_on();
    for (const Node& node : rig.nodes) {
        if (node.is_there() && (node->paused_on() != tick || node->world().tick() != tick ||
                                hash(node->confirmed_world()) != hash(rig.nodes[0]->world()))) {
            return testing::AssertionFailure() << "peer " << static_cast<int>(node->local_peer())
                                               << " is on tick " << node->world().tick().value;
        }
    }
    return testing::AssertionSuccess();
}

TEST(Pause, StopsEveryoneOnOneTickForAsLongAsItLasts) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        Rig rig{bad_network, {}, seed};
        Node& host = rig.fill({.players = 3,
                               .prediction_window = seed % 2 == 0 ? 0 : 12,
                               .input_delay = seed % 4 < 2 ? 0 : 8,
                               .end_tick = Tick{150},
                               .replace_late_inputs = seed > 4});
        rig.join({.local_players = 0});
        ASSERT_TRUE(rig.run_to(rig[3], 50));
        ASSERT_TRUE(host->set_paused(true));
        rig.run_for(3s);
        const SessionStats before = host->stats();
        rig.run_for(seed == 1 ? 200s : 12s);
        EXPECT_TRUE(all_stand_on_one_tick(rig));
        EXPECT_EQ(host->stats().stalled_frames, before.stalled_frames);
        EXPECT_EQ(host->stats().replaced_inputs, before.replaced_inputs);
        ASSERT_TRUE(host->set_paused(false));
        ASSERT_TRUE(rig.finishes());
        for (const Node& node : rig.nodes) {
            EXPECT_EQ(node.notices_of(Kind::paused).at(0).tick, host.notices_of(Kind::unpaused).at(0).tick);
            EXPECT_EQ(node.notices_of(Kind::unpaused).size(), 1U);
        }
    }
}

TEST(Pause, ComesSoonAndEndsForAllPlayersAtOnce) {
    Rig rig{good_network};
    Node& host = rig.fill({.players = 3, .prediction_window = 12});
    rig[2].tap.wire.set_conditions({.latency = 90ms});
    ASSERT_TRUE(rig.run_to(host, 300));
    const Tick asked_on = host->world().tick();
    ASSERT_TRUE(host->set_paused(true));
    rig.run_for(2s);
    const Tick tick = host->paused_on().value();
    EXPECT_LE(tick - asked_on, 8);

    const std::uint64_t stalled = host->stats().stalled_frames;
    std::vector<Time> moved_at;
    for (Node& node : rig.nodes) {
        node.after_update = [&, has_moved = false]() mutable {
            if (node->world().tick() > tick && !std::exchange(has_moved, true)) {
                moved_at.push_back(rig.network.now());
            }
        };
    }
    ASSERT_TRUE(host->set_paused(false));
    rig.run_for(3s);
    ASSERT_EQ(moved_at.size(), 3U);
    EXPECT_LE(moved_at.back() - moved_at.front(), 40ms);
    EXPECT_EQ(host->stats().stalled_frames, stalled);
}

TEST(Pause, LetsPeersJoinAndLeaveAndKeepsTheirCommands) {
    Rig rig{bad_network};
    Node& host = rig.host({.match = {.players = 4, .end_tick = Tick{300}}, .start_with = 3});
    Node& stays = rig.join();
    Node& leaves = rig.join();
    ASSERT_TRUE(rig.run_to(host, 50));
    ASSERT_TRUE(host->set_paused(true));
    rig.run_for(1s);
    for (int i = 0; i < 3; ++i) {
        rig.send_command(stays, *stays->local_players().begin(), 700);
        rig.send_command(leaves, *leaves->local_players().begin(), 700);
    }
    leaves->leave();
    Node& late = rig.join();
    rig.run_for(4s);
    EXPECT_EQ(leaves.reason(), EndReason::left);
    EXPECT_EQ(late->state(), SessionState::running);
    EXPECT_TRUE(all_stand_on_one_tick(rig));
    ASSERT_TRUE(host->set_paused(false));
    ASSERT_TRUE(rig.finishes({&leaves}));
    EXPECT_EQ(rig.commands_confirmed(stays), 3U);
    EXPECT_EQ(rig.commands_confirmed(leaves), 3U);
    EXPECT_EQ(host.confirmed.rbegin()->second.inputs.players().size(), 3);
}

TEST(Pause, MayBeToggledOnEveryFrameButOnlyByTheHostOfARunningMatch) {
    Rig rig{bad_network};
    Node& host = rig.fill({.players = 3, .end_tick = Tick{200}});
    EXPECT_THAT(host->set_paused(true).error().message, HasSubstr("running"));
    ASSERT_TRUE(rig.run_to(host, 20));
    EXPECT_THAT(rig[1]->set_paused(true).error().message, HasSubstr("only the host"));
    for (int i = 1; i <= 100; ++i) {
        ASSERT_TRUE(host->set_paused(i % 2 == 1));
        rig.run_for(17ms);
    }
    EXPECT_TRUE(rig.finishes());
}

} // namespace pause_test
