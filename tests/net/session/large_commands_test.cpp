// Commands that take several ticks to send. `Rig::agrees` checks their bytes and their order.
#include "net/support/match_harness.hpp"

namespace large_commands_test {

using namespace rig;

TEST(LargeCommands, ApplyWholeAndInOrderAmongSmallOnes) {
    for (const int window : {0, 8}) {
        Rig rig{bad_network};
        rig.fill({.players = 3, .prediction_window = window, .end_tick = Tick{200}});
        ASSERT_TRUE(rig.run_to(rig[1], 5));
        for (const std::size_t size : {16'384U, 8U, 769U, 768U, 1534U, 1535U, 8U}) {
            rig.send_command(rig[1], *rig[1]->local_players().begin(), size);
            rig.send_host_command(rig[0], size);
        }
        ASSERT_TRUE(rig.finishes());
        EXPECT_EQ(rig.commands_confirmed(rig[1]), 7U);
        EXPECT_EQ(rig.commands_confirmed(rig[0]), 7U);
    }
}

TEST(LargeCommands, ReachALateJoinerWhoseWorldIsFromTheirMiddle) {
    Rig rig{good_network};
    rig.host({.match = {.players = 3, .end_tick = Tick{300}}, .start_with = 2});
    rig.join();
    const auto keep_sending = [&] {
        if (rig[0]->state() == SessionState::running && rig[0]->world().tick() < Tick{120}) {
            rig.send_command(rig[1], PlayerId{1}, 16'000);
            rig.send_host_command(rig[0], 15'000);
        }
    };
    rig[0].after_update = keep_sending;
    ASSERT_TRUE(rig.run_to(rig[0], 70));
    const Node& late = rig.join();
    ASSERT_TRUE(rig.finishes());
    EXPECT_LT(late.confirmed.begin()->first, Tick{120});
    EXPECT_EQ(rig.commands_confirmed(rig[1]), rig[1].commands_sent[PlayerId{1}]);
}

} // namespace large_commands_test
