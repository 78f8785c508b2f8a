// Rules that the types in a file cannot date.
#include "helpers.hpp"

namespace versioned_rules_test {

using namespace retick;
using namespace files;

struct Purse {
    std::int32_t coins = 0;
};
RETICK_COMPONENT(Purse, coins);

std::int32_t to_cents(std::int32_t coins) {
    return coins * 100;
}

class VersionedRules : public testing::Test {
protected:
    VersionedRules() { world_.singleton<Purse>().coins = 7; }

    Result<LoadReport> save_and_load(const std::string& version, const Migration& migration) {
        return world_from_bytes(*world_to_bytes(world_, {.game = {.version = version}}), world_, {migration});
    }

    World world_{SchemaBuilder{}.singletons<Purse>().build()};
};

TEST_F(VersionedRules, ApplyOnlyToTheVersionsThatTheyName) {
    Migration migration;
    migration.convert("Purse.coins", to_cents).only_for({"", "1.0"});
    for (const char* version : {"1.0", "1.1", "1.1", "2"}) {
        ASSERT_TRUE(succeeds(save_and_load(version, migration)));
        EXPECT_EQ(world_.singleton<Purse>().coins, 700);
    }
}

TEST_F(VersionedRules, AreNeededWhereARuleWouldRunAgain) {
    const auto expect_refusal = [&](const Migration& migration) {
        EXPECT_TRUE(fails(save_and_load("1.0", migration), ErrorCode::invalid_argument, "only_for"));
        EXPECT_EQ(world_.singleton<Purse>().coins, 7);
    };
    expect_refusal(Migration{}.convert("Purse.coins", to_cents));
    expect_refusal(Migration{}.convert("Gone.coins", to_cents));
    // The result is widened to today's type, which is the one that the rule takes.
    expect_refusal(
        Migration{}.convert("Purse.coins", [](std::int32_t coins) { return std::int16_t(coins * 100); }));
    expect_refusal(Migration{}.extract("Purse.coins", [](World&, std::int32_t) { return true; }));
}

} // namespace versioned_rules_test
