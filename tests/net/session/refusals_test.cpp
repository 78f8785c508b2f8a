// What a session refuses by default, because it would go wrong later or give too much away.
#include "net/support/match_harness.hpp"
#include "support/components.hpp"
#include "support/list_types.hpp"

#include <retick/core/fixed.hpp>
#include <retick/core/inline_vector.hpp>

#include <gmock/gmock.h>

#include <unordered_map>

namespace refusals_test {

using namespace rig;
using support::Health;
using support::Score;
using testing::HasSubstr;

struct Order {
    InlineVector<Entity, 4> units;
};
RETICK_STRUCT(Order, units);

void idle(World& /*world*/, const StepContext<None>& /*context*/) {}

World empty_world() {
    return World{SchemaBuilder{}.build()};
}

TEST(Handles, InACommandOrAnInputAreRefusedWhereverATickCanRollBack) {
    const MatchSettings lockstep{.players = 1, .prediction_window = 0};
    MatchSettings replacing = lockstep;
    replacing.replace_late_inputs = true;
    for (const auto& [options, cause] :
         {std::pair{HostOptions{.match = {.players = 1}}, "prediction window"},
          {HostOptions{.match = replacing}, "replace_late_inputs"},
          {HostOptions{.match = lockstep, .migrate_host = true}, "migrate_host"},
          {HostOptions{.match = lockstep}, ""}}) {
        Rig rig;
        Node& host = rig.host(options, Game{empty_world(), idle});
        SimulatedTransport other = rig.network.listen(9);
        const Result<Session> aiming = Session::host(
            other,
            {empty_world(), [](World&, const StepContext<Order>&) {}, [](PlayerId, Tick) { return Order{}; }},
            options);
        for (const Result<>& result : {host->send_command({}, Order{}), host->send_host_command(Order{}),
                                       aiming ? Result<>{} : aiming.error()}) {
            ASSERT_EQ(static_cast<bool>(result), *cause == 0);
            if (!result) {
                EXPECT_THAT(result.error().message,
                            testing::AllOf(HasSubstr("Order"), HasSubstr(cause), HasSubstr("StableId")));
            }
        }
    }
}

/// Why the host refuses the client, or nothing if it admits it.
std::string refusal_of(const Game& hosts, const Game& clients) {
    Rig rig{good_network};
    rig.host({}, hosts);
    const Node& client = rig.admit(rig.join({}, clients));
    return client.is_over() ? client.message() : "";
}

TEST(Handshake, ComparesCapacities) {
    const auto game = [](const SchemaOptions& options, std::uint32_t healthy = 4) {
        return Game{
            World{SchemaBuilder{}.singletons<support::Terrain>().capacity<Health>(healthy).build(options)},
            idle};
    };
    EXPECT_EQ(refusal_of(game({}), game({.max_entities = 65'536})), "");
    EXPECT_THAT(refusal_of(game({}), game({.max_entities = 500})),
                HasSubstr("max_entities differs: 65536 on the host, 500"));
    EXPECT_THAT(refusal_of(game({}), game({.max_list_bytes = 8192})), HasSubstr("max_list_bytes differs"));
    EXPECT_THAT(refusal_of(game({}), game({}, 5)), HasSubstr("the capacity of a component differs"));
}

/// Nobody has declared it, and not all of it can be hashed.
struct Level {
    struct Spawn {
        Fixed x;
        std::size_t wave = 0;
    };
    struct Packed {
        int kind = 0;
        union {
            int whole;
            float part;
        };
    };

    std::string name = "cave";
    int grid[2][2] = {};
    std::vector<Spawn> spawns{{1, 2}};
    std::map<std::string, float> speeds{{"rat", 2}};
    const void* texture = nullptr;
    std::unordered_map<int, int> cache;
    std::function<void()> on_load;
    Packed packed{};
};

template <class Assets>
Game game_on(const Assets& assets) {
    return {empty_world(), {[](World&, const StepContext<None, Assets>&) {}, assets}};
}

TEST(Handshake, ComparesWhateverItCanOfTheStepsAssets) {
    const Level same{.texture = &same, .cache = {{1, 2}}};
    EXPECT_EQ(refusal_of(game_on(Level{}), game_on(same)), "");
    for (const Level& other : {Level{.name = "cove"}, Level{.grid = {{}, {0, 1}}}, Level{.spawns = {{1, 3}}},
                               Level{.spawns = {{2, 2}}}, Level{.speeds = {{"rat", 3.F}}}}) {
        EXPECT_THAT(refusal_of(game_on(Level{}), game_on(other)), HasSubstr("the step's assets differs"));
        EXPECT_NE(refusal_of(game_on(std::make_shared<Level>()), game_on(std::make_shared<Level>(other))),
                  "");
    }
}

TEST(Handshake, AdmitsNoSpectatorUnlessTheHostAsksForThem) {
    Rig rig{good_network};
    rig.spectators = 0;
    rig.fill({});
    const Node& stranger = rig.admit(rig.join({.local_players = 0}));
    EXPECT_EQ(stranger.reason(), EndReason::full);
    EXPECT_THAT(stranger.message(), HasSubstr("max_spectators"));
    EXPECT_TRUE(stranger->roster().empty());
}

TEST(Handshake, TellsAClientNothingButTheRefusalUntilItsTicketIsChecked) {
    int sent = 0; // a session sends as it is destroyed
    Rig rig{good_network};
    const auto admit = [](const Applicant& applicant) {
        return applicant.ticket.size() == 1 ? std::nullopt : std::optional<std::string>{"wrong password"};
    };
    Node& host = rig.host({.match = {.game = to_bytes(std::uint64_t{77})}, .admit = admit, .lobby = true});
    host.tap.edit = [&](Packet&) { return ++sent != 0; };
    const Node& stranger = rig.admit(rig.join());
    EXPECT_EQ(stranger.reason(), EndReason::refused);
    EXPECT_EQ(sent, 1);
    EXPECT_TRUE(stranger->settings().game.empty());
    EXPECT_EQ(rig.admit(rig.join({.ticket = to_bytes(true)}))->settings().game, host->settings().game);
}

TEST(Handshake, KeepsTheSlotOfAClientThatIsMakingItsGameButNotForEver) {
    Rig rig{good_network};
    rig.host({.lobby = true});
    Node& slow = rig.join();
    slow.tap.edit = [](const Packet& packet) { return packet.bytes.at(0) != std::byte{3}; }; // JoinRequest
    rig.run_for(1s);
    EXPECT_EQ(rig.admit(rig.join()).reason(), EndReason::full);
    ASSERT_TRUE(rig.run_until([&] { return slow.is_over(); }, 61s));
    rig.run_for(5s);
    EXPECT_EQ(rig.admit(rig.join())->local_players(), PlayerSet::from_mask(2));
}

/// Whether the session objects to these times, in microseconds.
bool objects_to(const std::function<int(int)>& time_of, int frames) {
    Rig rig;
    Node& host = rig.host({});
    for (int frame = 0; frame < frames; ++frame) {
        host->update(Time{time_of(frame)});
    }
    return host.reason() == EndReason::game_error &&
           host.message().find("length of a frame") != std::string::npos;
}

TEST(Update, RefusesTheLengthOfAFrameInPlaceOfTheTime) {
    EXPECT_TRUE(objects_to([](int) { return 16'667; }, 31));
    EXPECT_TRUE(objects_to([](int frame) { return frame == 0 ? 0 : 16'000; }, 32));
    EXPECT_TRUE(objects_to([](int frame) { return 16'000 + frame * 7919 % 1000; }, 10));
    EXPECT_FALSE(objects_to([](int frame) { return frame * 16'667; }, 1000));
    EXPECT_FALSE(objects_to([](int frame) { return frame / 100 * 1000; }, 10'000)); // a coarse clock
    EXPECT_FALSE(objects_to([](int frame) { return frame % 100 * 16'667; }, 1000)); // one that is reset
}

TEST(KeptPointers, ToASmallSingletonGiveTheRightResultOnEveryPeer) {
    const auto game = [] {
        const auto step = [kept = std::make_shared<Score*>()](World& world,
                                                              const StepContext<Score>& context) {
            *kept = *kept != nullptr ? *kept : &world.singleton<Score>();
            (*kept)->points += context.input({0}).points + 3 * context.input({1}).points;
        };
        return Game{World{SchemaBuilder{}.singletons<Score>().build()}, step,
                    [](PlayerId, Tick tick) { return Score{.points = tick.value % 5}; }};
    };
    Rig rig{bad_network};
    rig.host({.match = {.end_tick = Tick{300}}}, game());
    rig.join({}, game());
    ASSERT_TRUE(rig.run_out());
    for (const Node& node : rig.nodes) {
        EXPECT_EQ(node->confirmed_world().singleton<Score>().points, 4 * 2 * 300);
        EXPECT_EQ(node->world().singleton<Score>().points, 4 * 2 * 300);
    }
}

TEST(KeptPointersDeathTest, ToAnythingElseAreFoundByTheEndOfTheMatch) {
    World world{SchemaBuilder{}.components<Health>().build()};
    std::vector<Entity> entities(60'000);
    world.create_many(entities, Health{});
    Health* kept = nullptr;
    const auto step = [&](World& own, const StepContext<None>& context) {
        if (context.tick() == Tick{0}) {
            kept = &own.get<Health>(entities.back());
        } else if (context.tick() == Tick{39}) {
            ++kept->points;
        }
    };
    Rig rig;
    rig.host({.match = {.players = 1, .end_tick = Tick{40}}}, Game{world, step});
    EXPECT_DEATH(rig.run_out(), "Health of entity 59999 was written through a reference");
}

} // namespace refusals_test
