// Tables, and content in a handshake and in a replay.
#include "content/game.hpp"

#include <retick/content/asset.hpp>
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/replay.hpp>

#include <gmock/gmock.h>

namespace assets_test {

using namespace retick;
using namespace rich;
using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

using Guns = std::map<std::string, Gun>;

template <class T>
Result<Asset<T>> asset_from(const std::string& text, const Prefabs& prefabs = {}) {
    return load_asset<T>({"data/guns.json", {{"data/guns.json", text}}}, prefabs);
}

TEST(Asset, IsAStructAListOrATable) {
    EXPECT_EQ((*asset_from<Unit>(R"({"team": "red"})"))->points, 100);
    EXPECT_EQ((*asset_from<std::vector<Slot>>(R"([{}, {"ammo": 2}])"))->at(1).ammo, 2);
    const Asset<Guns> guns =
        *asset_from<Guns>(R"({"pistol": ["shot", 1.5], "fist": {}})", *prefabs_from(R"({"shot": {}})"));
    EXPECT_EQ(guns->size(), 2U);
    EXPECT_EQ(guns->at("pistol").bullet, PrefabId::of("shot"));
    EXPECT_EQ(guns->at("pistol").speed, 1.5_fx);
}

struct Costs {
    std::array<std::int32_t, 3> by_level{7, 8, 9};
};
RETICK_STRUCT(Costs, by_level);

TEST(Asset, AShortArrayLeavesTheOtherElementsAsTheyAre) {
    EXPECT_THAT((*asset_from<Costs>("[1]"))->by_level, ElementsAre(1, 8, 9));
}

TEST(Asset, ErrorsNameTheRow) {
    EXPECT_EQ(error_of(asset_from<Guns>("{\n\"pistol\": {\"sped\": 1}}")),
              R"(data/guns.json:2: guns.pistol: there is no field "sped". The nearest is "speed")");
    EXPECT_THAT(error_of(asset_from<Guns>(R"({"a": {}, "a": {}})")), HasSubstr("given twice"));
    EXPECT_THAT(error_of(asset_from<Guns>(R"({"a": {"bullet": "b"}})")), HasSubstr("no prefab \"b\""));
    EXPECT_THAT(error_of(asset_from<Guns>("[]")), HasSubstr("expected an object with a row for each name"));
    EXPECT_THAT(error_of(asset_from<std::vector<Aim>>(R"([{"target": "."}])")),
                HasSubstr("guns[0].target: outside a prefab"));
}

struct Assets {
    std::string title;
    Prefabs prefabs;
    Asset<Guns> guns;
    Prefab shot;
};

void step(World& world, const StepContext<None, Assets>& context) {
    if (context.tick() == Tick{20}) {
        spawn(world, context.assets().shot, context.assets().guns->at("pistol"));
    }
}

constexpr const char* usual_prefabs = R"({"shot": {"Place": [1, 2]}, "tree": {}})";
constexpr const char* usual_guns = R"({"pistol": {"speed": 1}, "fist": {}})";

Game game_with(const char* prefabs_text, const char* guns_text) {
    const Prefabs prefabs = *prefabs_from(prefabs_text);
    return {.world = World{content_schema()},
            .step = {step, Assets{"a", prefabs, *asset_from<Guns>(guns_text), prefabs["shot"]}}};
}

struct Played {
    Ending ending;
    std::vector<std::byte> replay;
};

Played play_against(const Game& clients_game) {
    SimulatedNetwork network{1, {.latency = 30ms}};
    auto host_end = network.listen();
    auto client_end = network.connect();
    auto host =
        Session::host(host_end, game_with(usual_prefabs, usual_guns), {.match = {.end_tick = Tick{40}}});
    auto client = Session::join(client_end, clients_game, {.local = {.record = {.to_memory = true}}});
    while (client->ending() == nullptr && network.now() < 20s) {
        network.advance(16ms);
        host->update(network.now());
        client->update(network.now());
    }
    return {client->ending() != nullptr ? *client->ending() : Ending{EndReason::timed_out, ""},
            client->recording() != nullptr ? client->recording()->bytes : std::vector<std::byte>{}};
}

TEST(Content, IsComparedAtTheHandshake) {
    EXPECT_EQ(
        play_against(game_with("{\"tree\": {},\r\n\"shot\": {\"Place\": [1.0, 2]}} // same", usual_guns))
            .ending.reason,
        EndReason::finished);
    EXPECT_EQ(play_against(game_with(R"({"shot": {"Place": [1, 2]}, "tree": {"Asleep": true}})", usual_guns))
                  .ending.reason,
              EndReason::wrong_version);
    EXPECT_EQ(play_against(game_with(usual_prefabs, R"({"pistol": {"speed": 1}, "fist": {"speed": 1}})"))
                  .ending.reason,
              EndReason::wrong_version);
}

TEST(Content, AReplayNamesWhatHasChangedAndPlaysWhileThatMakesNoDifference) {
    const std::vector<std::byte> bytes = play_against(game_with(usual_prefabs, usual_guns)).replay;
    const auto open = [&](const char* prefabs, const char* guns) {
        return *ReplayPlayer::from_bytes(bytes, content_schema(), game_with(prefabs, guns).step);
    };
    EXPECT_TRUE(open(usual_prefabs, usual_guns).changed_content().empty());

    ReplayPlayer harmless = open(R"({"shot": {"Place": [1, 2]}, "bush": {}})",
                                 R"({"pistol": {"speed": 1}, "fist": {"speed": 1}})");
    EXPECT_THAT(harmless.changed_content(),
                ElementsAre(R"(prefab "tree" is gone)", R"(row "fist" of "guns" has changed)",
                            R"(prefab "bush" is new)"));
    EXPECT_TRUE(harmless.seek(Tick{40}));

    ReplayPlayer harmful = open(R"({"shot": {"Place": [1, 3]}, "tree": {}})", usual_guns);
    EXPECT_THAT(
        error_of(harmful.seek(Tick{40})),
        testing::MatchesRegex(R"(tick 21 differs .*Since it was recorded, prefab "shot" has changed)"));
}

TEST(Content, ADamagedRecordOfItIsFoundAndCanBeSkipped) {
    std::vector<std::byte> bytes = play_against(game_with(usual_prefabs, usual_guns)).replay;
    std::size_t at = 16;
    for (std::uint32_t size = 0; bytes.at(at) != std::byte{'c'}; at += 32 + size) {
        std::memcpy(&size, &bytes[at + 4], sizeof size);
    }
    bytes[at + 40] ^= std::byte{1};
    const Game game = game_with(usual_prefabs, usual_guns);
    EXPECT_EQ(ReplayPlayer::from_bytes(bytes, game.world.schema(), game.step).error().code,
              ErrorCode::corrupt);
    EXPECT_TRUE(ReplayPlayer::recover_from_bytes(bytes, game.world.schema(), game.step)->seek(Tick{40}));
}

TEST(ContentDeathTest, AStepCannotSpawnWhatNoPeerCouldCompare) {
    const Prefabs prefabs = *prefabs_from(usual_prefabs);
    Simulation captures{
        [&](World& world, const StepContext<None>& /*context*/) { spawn(world, prefabs["tree"]); }};
    World world{content_schema()};
    EXPECT_DEATH(captures.step(world, captures.first_inputs(1)), "\"tree\", which no peer could compare");

    struct Base {};
    struct Derived : Base {
        Asset<Guns> guns;
    };
    Simulation hides{[](World& /*world*/, const StepContext<None, Derived>& context) {
                         (void)context.assets().guns->size();
                     },
                     Derived{{}, *asset_from<Guns>(usual_guns)}};
    EXPECT_DEATH(hides.step(world, hides.first_inputs(1)), "asset \"guns\", which no peer could compare");
}

} // namespace assets_test
