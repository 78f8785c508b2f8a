// A game whose types are each larger than the stack of the thread that runs it.
#include <retick/core/inline_string.hpp>
#include <retick/core/parallel.hpp>
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/net/sync_test.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/replay.hpp>
#include <retick/snapshot/save.hpp>

#include <gtest/gtest.h>
#include <pthread.h>
#include <unistd.h>

namespace small_stack_test {

using namespace retick;

constexpr std::size_t large = 1 << 20;
constexpr std::size_t stack_size = large / 4;

/// The guard is so wide that no frame can step over it.
void on_a_small_stack(void (*test)()) {
    pthread_attr_t attributes;
    ASSERT_EQ(pthread_attr_init(&attributes), 0);
    ASSERT_EQ(pthread_attr_setstacksize(&attributes, stack_size), 0);
    ASSERT_EQ(pthread_attr_setguardsize(&attributes, 32 * large), 0);
    const auto run = [](void* function) -> void* {
        (*static_cast<void (**)()>(function))();
        return nullptr;
    };
    pthread_t thread;
    ASSERT_EQ(pthread_create(&thread, &attributes, run, static_cast<void*>(&test)), 0);
    ASSERT_EQ(pthread_join(thread, nullptr), 0);
    pthread_attr_destroy(&attributes);
}

/// It has padding, so that it is packed field by field.
struct Grid {
    std::uint8_t scale = 3;
    std::array<std::int32_t, large / 4> cells{};
};
RETICK_STRUCT(Grid, scale, cells);

struct Terrain {
    Grid grid;
};
RETICK_COMPONENT(Terrain, grid);

struct Input {
    std::int16_t amount = 0; // so that no input which the sync test makes up overflows the total
};
RETICK_STRUCT(Input, amount);

constexpr Tick last_tick{6};
constexpr std::int32_t expected_total = 2 * 3 * 3 * 3 * 6; // two players, three scales, six ticks

std::int32_t total(const World& world) {
    return world.singleton<Terrain>().grid.cells.back();
}

/// Stands for a lambda with large captures.
struct LargeStep {
    Grid captured;

    void operator()(World& world, const StepContext<Input, Grid, Grid>& context) const {
        for (const PlayerId player : context.players()) {
            context.scratch().cells.back() =
                context.input(player).amount * context.assets().scale * captured.scale;
            world.singleton<Terrain>().grid.cells.back() += context.scratch().cells.back();
        }
        context.emit(context.scratch());
    }
};

struct LargeInput {
    Grid captured;

    Input operator()(PlayerId /*player*/, Tick /*tick*/) const { return {captured.scale}; }
};

struct LargePredictor {
    Grid captured;

