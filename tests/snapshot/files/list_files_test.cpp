// Lists and the hierarchy in saves: the bytes, migrations, and forged files.
#include "helpers.hpp"
#include "support/file_forge.hpp"
#include "support/list_types.hpp"

namespace list_files_test {

using namespace retick;
using namespace files;
using support::Blob;
using support::ListScene;
using testing::ElementsAre;

/// The parts of `ListScene::world` that a test may forge.
struct Saved {
    std::array<std::uint32_t, 3> stops{2, 0, 1};
    std::array<std::uint32_t, 3> members{3, 2, 1};
    std::array<std::uint32_t, 10> scout_links{0, 0, 1, 1, 1, 1};
    std::array<std::uint32_t, 10> general_links{0, 1};

    /// From docs/reference/formats.md.
    [[nodiscard]] Bytes file() const {
        Blob schema;
        const auto component = [&](std::string_view name, int role, int fields) -> Blob& {
            return schema.text(name).u8(role, 6).text(name).u32(fields);
        };
        schema.u32(4);
        component("Army", 0, 1)
            .text("squads")
            .u8(10, 6)
            .text("Squad")
            .u32(2)
            .text("rank")
            .u8(2, 1)
            .text("members")
            .u8(10, 2, 2);
        component("Route", 0, 2)
            .text("loops")
            .u8(0)
            .text("stops")
            .u8(10, 6)
            .text("Stop")
            .u32(2)
            .text("kind")
            .u8(2, 1)
            .text("target")
            .u8(5);
        component("retick::Hierarchy", 0, 5);
        for (const char* link : {"parent", "first_child", "last_child", "previous_sibling", "next_sibling"}) {
            schema.text(link).u8(5);
        }
        component("Terrain", 2, 1).text("layers").u8(7).u32(2).u8(10, 2, 1).u32(0);

        Blob world;
        world.u32(2, 1, 1, 0).u32(1, 1).u32(2, 1, 1).u32(1, 0).u8(1).raw(to_bytes(stops));
        world.u32(2, 0, 1).raw(to_bytes(scout_links)).raw(to_bytes(general_links)).u32(0, 0, 0, 70, 4, 2);
        world.u8(3).u32(0, 0, 0).u8(4).raw(to_bytes(members)).u16(500, 500, 500);
        world.u8(1).u32(1, 1).u8(2).u32(0, 0).raw(Bytes(70, std::byte{9}));
        return support::forge_file(support::save_kind,
                                   {{'G', 0, Blob{}.u32(0, 0)}, {'S', 0, schema}, {'W', 0, world}, {'E'}});
    }
};

TEST(ListFiles, TheWriterTheSpecificationAndTheFixtureAgree) {
    const ListScene scene;
    EXPECT_EQ(*world_to_bytes(scene.world(), {.compress = false}), Saved{}.file());
    EXPECT_EQ(read_file(fixture("v1-lists.save")), Saved{}.file());
    World world{scene.schema};
    ASSERT_TRUE(succeeds(load_world(fixture("v1-lists.save"), world)));
    EXPECT_EQ(hash(world), hash(scene.world()));
}

TEST(ListFiles, ForgedHandlesAndLinksAreRefused) {
    World world{ListScene{}.schema};
    const auto load = [&](const Saved& saved) { return world_from_bytes(saved.file(), world); };
    EXPECT_TRUE(fails(load({.stops = {2, 2, 1}}), ErrorCode::corrupt, "two lists on line 2"));
    EXPECT_TRUE(
        fails(load({.stops = {6, 0, 1}}), ErrorCode::corrupt, "6 elements that cannot lie in 1 lines"));
    EXPECT_TRUE(fails(load({.stops = {2, 9, 2}}), ErrorCode::corrupt, "from line 9"));
    EXPECT_TRUE(fails(load({.stops = {2, 0, 0}}), ErrorCode::corrupt, "cannot lie in 0 lines"));
    EXPECT_TRUE(fails(load({.members = {3, 1U << 20U, 1}}), ErrorCode::too_large,
                      "max_list_bytes, which is 1048576"));
    EXPECT_TRUE(fails(load({.members = {1U << 20U, 64, 1U << 20U}}), ErrorCode::corrupt, "truncated"));
    EXPECT_TRUE(
        fails(load({.general_links = {}}), ErrorCode::corrupt, "entity 0 and its children contradict"));
    EXPECT_TRUE(
        fails(load({.scout_links = {}}), ErrorCode::corrupt, "entity 1 is neither a root nor below one"));
    EXPECT_TRUE(fails(load({.scout_links = {1, 1, 1, 1, 1, 1}, .general_links = {0, 1, 0, 1, 0, 1}}),
                      ErrorCode::corrupt, "neither a root"));
    EXPECT_EQ(world.size(), 0U);
}

namespace listed {
struct Item {
    std::int64_t weight = 0;
    List<bool> runes{};
};
RETICK_STRUCT(Item, weight, runes);
struct Hero {
    List<Item> items;
    List<std::int32_t> scars;
};
RETICK_COMPONENT(Hero, items, scars);
} // namespace listed

TEST(ListFiles, AVectorAndAnArrayOfTheFirstReleaseBecomeLists) {
    const auto load = [](World& world) {
        return load_world(fixture("v1.save"), world, {Migration{}.drop_unmatched()});
    };
    World world{SchemaBuilder{}.components<listed::Hero>().build()};
    ASSERT_TRUE(succeeds(load(world)));
    auto& hero = world.get<listed::Hero>({4, 2});
    ASSERT_EQ(hero.items.size(), 2U);
    EXPECT_EQ(world.read(hero.items)[1].weight, -5);
    EXPECT_TRUE(world.edit(world.edit(hero.items)[0].runes).push_back(true));
    EXPECT_THAT(world.read(hero.scars), ElementsAre(-3, 4));

    World cramped{SchemaBuilder{}.components<listed::Hero>().build({.max_list_bytes = 0})};
    EXPECT_TRUE(fails(load(cramped), ErrorCode::too_large, "max_list_bytes"));
}

namespace changed {
struct Squad {
    InlineVector<std::uint32_t, 3> soldiers;
    Fixed rank;
};
RETICK_STRUCT(Squad, soldiers, rank);
struct Army {
    List<Squad> squads;
};
RETICK_COMPONENT(Army, squads);
struct Terrain {
    std::array<InlineVector<std::uint8_t, 69>, 2> layers;
};
RETICK_COMPONENT(Terrain, layers);
} // namespace changed

TEST(ListFiles, RulesReachIntoListsAndAListThatOverflowsAVectorIsAnError) {
    std::vector<Entity> targets;
    Migration migration;
    migration.rename("Army.squads[].members", "soldiers")
        .convert("Army.squads[].rank", [](std::uint8_t rank) { return Fixed{rank} / 2; })
        .extract("Route.stops[].target",
                 [&](World&, Entity, Entity target) { return targets.push_back(target), true; })
        .drop_unmatched();
    World world{SchemaBuilder{}.components<changed::Army>().build()};
    ASSERT_TRUE(succeeds(world_from_bytes(Saved{}.file(), world, {migration})));
    const changed::Squad& squad = world.read(world.get<changed::Army>({1, 1}).squads)[1];
    EXPECT_EQ(squad.rank, 2);
    EXPECT_THAT(squad.soldiers, ElementsAre(500, 500, 500));
    EXPECT_THAT(targets, ElementsAre(Entity{1, 1}, Entity{}));

    World small{SchemaBuilder{}.singletons<changed::Terrain>().build()};
    EXPECT_TRUE(fails(world_from_bytes(Saved{}.file(), small, {migration}), ErrorCode::mismatch, "70"));
}

} // namespace list_files_test
