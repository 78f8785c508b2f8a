#include "helpers.hpp"

namespace save_test {

using namespace retick;
using namespace sample;
using namespace files;

TEST(Save, ALoadedWorldHasTheSameHashAndFutureWhateverItsCapacity) {
    const sample::Game game;
    const sample::Game roomy{100'000};
    std::mt19937 random{2};
    World world = game.world();
    World loaded{roomy.schema};
    for (unsigned round = 0; round < 100; ++round) {
        const auto report = world_from_bytes(*world_to_bytes(world, {.compress = round % 2 == 0}), loaded);
        ASSERT_TRUE(succeeds(report));
        EXPECT_TRUE(report->is_exact());
        std::mt19937 same = random;
        for (int i = 0; i < 10; ++i) {
            ASSERT_EQ(hash(loaded), hash(world)) << to_string(diff(loaded, world));
            ASSERT_EQ(loaded.count(roomy.moving), world.count(game.moving));
            ASSERT_EQ(loaded.size(), world.size());
            change_at_random(game, world, random);
            change_at_random(roomy, loaded, same);
        }
    }
}

TEST(Save, EqualWorldsGiveEqualBytes) {
    World roundabout = sample::Game{1000}.world();
    roundabout.get<Hero>({0, 1}).items.push_back({Rarity::rare, 5});
    roundabout.get<Hero>({0, 1}).items.pop_back();
    EXPECT_EQ(*world_to_bytes(roundabout), *world_to_bytes(sample::Game{5}.world()));
}

TEST(Save, AnEmptyWorldReplacesAFullOne) {
    const sample::Game game;
    World world = game.world();
    ASSERT_TRUE(succeeds(world_from_bytes(*world_to_bytes(World{game.schema}), world)));
    EXPECT_EQ(hash(world), hash(World{game.schema}));
}

TEST(Save, TheGamesInfoIsReadFromBytesWithoutASchema) {
    const GameInfo info{"1.2", to_bytes(7)};
    const Bytes bytes = *world_to_bytes(sample::Game{}.world(), {.game = info});
    EXPECT_EQ(*game_info_from_bytes(bytes), info);
    EXPECT_TRUE(fails(game_info_from_bytes(std::span{bytes}.first(30)), ErrorCode::truncated, "cut short"));
}

TEST(Save, AWorldThatDoesNotFitIsRefused) {
    const Bytes bytes = *world_to_bytes(sample::Game{}.world());
    World small{sample::Game{4}.schema};
    EXPECT_TRUE(fails(world_from_bytes(bytes, small), ErrorCode::too_large, "room for 5 entities"));
    World narrow{sample::Game{}.builder.capacity<Hero>(1).build()};
    EXPECT_TRUE(fails(world_from_bytes(bytes, narrow), ErrorCode::too_large, "room for 2 of Hero"));
}

TEST(Save, TheTargetKeepsItsOptions) {
    const sample::Game game;
    World world{game.schema, {.check_writes = true}};
    ASSERT_TRUE(succeeds(world_from_bytes(*world_to_bytes(game.world()), world)));
    auto& kept = world.get<sample::Hero>({0, 1});
    (void)hash(world);
    kept.brave = !kept.brave;
    EXPECT_DEATH((void)hash(world), "Hero of entity 0");
}

TEST(Save, EveryTruncationAndEveryFlippedBitIsRefusedAndLeavesTheTargetUntouched) {
    const sample::Game game;
    const Bytes bytes = *world_to_bytes(played(game, 20));
    World world = game.world();
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        ASSERT_TRUE(
            fails(world_from_bytes(std::span{bytes}.first(i), world), ErrorCode::truncated, "cut short"))
            << i;
        for (unsigned bit = 0; bit < 8; ++bit) {
            Bytes damaged = bytes;
            damaged[i] ^= std::byte{1} << bit;
            const auto result = world_from_bytes(damaged, world);
            ASSERT_TRUE(i < 8 ? fails(result, ErrorCode::foreign, "not a retick")
                              : fails(result, ErrorCode::corrupt, "damaged"))
                << i;
        }
    }
    EXPECT_EQ(hash(world), hash(game.world()));
}

} // namespace save_test
