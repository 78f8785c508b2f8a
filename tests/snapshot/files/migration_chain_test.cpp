// Opens the saves of each build of a game whose one component keeps changing, with one list of rules.
#include "helpers.hpp"

namespace migration_chain_test {

using namespace retick;
using namespace files;
using testing::ElementsAre;
using testing::FieldsAre;

namespace v1 {
struct Hull {
    std::int32_t hp, paint, fuel;
};
RETICK_COMPONENT(Hull, hp, paint, fuel);
} // namespace v1

namespace v2 {
struct Hull {
    std::int32_t points;
};
RETICK_COMPONENT(Hull, points);
} // namespace v2

namespace v3 {
struct Hull {
    bool is_whole;
    std::int32_t milli;
};
RETICK_COMPONENT(Hull, is_whole, milli);
} // namespace v3

namespace v4 {
struct Hull {
    float level;
    bool is_whole;
};
RETICK_COMPONENT(Hull, level, is_whole);
} // namespace v4

namespace v5 {
struct Hull {
    std::int64_t level = 0;
    std::int32_t armour = 3;
    bool is_whole = false;
};
RETICK_COMPONENT(Hull, level, armour, is_whole);
} // namespace v5

class MigrationChain : public testing::Test {
protected:
    MigrationChain() {
        migration.rename("Hull.hp", "points")
            .drop("Hull.paint")
            .extract("Hull.fuel", [this](World&, Entity, std::int32_t fuel) { return note(fuel); })
            .extract("Hull", [this](World&, Entity, v2::Hull old) { return note(old.points); })
            .convert("Hull",
                     [](v2::Hull old) {
                         return v3::Hull{true, old.points * 1000};
                     })
            .rename("Hull.milli", "level")
            .convert("Hull.level", [](std::int32_t milli) { return static_cast<float>(milli) / 2; })
            .convert("Hull.level", [](float level) { return static_cast<std::int16_t>(level + 1); });
    }

    bool note(std::int32_t value) {
        extracted.push_back(value);
        return true;
    }

    template <class Hull>
    Result<LoadReport> load(Hull hull, FileLimits limits = {}) {
        World old{SchemaBuilder{}.components<Hull>().build({100})};
        while (old.size() < 100) {
            ship = old.create(hull);
        }
        extracted.clear();
        return world_from_bytes(*world_to_bytes(old), world, {migration, limits});
    }

    template <class Hull>
    void expect_todays_hull_from(Hull hull) {
        ASSERT_TRUE(succeeds(load(hull)));
        EXPECT_THAT(world.get<v5::Hull>(ship), FieldsAre(3501, 3, true));
    }

    Migration migration;
    World world{SchemaBuilder{}.components<v5::Hull>().build({100})};
    Entity ship;
    std::vector<std::int32_t> extracted;
};

TEST_F(MigrationChain, EveryBuildsSaveGivesTheSameValue) {
    expect_todays_hull_from(v1::Hull{7, 8, 9});
    expect_todays_hull_from(v2::Hull{7});
    expect_todays_hull_from(v3::Hull{true, 7000});
    expect_todays_hull_from(v4::Hull{3500, true});
    expect_todays_hull_from(v5::Hull{3501, 3, true});
    EXPECT_TRUE(load(v5::Hull{})->is_exact());
}

TEST_F(MigrationChain, AnExtractionSeesTheValueAsOfItsRule) {
    const auto report = load(v1::Hull{7, 8, 9});
    ASSERT_TRUE(succeeds(report));
    ASSERT_EQ(extracted.size(), 200U);
    EXPECT_EQ(extracted.front(), 9);
    EXPECT_EQ(extracted.back(), 7);
    EXPECT_THAT(report->dropped, ElementsAre("Hull.paint"));
    EXPECT_THAT(report->added, ElementsAre("Hull.armour"));
    EXPECT_THAT(report->changed, ElementsAre("Hull"));
}

TEST_F(MigrationChain, AGapBetweenTwoRulesIsAnErrorUntilARuleFillsIt) {
    migration.convert("Hull.level", [](std::uint32_t level) { return std::int64_t{level}; });
    EXPECT_TRUE(fails(load(v4::Hull{}), ErrorCode::mismatch, "Hull.level (i16, but its rule takes u32)"));
    migration.convert("Hull.level", [](std::int16_t level) { return std::int64_t{level}; });
    expect_todays_hull_from(v4::Hull{3500, true});
}

namespace narrow {
struct Hull {
    std::int16_t level;
};
RETICK_COMPONENT(Hull, level);
} // namespace narrow

TEST_F(MigrationChain, ANumberThatWasWidenedBeforeItsRuleDoesNotLoadUnconverted) {
    migration = {};
    migration.convert("Hull.level", [](std::int32_t metres) { return std::int64_t{metres} * 1000; })
        .convert("Hull.level", [](bool is_high) { return std::uint8_t{is_high}; });
    EXPECT_TRUE(
        fails(load(narrow::Hull{7}), ErrorCode::mismatch, "Hull.level (i16, but its rule takes i32)"));

    migration = {};
    migration.convert("Hull.level", [](std::int16_t metres) { return std::int32_t{metres}; })
        .convert("Hull.level", [](std::int32_t metres) { return std::int64_t{metres} * 1000; });
    ASSERT_TRUE(succeeds(load(narrow::Hull{7})));
    EXPECT_EQ(world.get<v5::Hull>(ship).level, 7000);
}

TEST_F(MigrationChain, TodaysNumberIsNotTakenForOneThatMissedItsRule) {
    migration.convert("Hull.armour", [](std::int64_t old) { return static_cast<std::int16_t>(old / 10); });
    EXPECT_TRUE(succeeds(load(v5::Hull{})));
}

TEST_F(MigrationChain, ConvertedValuesKeepToTheSizeLimit) {
    migration.convert("Hull.level", [](std::int16_t) { return std::array<std::int64_t, 10>{}; });
    EXPECT_TRUE(
        fails(load(v4::Hull{}, {.max_data_size = 4000}), ErrorCode::too_large, "converting Hull.level"));
}

} // namespace migration_chain_test
