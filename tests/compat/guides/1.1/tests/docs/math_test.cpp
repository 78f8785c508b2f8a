// The code that docs/guide/math.md and docs/guide/determinism.md show.
#include <retick/core/fixed_text.hpp>
#include <retick/core/inline_string.hpp>
#include <retick/core/math.hpp>
#include <retick/core/random.hpp>
#include <retick/core/vec.hpp>
#include <retick/core/world.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace math_test {

TEST(MathDocs, Numbers) {
    using namespace retick::literals;

    retick::Fixed speed = 3; // integers convert
    speed *= 1.5_fx;         // constants are exact; a bare 1.5 does not compile
    const retick::Vec2 step = retick::rotate({speed, 0}, retick::pi / 2) / 60;
    const float on_screen = step.y.to_float(); // for drawing only

    EXPECT_EQ(to_string(speed), "4.5");
    EXPECT_FLOAT_EQ(on_screen, 0.075F);
}

TEST(MathDocs, RandomNumbers) {
    using namespace retick::literals;
    retick::SchemaBuilder builder;
    builder.singletons<retick::Random>();
    retick::World world{builder.build({.max_entities = 1})};
    const std::uint64_t match_seed = 7;

    auto& random = world.singleton<retick::Random>();
    random = retick::Random{match_seed};
    const int die = random.between(1, 6);
    const bool critical = random.chance(0.05_fx);

    retick::Random same{match_seed};
    EXPECT_EQ(die, same.below(6) + 1);
    EXPECT_EQ(critical, same.fraction() < 0.05_fx);
}

struct Waypoint {
    retick::Vec2 position;
    retick::Entity escort;
};
RETICK_STRUCT(Waypoint, position, escort);

struct Patrol {
    retick::InlineString<16> name = "north gate";
    retick::InlineVector<Waypoint, 8> route;
};
RETICK_COMPONENT(Patrol, name, route);

TEST(MathDocs, Containers) {
    retick::SchemaBuilder builder;
    builder.components<Patrol, retick::Fixed, retick::Random>();
    retick::World world{builder.build({.max_entities = 1})};
    const retick::Entity guard = world.create(Patrol{}, retick::Fixed{2}, retick::Random{3});
    const retick::World past = world;

    world.get<Patrol>(guard).route.push_back({{1, 2}, guard});
    world.get<retick::Fixed>(guard) += world.get<retick::Random>(guard).fraction();
    world = past;

    EXPECT_EQ(world.get<Patrol>(guard).name, "north gate");
    EXPECT_TRUE(world.get<Patrol>(guard).route.empty());
    EXPECT_EQ(world.get<retick::Fixed>(guard), 2);
    EXPECT_EQ(world.get<retick::Random>(guard), retick::Random{3});
}

TEST(DeterminismDocs, BracesFixTheOrderOfDraws) {
    retick::Random random{1};

    const retick::Vec2 spot{random.fraction(), random.fraction()}; // braces run left to right
    const retick::Fixed first = random.fraction();                 // not fraction() - fraction()
    const retick::Fixed spread = first - random.fraction();

    retick::Random same{1};
    std::array<retick::Fixed, 4> draws;
    std::generate(draws.begin(), draws.end(), [&] { return same.fraction(); });
    EXPECT_EQ(spot, (retick::Vec2{draws[0], draws[1]}));
    EXPECT_EQ(spread, draws[2] - draws[3]);
}

} // namespace math_test
