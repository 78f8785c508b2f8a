// Every scene of retick-samples, with no window.
#include "samples/scene.hpp"
#include "samples/stage.hpp"

#include <retick/core/debug_draw.hpp>
#include <retick/core/frame_times.hpp>
#include <retick/net/sync_test.hpp>
#include <retick/snapshot/hash.hpp>

#include <gtest/gtest.h>

namespace scenes_test {

using namespace retick;
using namespace samples;
using namespace std::chrono_literals;

class Scenes : public testing::TestWithParam<std::size_t> {
protected:
    static Game game() { return *all_scenes()[GetParam()].make_game(bot_controls); }
};
INSTANTIATE_TEST_SUITE_P(Each, Scenes, testing::Range(std::size_t{0}, all_scenes().size()),
                         [](const auto& each) { return all_scenes()[each.param].name; });

TEST_P(Scenes, PassesTheSyncTest) {
    const Result<> result = SyncTest{game()}.run(200);
    EXPECT_TRUE(result) << result.error().message;
}

TEST_P(Scenes, PlaysAndDrawsAloneAndOnABadLinkAsItsReplayDoes) {
    for (const int peers : {1, 2}) {
        Stage stage{game(), peers, {.latency = 80ms, .loss = 0.05}};
        FrameTimes times;
        for (int frame = 0; frame < 400; ++frame) {
            stage.advance(tick_time, times);
            for (Session& peer : stage.peers()) {
                ASSERT_EQ(peer.ending(), nullptr) << peer.ending()->message;
                ASSERT_EQ(peer.debug_drawing().size() != 0, peer.world().tick() != Tick{});
            }
        }
        EXPECT_EQ(stage.peers().back().stats().rollbacks != 0, peers == 2);
        const World confirmed = stage.peers().back().confirmed_world();
        EXPECT_GT(confirmed.tick(), Tick{300});
        auto replay = stage.end_and_replay();
        ASSERT_TRUE(replay && replay->seek(confirmed.tick()));
        EXPECT_EQ(hash(replay->world()), hash(confirmed));
    }
}

} // namespace scenes_test
