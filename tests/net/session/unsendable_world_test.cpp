// A world that is past the limits of a save can be played, but not sent. Both ends are told why.
#include "net/support/match_harness.hpp"

#include <gmock/gmock.h>

namespace unsendable_world_test {

using namespace rig;
using testing::HasSubstr;

template <int Depth>
struct Nested {
    using Type = std::array<typename Nested<Depth - 1>::Type, 1>;
};
template <>
struct Nested<0> {
    using Type = std::uint8_t;
};

struct TooDeep {
    Nested<20>::Type value{};
};
RETICK_COMPONENT(TooDeep, value);

Game make_game(bool is_faulty) {
    SchemaBuilder builder;
    builder.components<TooDeep>();
    return {.world = World{builder.build()},
            .step = [is_faulty](World& world, const StepContext<None>& context) {
                if (is_faulty && context.tick() == Tick{5}) {
                    world.create();
                }
            }};
}

TEST(UnsendableWorld, RefusesALateJoinerWithTheCause) {
    Rig rig{good_network};
    const Node& host = rig.host({.start_with = 1}, make_game(false));
    const Node& late = rig.join({}, make_game(false));
    ASSERT_TRUE(rig.run_until([&] { return late.is_over(); }, 1s));
    EXPECT_EQ(late.reason(), EndReason::over_limit);
    EXPECT_THAT(late.message(), HasSubstr("the host's world cannot be sent"));
    EXPECT_THAT(late.message(), HasSubstr("16 deep"));
    EXPECT_EQ(host->state(), SessionState::running);
}

TEST(UnsendableWorld, GivesTheCauseInADesyncReport) {
    Rig rig{good_network};
    const Node& host = rig.host({}, make_game(false));
    const Node& faulty = rig.join({}, make_game(true));
    ASSERT_TRUE(rig.run_until([&] { return faulty.is_over(); }, 3s));
    EXPECT_EQ(faulty.reason(), EndReason::desync);
    for (const Node* node : {&host, &faulty}) {
        EXPECT_THAT((*node)->desync()->text, HasSubstr("tick 6: the worlds cannot be compared"));
        EXPECT_THAT((*node)->desync()->text, HasSubstr("16 deep"));
    }
}

} // namespace unsendable_world_test
