// Prefabs, against the same entities made by hand.
#include "content/game.hpp"

#include <retick/content/prefabs.hpp>
#include <retick/core/random.hpp>
#include <retick/snapshot/diff.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/save.hpp>

#include <gmock/gmock.h>

namespace spawn_test {

using namespace retick;
using namespace rich;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* army = R"({
  /* Later ones may be named first. */
  "tank": {
    "extends": "vehicle",
    "Unit": { "team": "blue", "slots": [{ "jammed": true }], "spare": [[1, true]] },
    "Asleep": null,
    "Route": { "legs": [{}, { "via": "turret/barrel", "stops": [[3, 4], { "y": 0.1 }] }] },
    "children": {
      "wheel": null,
      "turret": { "extends": "turret", "children": { "barrel": { "Place": [0, 2] } } }
    }
  },
  "vehicle": {
    "Unit": { "points": 30, "speed": 2.5e-1, "name": "h\u00e9", "slots": [[1, false], [2, false]] },
    "Asleep": {},
    "Route": { "waits": [5, 6] },
    "children": { "wheel": {}, "seat": { "Aim": { "target": "." } } }
  },
  "turret": {
    "Gun": { "bullet": "Shell" }, // in any letter case
    "Aim": { "target": "barrel", "others": ["."] },
    "children": { "barrel": { "Place": { "at": [1, 1] }, "Asleep": true } }
  },
  "shell": { "Place": [1, 2], "Unit": { "points": 1 } },
  "hero": { "StableId": true, "Place": {} }
})";

Entity tank_by_hand(World& world) {
    const Entity tank = world.create(Unit{.points = 30,
                                          .team = Team::blue,
                                          .speed = 0.25_fx,
                                          .name = "h\xc3\xa9",
                                          .slots = {{6, true}},
                                          .spare = {{{1, true}, {}}}},
                                     Route{});
    const Entity seat = world.create(Aim{tank});
    const Entity turret = world.create(Gun{PrefabId::of("shell"), 0});
    const Entity barrel = world.create(Place{{0, 2}}, Asleep{});
    world.add(turret, Aim{barrel, {turret}});
    const ListEditor<Leg> legs = world.edit(world.get<Route>(tank).legs);
    legs.resize(2);
    legs[1].via = barrel;
    world.edit(legs[1].stops).assign(std::array{Vec2{3, 4}, Vec2{0, 0.1_fx}});
    world.edit(world.get<Route>(tank).waits).assign(std::array{5, 6});
    EXPECT_TRUE(set_parent(world, seat, tank) && set_parent(world, turret, tank) &&
                set_parent(world, barrel, turret));
    return tank;
}

void expect_equal(const World& a, const World& b) {
    EXPECT_EQ(hash(a), hash(b)) << to_string(diff(a, b));
}

TEST(Spawn, MakesWhatWouldBeMadeByHand) {
    const auto prefabs = prefabs_from(army);
    ASSERT_TRUE(prefabs) << error_of(prefabs);
    World by_hand{content_schema(), {.check_writes = true}}; // another schema, with the same components
    World spawned = by_hand;
    for (int i = 0; i < 3; ++i) {
        EXPECT_EQ(spawn(spawned, (*prefabs)["tank"]), tank_by_hand(by_hand));
        EXPECT_EQ(spawn(spawned, (*prefabs)[PrefabId::of("shell")]),
                  by_hand.create(Place{{1, 2}}, Unit{.points = 1}));
        expect_equal(spawned, by_hand);
    }
}

TEST(Spawn, OverridesReplaceOrAddWholeComponents) {
    const Prefabs prefabs = *prefabs_from(army);
    SchemaBuilder declared = builder();
    static_cast<void>(declared.components<Gun>().group<Place, Unit>());
    World by_hand{declared.build({.max_list_bytes = 4096})};
    const Entity first = by_hand.create(Place{{8, 9}});
    World spawned = by_hand;
    spawn(spawned, prefabs["shell"], Place{{5, 5}}, Asleep{}, Gun{{}, 3});
    by_hand.create(Place{{5, 5}}, Unit{.points = 1}, Asleep{}, Gun{{}, 3});
    spawned.create(Place{{7, 7}});
    by_hand.create(Place{{7, 7}});
    // Joining the group moves the value that is being copied.
    spawn(spawned, prefabs["shell"], spawned.get<const Place>(first));
    by_hand.create(Place{{8, 9}}, Unit{.points = 1});
    expect_equal(spawned, by_hand);

    EXPECT_TRUE(spawned.get<Route>(spawn(spawned, prefabs["tank"], Route{})).waits.empty());
    EXPECT_TRUE(spawned.edit(spawned.singleton<Weather>().history).resize(1024)) << "a block has leaked";
}

TEST(Spawn, GivesAStableIdThatFollowsFromTheOverrides) {
    const Prefabs prefabs = *prefabs_from(army);
    World by_hand{content_schema()};
    World spawned = by_hand;
    spawn(spawned, prefabs["hero"], Place{{4, 4}});
    assign_stable_id(by_hand, by_hand.create(Place{{4, 4}}));
    expect_equal(spawned, by_hand);
}

