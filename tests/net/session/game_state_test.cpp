// Lists, the hierarchy, stable ids, keys and corrections in whole sessions.
#include "net/support/match_harness.hpp"
#include "snapshot/files/helpers.hpp"
#include "support/layouts.hpp"
#include "support/list_types.hpp"

#include <retick/core/random.hpp>
#include <retick/core/stable_id.hpp>
#include <retick/net/sync_test.hpp>

namespace game_state_test {

using namespace rig;
using support::Route;
using support::Stop;
using test_game::Input;
using test_game::Pawn;
using test_game::Shot;
using testing::HasSubstr;

/// Names one of the sender's own pawns in both ways. A session would refuse an Entity, so that is sent as its
/// numbers.
struct Select {
    StableId id;
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
};
RETICK_STRUCT(Select, id, index, generation);

struct Counts {
    std::array<std::uint32_t, 3> ships{};
    std::uint32_t found = 0;
    std::uint32_t wrong_by_id = 0;
    std::uint32_t wrong_by_handle = 0;
};
RETICK_COMPONENT(Counts, ships, found, wrong_by_id, wrong_by_handle);

struct Spawner {
    explicit Spawner(PoolLayout pools) {
        register_stable_ids(builder.components<Hierarchy>().singletons<Counts>());
        schema = builder.build({.max_entities = 500, .pools = pools});
    }

    SchemaBuilder builder;
    Filter<Pawn, Route> pawns = builder.filter<Pawn, Route>();
    std::optional<Schema> schema;
    std::optional<Tick> corrupt_on;

    static void step(World& world, const StepContext<Input, Spawner>& context) {
        auto& counts = world.singleton<Counts>();
        for (const PlayerId player : context.players()) {
            counts.ships.at(player.index) += context.input(player).move;
            if (context.input(player).fire) {
                assign_stable_id(world, world.create(Pawn{player}, Route{}));
            }
            const auto is_anothers = [&](Entity entity) {
                return world.alive(entity) && world.get<Pawn>(entity).player != player;
            };
            for (const Command command : context.commands(player)) {
                const Select select = command.as<Select>().value_or(Select{});
                counts.found += find_entity(world, select.id) ? 1U : 0U;
                counts.wrong_by_id += is_anothers(find_entity(world, select.id)) ? 1U : 0U;
                counts.wrong_by_handle += is_anothers({select.index, select.generation}) ? 1U : 0U;
            }
        }
        Entity previous;
        each_parent_first(world, context.assets().pawns, [&](Entity entity, Pawn& pawn, Route& route) {
            const bool is_corrupt = context.tick() == context.assets().corrupt_on;
            world.edit(route.stops).push_back({is_corrupt ? std::uint8_t{9} : std::uint8_t{1}, previous});
            if (++pawn.x == 30) {
                destroy_subtree(world, entity);
            } else if (pawn.x == 20 && world.alive(previous)) {
                (void)set_parent(world, entity, previous);
            }
            previous = entity;
        });
        if (context.tick().value % 30 == 29) {
            context.emit(Shot{{}, counts.ships[0] + counts.ships[1]}, {.key = 1});
        }
    }

    [[nodiscard]] Game game() const {
        return {World{*schema}, {step, *this}, [](PlayerId player, Tick tick) {
                    return test_game::input_of({.change_every = 2}, player, tick);
                }};
    }

