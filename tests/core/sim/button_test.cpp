#include <retick/core/inline_vector.hpp>
#include <retick/core/tick_inputs.hpp>

#include <gtest/gtest.h>

namespace button_test {

using namespace retick;

struct Pad {
    std::int16_t steer = 0;
    Button fire;
    InlineVector<Button, 2> extra;
};
RETICK_STRUCT(Pad, steer, fire, extra);

class Buttons : public testing::Test {
protected:
    Buttons() { inputs_.set_status({}, PlayerStatus::present); }

    /// What a step sees on the next tick.
    Pad step_with(const Pad& pad) {
        inputs_.next_tick();
        inputs_.set_input({}, pad);
        inputs_.set_input({}, pad);
        return inputs_.input<Pad>({});
    }

    TickInputs inputs_{1, to_bytes(Pad{}).size()};
};

TEST_F(Buttons, ATapBetweenTwoTicksIsOnePress) {
    Pad pad;
    pad.extra.resize(2);
    for (int tap = 0; tap < 200; ++tap) {
        pad.fire = true;
        pad.fire = false;
        pad.extra[1] = true;
        pad.extra[1] = false;
        const Pad seen = step_with(pad);
        ASSERT_TRUE(seen.fire.pressed() && !seen.fire.down());
        ASSERT_TRUE(seen.extra[1].pressed() && !seen.extra[0].pressed());
        ASSERT_FALSE(step_with(pad).fire.pressed());
    }
}

TEST_F(Buttons, AHeldButtonIsPressedOnceHoweverItIsSet) {
    const auto presses = [&](const auto& make) {
        int count = 0;
        for (const bool is_down : {false, true, true, true, false, true, true, false}) {
            const Button seen = step_with(make(is_down)).fire;
            EXPECT_EQ(seen.down(), is_down);
            count += seen.pressed() ? 1 : 0;
        }
        return count;
    };
    Pad kept;
    EXPECT_EQ(presses([&](bool is_down) {
                  kept.fire = is_down;
                  return kept;
              }),
              2);
    EXPECT_EQ(presses([](bool is_down) { return Pad{.fire = is_down}; }), 2);
    EXPECT_EQ(presses([](bool is_down) {
                  Pad fresh;
                  fresh.fire = is_down;
                  return fresh;
              }),
              2);
}

TEST_F(Buttons, AnInputThatRepeatsIsNotPressedAgain) {
    ASSERT_TRUE(step_with({.fire = true}).fire.pressed());
    inputs_.next_tick();
    EXPECT_TRUE(inputs_.input<Pad>({}).fire.down());
    EXPECT_FALSE(inputs_.input<Pad>({}).fire.pressed());
}

} // namespace button_test
