#include "helpers.hpp"

#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>

namespace replay_test {

using namespace retick;
using namespace sample;
using namespace files;

class Replay : public testing::Test {
protected:
    /// Counts its steps in `steps`, and changes a field on the step from `broken_at`.
    [[nodiscard]] Simulation watched() {
        return [this, inner = std::make_shared<Simulation>(game.simulation())](
                   World& world, const StepContext<Input>& context) {
            ++steps;
            const Tick tick = context.tick();
            inner->step(world, inputs_at(tick));
            world.singleton<Numbers>().i64 += tick == broken_at ? 1 : 0;
        };
    }

    Result<ReplayPlayer> open() const { return ReplayPlayer::open(path, game.schema, game.simulation()); }

    sample::Game game;
    Folder folder;
    std::filesystem::path path = folder / "match";
    int steps = 0;
    Tick broken_at;
};

TEST_F(Replay, PlaysTheRecordedInputsWorldsAndEvents) {
    const GameInfo info{"1.2", {std::byte{7}}};
    ASSERT_TRUE(
        succeeds(record_match(path, 100, {.game = info, .key_frame_interval = 30, .flush_interval = 7})));
    EXPECT_EQ(*read_game_info(path), info);

    const sample::Game roomy{5000};
    auto player = ReplayPlayer::open(path, roomy.schema, roomy.simulation());
    ASSERT_TRUE(succeeds(player));
    EXPECT_EQ(player->first_tick(), Tick{40});
    EXPECT_EQ(player->last_tick(), Tick{140});
    EXPECT_FALSE(player->is_cut_short());

    World offline = game.world();
    EventList expected;
    EventList events;
    while (!player->at_end()) {
        const TickInputs inputs = inputs_at(offline.tick());
        game.simulation().step(offline, inputs, {.events = &expected});
        ASSERT_TRUE(succeeds(player->step(&events)));
        ASSERT_EQ(player->inputs(), inputs);
        ASSERT_EQ(hash(player->world()), hash(offline));
    }
    EXPECT_GT(events.size(), 10U);
    EXPECT_EQ(events.size(), expected.size());
    EXPECT_TRUE(fails(player->step(), ErrorCode::not_found, "ends at tick 140"));
}

TEST_F(Replay, SeeksBothWaysInFewerStepsThanTheKeyFrameInterval) {
    ASSERT_TRUE(succeeds(record_match(path, 200, {.key_frame_interval = 25, .flush_interval = 10})));
    auto player = ReplayPlayer::open(path, game.schema, watched());
    std::mt19937 random{3};
    for (int round = 0; round < 300; ++round) {
        const std::int64_t ticks = round < 2 ? 200 - 200 * round : static_cast<int>(random() % 201);
        steps = 0;
        ASSERT_TRUE(succeeds(player->seek(Tick{40} + ticks)));
        ASSERT_LT(steps, 25);
        ASSERT_EQ(hash(player->world()), hash(played(game, ticks)));
    }
    ASSERT_TRUE(succeeds(player->seek({60})));
    steps = 0;
    ASSERT_TRUE(succeeds(player->seek({62})));
    EXPECT_EQ(steps, 2);
    EXPECT_TRUE(fails(player->seek({39}), ErrorCode::not_found, "runs from tick 40 to tick 240"));
    EXPECT_TRUE(fails(player->seek({241}), ErrorCode::not_found, "tick 241 is not in the recording"));
    EXPECT_EQ(player->world().tick(), Tick{62});
}

TEST_F(Replay, NamesTheFirstTickThatAChangedGameGetsWrong) {
    ASSERT_TRUE(succeeds(record_match(path, 50, {.key_frame_interval = 30})));
    broken_at = {55};
    auto player = ReplayPlayer::open(path, game.schema, watched());
    EXPECT_TRUE(fails(play_to_end(player), ErrorCode::mismatch, "match: tick 56 differs from the recording"));
    EXPECT_EQ(player->world().tick(), Tick{56});
    EXPECT_TRUE(fails(player->seek({56}), ErrorCode::mismatch, "tick 56"));

    while (player->world().tick() < Tick{69}) {
        ASSERT_FALSE(player->step());
    }
    EXPECT_TRUE(
        fails(player->step(), ErrorCode::mismatch, "tick 70 differs from the recording: Numbers.i64"));
    ASSERT_TRUE(succeeds(player->seek({70})));
    EXPECT_TRUE(succeeds(play_to_end(player)));
}

TEST_F(Replay, RefusesAnotherInputTypeOrSchema) {
    ASSERT_TRUE(succeeds(record_match(path, 1)));
    const auto other_step = [](World&, const StepContext<Speed>&) {};
    EXPECT_TRUE(fails(ReplayPlayer::open(path, game.schema, other_step), ErrorCode::mismatch,
                      "Input{push:i8,spawn:bool}"));

    SchemaBuilder builder;
    builder.components<Place, Speed, Asleep>().singletons<Numbers, Random>();
    EXPECT_TRUE(fails(ReplayPlayer::open(path, builder.build(), game.simulation()), ErrorCode::mismatch,
                      "differs from the recorded one in Hero, group<Place, Speed>(without<Asleep>)"));
    EXPECT_TRUE(fails(ReplayPlayer::open(path, game.builder.singletons<Item>().build(), game.simulation()),
                      ErrorCode::mismatch, "differs from the recorded one in Item"));
}

namespace changed {
struct Speed {
    double x = 0;
};
RETICK_COMPONENT(Speed, x);
} // namespace changed

TEST_F(Replay, RefusesAChangeToAComponentThatNoEntityHasAtFirst) {
    auto writer = ReplayWriter::create(path, game.simulation());
    writer->start(World{SchemaBuilder{}.components<Speed, Asleep>().build()});
    ASSERT_TRUE(succeeds(writer->finish()));
    const auto open_with = [&](const SchemaBuilder& builder) {
        return ReplayPlayer::open(path, builder.build(), game.simulation());
    };
    EXPECT_TRUE(fails(open_with(SchemaBuilder{}.components<changed::Speed, Asleep>()), ErrorCode::mismatch,
                      "the recorded one in Speed"));
    EXPECT_TRUE(fails(open_with(SchemaBuilder{}.components<Speed>()), ErrorCode::mismatch, "one in Asleep"));
    EXPECT_TRUE(succeeds(open_with(SchemaBuilder{}.components<Speed, Asleep, Place>())));
}

TEST_F(Replay, IsNotASaveNorASaveAReplay) {
    World world = game.world();
    ASSERT_TRUE(succeeds(record_match(path, 1)));
    EXPECT_TRUE(fails(load_world(path, world), ErrorCode::foreign, "a replay, not a save"));
    ASSERT_TRUE(succeeds(save_world(path, world)));
    EXPECT_TRUE(fails(open(), ErrorCode::foreign, "a save, not a replay"));
}

TEST_F(Replay, CanBePlayedWhileItIsBeingRecorded) {
    auto writer = ReplayWriter::create(path, game.simulation(), {.flush_interval = 10});
    World world = game.world();
    writer->start(world);
    record_steps(*writer, game, world, 39);
    auto player = open();
    ASSERT_TRUE(succeeds(play_to_end(player)));
    EXPECT_TRUE(player->is_cut_short());
    EXPECT_EQ(player->last_tick(), Tick{70});
}

TEST_F(Replay, CutAnywherePlaysUpToItsLastWholeRecord) {
    ASSERT_TRUE(succeeds(record_match(path, 20, {.key_frame_interval = 10, .flush_interval = 5})));
    const Bytes bytes = read_file(path);
    std::vector<std::int64_t> ends;
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        auto player = ReplayPlayer::from_bytes(std::span{bytes}.first(size), game.schema, game.simulation());
        if (!player) {
            ASSERT_TRUE(ends.empty() && fails(player, ErrorCode::truncated, "cut short")) << size;
            continue;
        }
        ASSERT_TRUE(succeeds(play_to_end(player))) << size;
        ASSERT_TRUE(player->is_cut_short());
        ends.push_back(player->world().tick().value);
    }
    ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
    EXPECT_THAT(ends, testing::ElementsAre(40, 45, 50, 55, 60));
}