TEST(Spawn, LeavesNothingInAFullWorld) {
    const Prefabs prefabs = *prefabs_from(army);
    World world{content_schema({.max_entities = 3})};
    EXPECT_EQ(spawn(world, prefabs["tank"]), Entity{});
    expect_equal(world, World{world.schema()});
}

TEST(Prefabs, AreListedAndReadWithoutAWorld) {
    const Prefabs prefabs = *prefabs_from(army);
    std::vector<std::string_view> names;
    for (const Prefab& prefab : prefabs.all()) {
        names.push_back(prefab.name());
        EXPECT_EQ(prefabs.find(prefab.id()), &prefab);
    }
    EXPECT_THAT(names, ElementsAre("hero", "shell", "tank", "turret", "vehicle"));
    EXPECT_EQ(prefabs["tank"].find<Unit>()->points, 30);
    EXPECT_FALSE(prefabs["tank"].find<Asleep>());
    EXPECT_TRUE(prefabs["vehicle"].find<Asleep>());
    EXPECT_EQ(prefabs.find({}), nullptr);
    EXPECT_EQ(Prefabs{}.find(PrefabId::of("tank")), nullptr);
}

TEST(Prefabs, AnIdInASaveOutlastsOthersBeingAddedAndReordered) {
    World old{content_schema()};
    const Entity turret = spawn(old, (*prefabs_from(army))["turret"]);
    World loaded{content_schema()};
    ASSERT_TRUE(world_from_bytes(*world_to_bytes(old), loaded));
    const Prefabs later = *prefabs_from(R"({"a": {}, "shell": {"Unit": {"points": 2}}, "rocket": {}})");
    EXPECT_EQ(later[loaded.get<Gun>(turret).bullet].find<Unit>()->points, 2);
    EXPECT_EQ(PrefabId::of("a").value, 0xaf63dc4c8601ec8cU) << "the published FNV-1a of this text";
}

TEST(Prefabs, ANumberBecomesTheFixedNearestToItsDigits) {
    // A double holds neither of these, and rounds the second to the other side of a half step.
    const Prefabs prefabs =
        *prefabs_from(R"({"a": {"Place": [2147483647.9999999997, 1.00000000011641532182693481445312499]}})");
    EXPECT_EQ(prefabs["a"].find<Place>()->at, (Vec2{Fixed::max(), 1}));
}

TEST(PrefabsDeathTest, MisuseSaysWhatToDo) {
    const Prefabs prefabs = *prefabs_from(army);
    World other{builder().build()};
    EXPECT_DEATH((void)prefabs["tnak"], "no prefab \"tnak\". The nearest is \"tank\"");
    EXPECT_DEATH((void)prefabs[PrefabId{5}], "renamed or removed");
    EXPECT_DEATH(spawn(other, prefabs["shell"]), "schema with other components");
    EXPECT_DEATH(spawn(other, Prefab{}), "an empty Prefab");
}

TEST(PrefabText, LoadsAsTheEntityThatItWasWrittenFrom) {
    const Prefabs prefabs = *prefabs_from(army);
    Random random{5};
    for (int round = 0; round < 50; ++round) {
        World original{content_schema()};
        const Entity tank = tank_by_hand(original);
        Unit& unit = original.get<Unit>(tank);
        unit.speed = Fixed::from_raw(static_cast<std::int64_t>(random.next()) >> random.between(0, 60));
        unit.seed = random.next();
        unit.team = static_cast<Team>(random.between(-2, 2));
        unit.name = "\"\n\\/*";
        unit.weight = round == 0 ? -0.0F : std::bit_cast<float>(static_cast<std::uint32_t>(random.next()));
        unit.mass = round == 0   ? -HUGE_VAL
                    : round == 1 ? std::nan("")
                                 : std::bit_cast<double>(random.next() >> random.below(14));
        std::string text = *to_prefab_text(original, tank, "copy", prefabs);
        const auto loaded =
            load_prefabs({"data", {{"data/army.json", army}, {"data/copy.jsonc", text}}}, original.schema());
        ASSERT_TRUE(loaded) << error_of(loaded) << text;
        World spawned{original.schema()};
        spawn(spawned, (*loaded)["copy"]);
        expect_equal(spawned, original);
    }
}

TEST(PrefabText, SaysWhatItCannotHold) {
    World world{content_schema()};
    const Entity outsider = world.create(Gun{PrefabId{5}, 0});
    EXPECT_EQ(*to_prefab_text(world, world.create(Aim{outsider}, Asleep{}), "scout"), R"({
  "scout": {
    "Aim": {"target": null /* entity 0 (generation 1) is outside the prefab */, "others": []},
    "Asleep": true
  }
}
)");
    EXPECT_THAT(error_of(to_prefab_text(world, outsider, "a")), HasSubstr("Gun has a PrefabId"));
    EXPECT_THAT(error_of(to_prefab_text(world, world.create(Unit{.name = "\xff"}), "a")),
                HasSubstr("not UTF-8"));
}

} // namespace spawn_test