    /// The player's youngest pawn.
    [[nodiscard]] std::optional<Select> select(const World& world, PlayerId player) const {
        std::optional<Select> newest;
        world.each(pawns, [&](Entity entity, const Pawn& pawn, const Route&) {
            newest = pawn.player == player && pawn.x == 1
                         ? Select{world.get<StableId>(entity), entity.index, entity.generation}
                         : newest;
        });
        return newest;
    }
};

class GameState : public testing::TestWithParam<PoolLayout> {
protected:
    Spawner spawner{GetParam()};
    Rig rig{bad_network};
};
INSTANTIATE_TEST_SUITE_P(Both, GameState, support::both_layouts, support::layout_name);

TEST_P(GameState, IsTheSameOnALateJoinerAndInAReplayAndAnIdNeverFindsAnothersEntity) {
    rig.host({.match = {.players = 3, .end_tick = Tick{400}}, .start_with = 2}, spawner.game());
    Node& client = rig.join({}, spawner.game());
    client.after_update = [&] {
        if (const auto select = spawner.select(client->world(), PlayerId{1}); select && !client.is_over()) {
            (void)client->send_command(PlayerId{1}, *select);
        }
    };
    ASSERT_TRUE(rig.run_to(client, 100));
    Node& late = rig.join({}, spawner.game());
    ASSERT_TRUE(rig.run_out());

    const files::Folder folder;
    Game offline = spawner.game();
    ReplayWriter writer = *ReplayWriter::create(folder / "replay", offline.step, {.key_frame_interval = 150});
    writer.start(offline.world);
    for (const auto& [tick, record] : rig[0].confirmed) {
        offline.step.step(offline.world, record.inputs);
        writer.record(record.inputs, offline.world);
    }
    ASSERT_TRUE(writer.finish());
    auto replay = ReplayPlayer::open(folder / "replay", *spawner.schema, offline.step);
    ASSERT_TRUE(files::succeeds(replay->seek(Tick{400})));
    for (const World* world : {&client->world(), &late->world(), &replay->world()}) {
        EXPECT_EQ(hash(*world), hash(offline.world));
    }

    const auto& counts = offline.world.singleton<Counts>();
    std::cout << "found " << counts.found << ", wrong by handle " << counts.wrong_by_handle << '\n';
    EXPECT_GT(counts.found, 100U);
    EXPECT_GT(counts.wrong_by_handle, 10U);
    EXPECT_EQ(counts.wrong_by_id, 0U);
}

TEST_P(GameState, ADesyncReportNamesTheElement) {
    rig.host({}, spawner.game());
    spawner.corrupt_on = Tick{40};
    rig.join({}, spawner.game());
    ASSERT_TRUE(rig.run_until([&] { return rig[1].is_over(); }));
    EXPECT_THAT(
        rig[1]->desync()->text,
        testing::ContainsRegex("tick 41: entity [0-9]+, Route.stops.[0-9]+..kind: 1 on the host, 9 on"));
}

TEST_P(GameState, PassesTheSyncTestWithCommands) {
    SyncTest test{spawner.game(), {.rollback_depth = 3}};
    std::uint32_t given = 0;
    EXPECT_TRUE(files::succeeds(test.run(50, [&](const World& world, TickInputs& inputs) {
        if (const auto select = spawner.select(world, PlayerId{1})) {
            given += inputs.add_command(PlayerId{1}, *select) ? 1U : 0U;
        }
    })));
    EXPECT_GT(given, 5U);
    EXPECT_EQ(test.world().singleton<Counts>().found, given);
}

TEST_P(GameState, TenExplosionsAtAPredictedPlaceAreRaisedTenTimesAndCorrectionsAddUpToEveryJump) {
    rig.host({.match = {.input_delay = 0, .end_tick = Tick{300}}}, spawner.game());
    Node& client = rig.join({.local = {.track_corrections = true}}, spawner.game());
    std::map<std::uint64_t, std::uint32_t> sounds;
    int corrected = 0;
    std::uint64_t corrections = 0;
    std::optional<World> drawn;
    client.after_update = [&] {
        for (const EventStage stage : {EventStage::raised, EventStage::corrected}) {
            for (const GameEvent& event : client->events(stage)) {
                sounds[event.id] = event.as<Shot>()->x;
                corrected += stage == EventStage::corrected ? 1 : 0;
            }
        }
        for (const GameEvent& event : client->events(EventStage::confirmed)) {
            EXPECT_EQ(sounds.at(event.id), event.as<Shot>()->x);
        }
        for (const Correction& correction : client->corrections()) {
            EXPECT_EQ(hash(correction.before), hash(*drawn));
            EXPECT_EQ(correction.after.tick(), drawn->tick());
            drawn = correction.after;
            ++corrections;
        }
        if (drawn && client->world().tick() - drawn->tick() <= 1) {
            EXPECT_EQ(
                hash(client->world().tick() == drawn->tick() ? client->world() : client->previous_world()),
                hash(*drawn));
        }
        drawn = client->world();
    };
    ASSERT_TRUE(rig.run_out());
    EXPECT_EQ(sounds.size(), 10U);
    EXPECT_GT(corrected, 5);
    EXPECT_EQ(corrections, client->stats().rollbacks);
}

} // namespace game_state_test