TEST_F(Replay, EndingInZerosIsCutShort) {
    ASSERT_TRUE(succeeds(record_match(path, 20)));
    Bytes bytes = read_file(path);
    bytes.resize(bytes.size() - 32);
    bytes.resize(bytes.size() + 500);
    auto player = ReplayPlayer::from_bytes(bytes, game.schema, game.simulation());
    ASSERT_TRUE(succeeds(play_to_end(player)));
    EXPECT_TRUE(player->is_cut_short());
    EXPECT_EQ(player->last_tick(), Tick{60});
}

TEST_F(Replay, ZeroedFromAnywherePlaysAsIfCutThere) {
    ASSERT_TRUE(succeeds(record_match(path, 20, {.key_frame_interval = 10, .flush_interval = 5})));
    const Bytes whole = read_file(path);
    for (const std::size_t more_zeros : {0U, 5000U}) {
        Bytes zeroed = whole;
        zeroed.resize(whole.size() + more_zeros);
        for (std::size_t size = whole.size() - 1; size >= 16; --size) {
            if (std::exchange(zeroed[size], std::byte{0}) == std::byte{0}) {
                continue;
            }
            const auto cut =
                ReplayPlayer::from_bytes(std::span{whole}.first(size), game.schema, game.simulation());
            auto player = ReplayPlayer::from_bytes(zeroed, game.schema, game.simulation());
            if (!cut) {
                ASSERT_TRUE(fails(player, ErrorCode::truncated, "cut short")) << size;
                continue;
            }
            ASSERT_TRUE(succeeds(player)) << size;
            ASSERT_TRUE(player->is_cut_short());
            ASSERT_EQ(player->last_tick(), cut->last_tick());
            ASSERT_TRUE(succeeds(player->seek(player->last_tick()))) << size;
        }
    }
}

