// Each press of a Button is one shot, through predictions and replaced inputs.
#include "net/support/match_harness.hpp"

namespace buttons_test {

using namespace rig;

struct Pad {
    std::int8_t steer = 0;
    Button fire;
};
RETICK_STRUCT(Pad, steer, fire);

struct Guns {
    std::array<std::int32_t, 3> shots{};
    std::int32_t position = 0;
};
RETICK_COMPONENT(Guns, shots, position);

struct Bang {
    std::int32_t position = 0;
};
RETICK_STRUCT(Bang, position);

void step(World& world, const StepContext<Pad>& context) {
    Guns& guns = world.singleton<Guns>();
    for (const PlayerId player : context.players()) {
        guns.position += context.input(player).steer;
        if (context.input(player).fire.pressed()) {
            ++guns.shots.at(player.index);
            context.emit(Bang{guns.position});
        }
    }
}

/// Three players who tap in one frame of every 13, and steer so that every prediction is wrong.
struct Shooters : Rig {
    Shooters(const NetworkConditions& conditions, MatchSettings match) : Rig(conditions) {
        match.players = 3;
        match.end_tick = Tick{900};
        for (std::size_t i = 0; i < 3; ++i) {
            const Game game{World{SchemaBuilder{}.singletons<Guns>().build()}, step,
                            [this, i](PlayerId, Tick) { return pads.at(i); }};
            Node& node = admit(i == 0 ? host({.match = match}, game) : join({}, game));
            node.after_update = [this, i, &node, frame = 0]() mutable {
                pads.at(i).steer = static_cast<std::int8_t>(++frame % 7);
                if (const Tick tick = node->world().tick();
                    frame % 13 == 0 && tick > Tick{5} && tick < Tick{780}) {
                    pads.at(i).fire = true;
                    pads.at(i).fire = false;
                    ++taps.at(i);
                }
                sounds.at(i) += static_cast<std::int32_t>(node->events().size());
            };
        }
    }

    std::array<Pad, 3> pads{};
    std::array<std::int32_t, 3> taps{};
    std::array<std::int32_t, 3> sounds{};
};

TEST(Buttons, EachTapIsOneShotAndOneSoundOnEveryPeer) {
    Shooters match{bad_network, {}};
    ASSERT_TRUE(match.run_out());
    const std::int32_t all = match.taps[0] + match.taps[1] + match.taps[2];
    EXPECT_GT(all, 150);
    for (std::size_t i = 0; i < 3; ++i) {
        EXPECT_EQ(match[i]->confirmed_world().singleton<Guns>().shots, match.taps);
        EXPECT_GT(match[i]->stats().rollbacks, 300U);
        EXPECT_EQ(match.sounds.at(i), all);
    }
}

TEST(Buttons, APressSurvivesAReplacedInput) {
    Shooters match{good_network, {.replace_late_inputs = true, .adaptive_delay = false}};
    ASSERT_TRUE(match.run_to(match[0], 30));
    match[2].tap.wire.set_conditions({.latency = 180ms, .jitter = 100ms});
    ASSERT_TRUE(match.run_out());
    EXPECT_GT(match[0]->stats().replaced_inputs[2], 200U);
    EXPECT_EQ(match[0]->confirmed_world().singleton<Guns>().shots, match.taps);
}

} // namespace buttons_test
