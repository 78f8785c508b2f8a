// The memory that a peer's saved worlds take while confirming lags.
#include "net/support/match_harness.hpp"
#include "support/test_allocator.hpp"

namespace saved_worlds_test {

using namespace rig;

/// Also counts how often it is asked.
struct CountingAllocator : support::TestAllocator {
    void* allocate(std::size_t size, std::size_t alignment) override {
        ++calls;
        return TestAllocator::allocate(size, alignment);
    }

    int calls = 0;
};

Game game_on(Allocator& allocator, const Rules& rules) {
    Game game = test_game::make_game(rules);
    World world{game.world.schema(), {.allocator = &allocator}};
    world.create(test_game::Health{90});
    for (int rock = 0; rock < rules.rocks; ++rock) {
        world.create(test_game::Rock{});
    }
    game.world = std::move(world);
    return game;
}

TEST(SavedWorlds, StayNearTheWindowInAnOutageAndAreGivenBack) {
    for (std::size_t cut = 0; cut < 3; ++cut) {
        std::array<CountingAllocator, 3> allocators;
        Rig rig{{.latency = 40ms}, {.rocks = 20'000, .moving_rocks = 100}};
        rig.keeps_records = false;
        rig.host({.match = {.players = 3, .prediction_window = 8, .replace_late_inputs = true},
                  .migrate_host = true},
                 game_on(allocators[0], rig.rules));
        rig.join({}, game_on(allocators[1], rig.rules));
        rig.join({}, game_on(allocators[2], rig.rules));
        const auto bytes = [&] {
            return allocators[0].bytes() + allocators[1].bytes() + allocators[2].bytes();
        };
        const auto calls = [&] { return allocators[0].calls + allocators[1].calls + allocators[2].calls; };
        rig.run_for(5s);
        const std::size_t before = bytes();

        std::size_t most = before;
        rig[0].after_update = [&] { most = std::max(most, bytes()); };
        rig[cut].tap.wire.set_conditions(outage, outage);
        rig.run_for(800ms);
        rig[cut].tap.wire.set_conditions({.latency = 40ms}, {.latency = 40ms});
        rig.run_for(15s);
        RecordProperty("kilobytes_" + std::to_string(cut), std::to_string(before / 1000) + ", " +
                                                               std::to_string(most / 1000) + ", " +
                                                               std::to_string(bytes() / 1000));
        EXPECT_LT(most, 2 * before) << cut;
        EXPECT_LT(bytes(), before * 13 / 10) << cut;

        const int calls_when_steady = calls();
        rig.run_for(30s);
        EXPECT_EQ(calls(), calls_when_steady) << cut;
        for (const Node& node : rig.nodes) {
            EXPECT_EQ(node->state(), SessionState::running) << node.message();
        }
    }
}

} // namespace saved_worlds_test