TEST_F(Replay, ZerosInsideAFinishedFileAreDamage) {
    ASSERT_TRUE(succeeds(record_match(path, 20, {.flush_interval = 5})));
    const Bytes whole = read_file(path);
    for (std::ptrdiff_t at = 16; at < std::ssize(whole) - 32; at += 7) {
        Bytes bytes = whole;
        std::fill(bytes.begin() + at, bytes.end() - 32, std::byte{0});
        auto player = ReplayPlayer::from_bytes(bytes, game.schema, game.simulation());
        ASSERT_TRUE(bytes == whole || fails(play_to_end(player), ErrorCode::corrupt, "damaged")) << at;
    }
}

TEST_F(Replay, DamagedAnywhereIsAnErrorAndNeverPassesAsCutShort) {
    ASSERT_TRUE(succeeds(record_match(path, 20, {.key_frame_interval = 10, .flush_interval = 5})));
    Bytes bytes = read_file(path);
    for (std::size_t i = 8; i < bytes.size(); ++i) {
        bytes[i] ^= std::byte{0x40};
        auto player = ReplayPlayer::from_bytes(bytes, game.schema, game.simulation());
        ASSERT_TRUE(fails(play_to_end(player), ErrorCode::corrupt, "damaged")) << i;
        bytes[i] ^= std::byte{0x40};
    }
}

TEST_F(Replay, FollowsAWorldThatWasReplacedInPlaceAheadOrBehind) {
    std::mt19937 random{4};
    for (int round = 0; round < 30; ++round) {
        auto writer =
            ReplayWriter::create(path, game.simulation(), {.key_frame_interval = 8, .flush_interval = 3});
        std::map<Tick, Hash> model;
        World world = game.world();
        for (int part = 0; part < 4; ++part) {
            world.set_tick(world.tick() + (random() % 3 == 0 ? 0 : static_cast<int>(random() % 20) - 12));
            // A world that no step has made, or one before the first, would begin another match.
            world.set_tick(model.empty() ? world.tick() : std::max(world.tick(), model.begin()->first + 1));
            change_at_random(game, world, random);
            writer->start(world);
            model.erase(model.lower_bound(world.tick()), model.end());
            model[world.tick()] = hash(world);
            for (auto left = random() % 15 + (part == 0 ? 1 : 0); left > 0; --left) {
                record_steps(*writer, game, world, 1);
                model[world.tick()] = hash(world);
            }
        }
        ASSERT_TRUE(succeeds(writer->finish()));

        auto player = open();
        std::map<Tick, Hash> seen{{player->world().tick(), hash(player->world())}};
        while (!player->at_end()) {
            ASSERT_TRUE(succeeds(player->step()));
            seen[player->world().tick()] = hash(player->world());
        }
        ASSERT_EQ(seen, model) << round;
        for (Tick tick{120}; tick > Tick{-20}; --tick) {
            ASSERT_EQ(static_cast<bool>(player->seek(tick)), model.contains(tick));
            ASSERT_EQ(hash(player->world()), model.at(model.contains(tick) ? tick : player->world().tick()));
        }
    }
}