    Input operator()(PlayerId /*player*/, const Input& /*last*/, int /*age*/) const {
        return {static_cast<std::int16_t>(captured.scale + 1)};
    }
};

Game large_game() {
    return {.world = World{SchemaBuilder{}.singletons<Terrain>().build({.max_entities = 1})},
            .step = {*std::make_unique<LargeStep>(), *std::make_unique<Grid>()},
            .input = *std::make_unique<LargeInput>(),
            .predictor = *std::make_unique<LargePredictor>()};
}

TEST(SmallStack, ComponentsAreAddedMovedAndRemoved) {
    on_a_small_stack([] {
        SchemaBuilder builder;
        const auto group = builder.group<Terrain, Input>();
        World world{builder.build({.max_entities = 6})};
        const Entity first = world.create();
        world.add<Terrain>(first);
        world.get<Terrain>(first).grid.cells.back() = 7;
        // Joining the group moves the value that is being copied.
        world.create(world.get<Terrain>(first), Input{});
        world.set(world.create(Input{}), world.get<Terrain>(first));
        std::array<Entity, 2> more;
        world.create_many(more, world.get<Terrain>(first), Input{});
        world.destroy(more[0]);
        int sum = 0;
        world.each(group, [&](const Terrain& terrain, const Input&) {
            sum += terrain.grid.scale * terrain.grid.cells.back();
        });
        EXPECT_EQ(sum, 3 * 3 * 7);
    });
}

TEST(SmallStack, AParallelLoopDefersLargeComponents) {
    on_a_small_stack([] {
        SchemaBuilder builder;
        const auto terrains = builder.filter<const Terrain>();
        World world{builder.build({.max_entities = 4})};
        const std::array entities{world.create(), world.create(), world.create()};
        world.add<Terrain>(entities[0]);
        world.get<Terrain>(entities[0]).grid.cells.back() = 7;
        parallel_each(world, terrains, [&](const Terrain& terrain, DeferredChanges& changes) {
            changes.create(terrain);
            changes.set(entities[1], terrain);
            changes.add<Terrain>(entities[2]);
        });
        int sum = 0;
        world.each(terrains,
                   [&](const Terrain& terrain) { sum += terrain.grid.scale + terrain.grid.cells.back(); });
        EXPECT_EQ(sum, 4 * 3 + 3 * 7);
    });
}

TEST(SmallStack, TheSyncTestRuns) {
    on_a_small_stack([] {
        SyncTest test{large_game(), {.rollback_depth = 2}};
        ASSERT_TRUE(test.run(last_tick.value));
        EXPECT_EQ(total(test.world()), expected_total);
    });
}

TEST(SmallStack, SessionsPlayAndRollBack) {
    on_a_small_stack([] {
        SimulatedNetwork network{1, {.latency = Time{40'000}}};
        auto listener = network.listen();
        auto connection = network.connect();
        auto host =
            Session::host(listener, large_game(), {.match = {.input_delay = 0, .end_tick = last_tick}});
        auto client = Session::join(connection, large_game());
        while (network.now() < Time{10'000'000} &&
               (host->ending() == nullptr || client->ending() == nullptr)) {
            network.advance(Time{16'667});
            host->update(network.now());
            client->update(network.now());
        }
        EXPECT_GT(host->stats().rollbacks, 0U);
        EXPECT_EQ(total(host->confirmed_world()), expected_total);
        EXPECT_EQ(total(client->confirmed_world()), expected_total);
    });
}

TEST(SmallStack, AReplayIsRecordedAndPlayed) {
    on_a_small_stack([] {
        const std::filesystem::path path = testing::TempDir() + "small_stack_" + std::to_string(getpid());
        Game game = large_game();
        {
            auto writer = ReplayWriter::create(path, game.step);
            writer->start(game.world);
            for (TickInputs inputs = game.step.first_inputs(2); game.world.tick() < last_tick;
                 inputs.next_tick()) {
                inputs.set_input(PlayerId{1}, Input{6});
                game.step.step(game.world, inputs);
                writer->record(inputs, game.world);
            }
        }
        auto player = ReplayPlayer::open(path, game.world.schema(), game.step);
        std::filesystem::remove(path);
        ASSERT_TRUE(player->seek(last_tick - 1));
        EventList events;
        ASSERT_TRUE(player->step(&events));
        EXPECT_EQ(total(player->world()), expected_total);
        const std::unique_ptr<std::optional<Grid>> event{new auto(events[0].as<Grid>())};
        EXPECT_EQ(event->value().cells.back(), 6 * 3 * 3);
    });
}

TEST(SmallStack, AWorldIsSavedLoadedAndCompared) {
    on_a_small_stack([] {
        World world = large_game().world;
        const World start = world;
        world.singleton<Terrain>().grid.cells.back() = 7;
        World loaded = start;
        ASSERT_TRUE(world_from_bytes(*world_to_bytes(world), loaded));
        EXPECT_EQ(total(loaded), 7);
        EXPECT_EQ(diff(start, loaded).differences.size(), 1U);
    });
}

struct Heights {
    Grid grid;
};
RETICK_COMPONENT(Heights, grid);

TEST(SmallStack, AMigrationConvertsAndExtracts) {
    on_a_small_stack([] {
        World old = large_game().world;
        old.singleton<Terrain>().grid.cells.back() = 7;
        const std::vector<std::byte> file = *world_to_bytes(old);

        Migration migration;
        migration
            .convert("Terrain.grid",
                     [factor = std::make_unique<int>(2)](const Grid& grid) {
                         Grid doubled = grid;
                         doubled.cells.back() *= *factor;
                         return doubled;
                     })
            .only_for({""});
        migration.extract("Terrain", [](World& world, const Terrain& terrain) {
            world.singleton<Heights>().grid = terrain.grid;
            return true;
        });
        World world{SchemaBuilder{}.singletons<Heights>().build({.max_entities = 1})};
        ASSERT_TRUE(world_from_bytes(file, world, {.migration = migration}));
        const std::vector<std::byte> bytes = to_bytes(world.singleton<Heights>().grid);
        const std::unique_ptr<std::optional<Grid>> grid{new auto(from_bytes<Grid>(bytes))};
        EXPECT_EQ(grid->value().cells.back(), 14);
    });
}

TEST(SmallStack, InlineContainersAreEditedInPlace) {
    on_a_small_stack([] {
        const auto text = std::make_unique<InlineString<large>>("north gate");
        text->assign(text->view().substr(2));
        EXPECT_EQ(*text, "rth gate");

        const auto grids = std::make_unique<InlineVector<Grid, 3>>();
        grids->resize(2, *std::make_unique<Grid>());
        grids->back().scale = 9;
        grids->insert(grids->begin(), grids->back());
        EXPECT_EQ((std::array{(*grids)[0].scale, (*grids)[1].scale, (*grids)[2].scale}),
                  (std::array<std::uint8_t, 3>{9, 3, 9}));
    });
}

} // namespace small_stack_test
