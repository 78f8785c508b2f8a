// Saves from before a rule, in a form that the rule does not take, must not load unconverted.
#include "helpers.hpp"

namespace missed_rule_test {

using namespace retick;
using namespace files;
using testing::FieldsAre;

namespace narrow {
struct Trip {
    std::int16_t length;
    std::int32_t stops;
};
RETICK_COMPONENT(Trip, length, stops);
} // namespace narrow

namespace bare {
struct Trip {
    std::int32_t length;
};
RETICK_COMPONENT(Trip, length);
} // namespace bare

namespace metres {
struct Trip {
    std::int32_t length, stops;
};
RETICK_COMPONENT(Trip, length, stops);
} // namespace metres

namespace millimetres {
struct Trip {
    std::int64_t length;
    std::int32_t stops;
};
RETICK_COMPONENT(Trip, length, stops);
} // namespace millimetres

namespace extended {
struct Trip {
    std::int32_t length = 0, stops = 0;
    bool is_long = false;
};
RETICK_COMPONENT(Trip, length, stops, is_long);
} // namespace extended

namespace latest {
struct Trip {
    std::int64_t length = 0;
    std::int32_t stops = 0;
    bool is_long = false;
    std::int8_t crew = 1;
};
RETICK_COMPONENT(Trip, length, stops, is_long, crew);
} // namespace latest

template <class New, class Old>
Result<New> migrated(const Old& value, const Migration& migration) {
    World old{SchemaBuilder{}.singletons<Old>().build({1})};
    World now{SchemaBuilder{}.singletons<New>().build({1})};
    old.singleton<Old>() = value;
    const auto report = world_from_bytes(*world_to_bytes(old), now, {migration});
    return report ? Result<New>{now.singleton<New>()} : report.error();
}

millimetres::Trip to_millimetres(metres::Trip old) {
    return {std::int64_t{old.length} * 1000, old.stops};
}

extended::Trip to_extended(metres::Trip old) {
    return {old.length * 1000, old.stops, old.length > 5};
}

TEST(MissedRule, AStructWhoseFieldWasWidenedOrAddedBeforeItsRuleIsRefusedUntilItHasARule) {
    Migration migration = Migration{}.convert("Trip", to_millimetres);
    EXPECT_TRUE(fails(migrated<latest::Trip>(narrow::Trip{7, 2}, migration), ErrorCode::mismatch,
                      "Trip (Trip{length:i16,stops:i32}, but its rule takes Trip{length:i32,stops:i32})"));
    EXPECT_TRUE(
        fails(migrated<latest::Trip>(bare::Trip{7}, migration), ErrorCode::mismatch, "its rule takes"));
    EXPECT_FALSE(migrated<latest::Trip>(narrow::Trip{7, 2}, Migration{migration}.drop_unmatched()));

    migration.convert("Trip", [](narrow::Trip old) { return to_millimetres({old.length, old.stops}); });
    EXPECT_THAT(*migrated<latest::Trip>(narrow::Trip{7, 2}, migration), FieldsAre(7000, 2, false, 1));
    EXPECT_THAT(*migrated<latest::Trip>(metres::Trip{7, 2}, migration), FieldsAre(7000, 2, false, 1));
    EXPECT_THAT(*migrated<latest::Trip>(millimetres::Trip{7000, 2}, migration), FieldsAre(7000, 2, false, 1));
}

TEST(MissedRule, AStructThatOtherRulesExplainAsALaterOneLoads) {
    const Migration base = Migration{}.convert("Trip", to_extended);
    EXPECT_FALSE(migrated<latest::Trip>(bare::Trip{7000}, base));
    for (const Migration& migration : {Migration{base}.drop("Trip.stops").drop("Trip.is_long"),
                                       Migration{base}.drop("Trip"), Migration{base}.drop_unmatched()}) {
        EXPECT_THAT(*migrated<latest::Trip>(bare::Trip{7000}, migration), FieldsAre(7000, 0, false, 1));
    }
    const Migration narrowed = Migration{}
                                   .convert("Trip", to_millimetres)
                                   .only_for({""})
                                   .convert("Trip.length", [](std::int64_t length) {
                                       return static_cast<std::int16_t>(length / 100);
                                   });
    EXPECT_THAT(*migrated<metres::Trip>(narrow::Trip{70, 2}, narrowed), FieldsAre(70, 2));
}

TEST(MissedRule, ASaveOfTheCurrentBuildLoadsEvenIfItLooksOlder) {
    EXPECT_THAT(*migrated<narrow::Trip>(narrow::Trip{7, 2}, Migration{}.convert("Trip", to_millimetres)),
                FieldsAre(7, 2));
}

TEST(MissedRule, AWidenedValueIsNotKeptInPlaceOfBeingExtracted) {
    std::int32_t extracted = 0;
    const auto take = [&](World&, std::int32_t length) { return (extracted = length) != 0; };
    Migration migration = Migration{}.extract("Trip.length", take);
    EXPECT_TRUE(fails(migrated<latest::Trip>(narrow::Trip{7, 2}, migration), ErrorCode::mismatch,
                      "Trip.length (i16, but its rule takes i32)"));
    migration.extract("Trip.length", [&](World& world, std::int16_t length) { return take(world, length); });
    EXPECT_TRUE(succeeds(migrated<latest::Trip>(narrow::Trip{7, 2}, migration)));
    EXPECT_EQ(extracted, 7);

    const Migration whole = Migration{}.extract("Trip", [](World&, metres::Trip) { return true; });
    EXPECT_FALSE(migrated<latest::Trip>(narrow::Trip{7, 2}, whole));
    EXPECT_TRUE(succeeds(migrated<latest::Trip>(bare::Trip{7}, whole)));
}

namespace few {
struct Route {
    InlineVector<std::int32_t, 2> legs;
};
RETICK_COMPONENT(Route, legs);
} // namespace few

namespace many {
struct Route {
    InlineVector<std::int64_t, 8> legs;
};
RETICK_COMPONENT(Route, legs);
} // namespace many

TEST(MissedRule, AContainerThatGrewBeforeItsRuleIsRefused) {
    const Migration migration =
        Migration{}.convert("Route.legs", [](const InlineVector<std::int32_t, 4>& old) {
            return InlineVector<std::int64_t, 4>{std::int64_t{old[0]} * 1000};
        });
    EXPECT_TRUE(fails(migrated<many::Route>(few::Route{{7}}, migration), ErrorCode::mismatch,
                      "Route.legs (vector<i32,2>, but its rule takes vector<i32,4>)"));
}

} // namespace missed_rule_test