TEST_F(Replay, RecordsASessionThroughAResync) {
    const auto add_input = [](World& world, const StepContext<Input>& context) {
        world.singleton<Numbers>().i64 += context.input({0}).push * 3 + context.input({1}).push;
    };
    const auto faulty = [=](World& world, const StepContext<Input>& context) {
        add_input(world, context);
        world.singleton<Numbers>().u32 += context.tick() == Tick{100} ? 1U : 0U;
    };
    const auto input = [](PlayerId, Tick tick) { return Input{static_cast<std::int8_t>(tick.value % 5)}; };
    auto writer = ReplayWriter::create(path, faulty);
    int starts = 0;
    const auto record = [&](const ConfirmedStep& step) {
        if (step.fresh) {
            ++starts;
            writer->start(step.before);
        }
        writer->record(step.inputs, step.after);
    };

    SimulatedNetwork network{1, {.latency = std::chrono::milliseconds{40}}};
    SimulatedTransport host_end = network.listen();
    SimulatedTransport joiner_end = network.connect();
    auto host = Session::host(host_end, {game.world(), add_input, input},
                              {.match = {.end_tick = Tick{300}, .resync = true}});
    auto joiner =
        Session::join(joiner_end, {game.world(), faulty, input}, {.local = {.on_confirmed = record}});
    for (int frame = 0; frame < 2000 && !joiner->ending(); ++frame) {
        network.advance(std::chrono::milliseconds{16});
        host->update(network.now());
        joiner->update(network.now());
    }
    ASSERT_TRUE(succeeds(writer->finish()));
    EXPECT_EQ(starts, 2);

    auto player = ReplayPlayer::open(path, game.schema, faulty);
    ASSERT_TRUE(succeeds(play_to_end(player)));
    EXPECT_EQ(player->last_tick(), Tick{300});
    EXPECT_EQ(hash(player->world()), hash(host->confirmed_world()));
}

TEST_F(Replay, KeepsTheTickRateAndAChangingNumberOfSlots) {
    Simulation simulation = game.simulation();
    {
        auto writer = ReplayWriter::create(path, simulation, {.tick_rate = 25});
        World world = game.world();
        writer->start(world);
        for (const int players : {1, 16, 0}) {
            simulation.step(world, simulation.first_inputs(players), {.tick_rate = 25});
            writer->record(simulation.first_inputs(players), world);
        }
    }
    auto player = open();
    EXPECT_TRUE(succeeds(play_to_end(player)));
    EXPECT_EQ(player->tick_rate(), 25);
    EXPECT_EQ(player->last_tick(), Tick{43});
    EXPECT_FALSE(player->is_cut_short());
}

TEST_F(Replay, RefusesBadOptionsAndStepsOutOfOrder) {
    EXPECT_TRUE(fails(record_match(path, 1, {.flush_interval = 0}), ErrorCode::invalid_argument,
                      "flush_interval is 0, and must be from 1 to 4096"));
    auto writer = ReplayWriter::create(path, game.simulation());
    EXPECT_DEATH(writer->record(inputs_at({40}), game.world()), "needs start");
    writer->start(game.world());
    EXPECT_DEATH(writer->record(inputs_at({40}), game.world()), "a world at tick 40, expected 41");
}

} // namespace replay_test
