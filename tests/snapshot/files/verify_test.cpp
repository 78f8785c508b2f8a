// What `verify_replay` refuses, and what a hand-made writer does by itself.
#include "helpers.hpp"

namespace verify_test {

using namespace retick;
using namespace files;

struct Points {
    std::int32_t total = 0;
};
RETICK_COMPONENT(Points, total);

/// It finishes at 6,000 points, which two players reach in 50 ticks at 60 a second.
void score(World& world, const StepContext<None>& context) {
    world.singleton<Points>().total += context.players().size() * context.tick_rate();
    if (world.singleton<Points>().total >= 6000) {
        context.finish();
    }
}

class HandMade : public testing::Test {
protected:
    void play(int ticks, int tick_rate = 60) {
        for (; ticks > 0; --ticks, inputs.next_tick()) {
            simulation.step(world, inputs, {.tick_rate = tick_rate});
            writer.record(inputs, world);
        }
    }
    void begin_match(const World& first) {
        inputs = simulation.first_inputs(2, first.players());
        writer.start(world = first);
    }
    Result<World> verify(const VerifyOptions& options = {}) {
        EXPECT_TRUE(succeeds(writer.finish()));
        return verify_replay(path, start, simulation, options);
    }
    [[nodiscard]] std::int64_t ticks_in(const char* name) const {
        auto player = ReplayPlayer::open(folder / name, start.schema(), simulation);
        EXPECT_TRUE(succeeds(play_to_end(player)));
        return player->last_tick() - player->first_tick();
    }

    Folder folder;
    std::filesystem::path path = folder / "match.replay";
    Simulation simulation{score};
    const World start{SchemaBuilder{}.singletons<Points>().build()};
    World world = start;
    TickInputs inputs;
    ReplayWriter writer = *ReplayWriter::create(path, simulation, {.key_frame_interval = 20});
};
using Verify = HandMade;
using HandMadeDeathTest = HandMade;

TEST_F(Verify, GivesTheLastWorldOfAMatchThatFinished) {
    begin_match(start);
    play(25);
    writer.start(world); // the same world is no jump
    play(25);
    EXPECT_EQ(verify()->singleton<Points>().total, 6000);
    EXPECT_TRUE(fails(verify({.players = 1}), ErrorCode::mismatch, "2 slots"));
    EXPECT_TRUE(fails(verify({.tick_rate = 30}), ErrorCode::mismatch, "60 ticks a second"));
    EXPECT_TRUE(fails(verify({.end_tick = Tick{40}}), ErrorCode::mismatch, "goes on to tick 50"));
}

TEST_F(Verify, NeedsTheEndTickOfAMatchThatNoStepFinished) {
    begin_match(start);
    play(30);
    EXPECT_EQ(verify({.end_tick = Tick{30}})->singleton<Points>().total, 3600);
    EXPECT_TRUE(fails(verify(), ErrorCode::mismatch, "stops on tick 30"));
    EXPECT_TRUE(fails(verify({.end_tick = Tick{31}}), ErrorCode::mismatch, "stops on tick 30"));
}

TEST_F(Verify, RefusesStepsAfterTheFinish) {
    begin_match(start);
    play(51);
    EXPECT_TRUE(fails(verify(), ErrorCode::mismatch, "finished on tick 50"));
}

TEST_F(Verify, RefusesAnotherStartingWorld) {
    world.singleton<Points>().total = 5880;
    begin_match(World{world});
    play(1);
    EXPECT_TRUE(fails(verify(), ErrorCode::mismatch, "Points.total: 5880 in the replay, 0 expected"));
}

TEST_F(Verify, RefusesAScoreThatWasPutInEvenAfterTheLastStep) {
    begin_match(start);
    play(50);
    world.singleton<Points>().total = 99'000;
    writer.start(world);
    EXPECT_TRUE(fails(verify(), ErrorCode::mismatch, "jumps on tick 50"));
}

TEST_F(Verify, RefusesAGap) {
    begin_match(start);
    play(10);
    world.set_tick({20});
    writer.start(world);
    play(40);
    EXPECT_TRUE(fails(verify(), ErrorCode::mismatch, "jumps on tick 20"));
}

TEST_F(Verify, RefusesAPlayerWhoJoinsTwice) {
    begin_match(start);
    play(10);
    inputs.set_status(PlayerId{1}, PlayerStatus::joined);
    play(40);
    EXPECT_TRUE(fails(verify(), ErrorCode::mismatch, "on tick 10, the joins and leaves"));
}

TEST_F(HandMade, ARematchGetsAFileOfItsOwnAtItsOwnRate) {
    begin_match(start);
    play(20, 30);
    const std::vector<std::byte> save = *world_to_bytes(world);
    play(20, 30);
    begin_match(start);
    play(30);
    World loaded = start;
    ASSERT_TRUE(succeeds(world_from_bytes(save, loaded)));
    begin_match(loaded);
    play(3, 120);
    EXPECT_EQ(writer.path(), folder / "match.3.replay");
    ASSERT_TRUE(succeeds(writer.finish()));
    EXPECT_EQ(ticks_in("match.replay"), 40);
    EXPECT_EQ(ticks_in("match.2.replay"), 30);
    EXPECT_EQ(ticks_in("match.3.replay"), 3);
}

TEST_F(HandMade, ARateThatChangesEndsTheRecordingWithAnError) {
    begin_match(start);
    play(5);
    play(5, 30);
    EXPECT_TRUE(fails(writer.finish(), ErrorCode::invalid_argument, "30 ticks a second"));
    EXPECT_EQ(ticks_in("match.replay"), 5);
}

TEST_F(HandMadeDeathTest, MisuseLosesNoTick) {
    begin_match(start);
    play(37);
    EXPECT_DEATH(world.destroy(Entity{5, 1}), "destroy");
    EXPECT_EQ(ticks_in("match.replay"), 37);
}

} // namespace verify_test
