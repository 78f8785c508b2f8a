// A button in an input, whose every press reaches the step exactly once.
#pragma once

#include <retick/core/component.hpp>

#include <cstdint>

namespace retick {
namespace detail {
struct ButtonAccess;
}

/// Assign the device's state to it in each frame, or on each key event, and return it from the input
/// function. It remembers a press until that is called, however short the press was. No prediction and no
/// replacement repeats a press, and one that reaches the host too late for its tick applies on a later one.
class Button {
public:
    constexpr Button() noexcept = default;
    /// For an input that is made anew for each tick, as by a bot. It is pressed when `down` becomes true.
    constexpr Button(bool down) noexcept : state_(down ? down_bit : 0) {}

    constexpr Button& operator=(bool is_down) noexcept {
        const unsigned presses = state_ >> count_shift;
        const unsigned count = is_down && !down() ? presses % max_count + 1 : presses;
        state_ = static_cast<std::uint8_t>(count << count_shift | (is_down ? down_bit : 0U));
        return *this;
    }

    /// In a step: whether it has gone down since the player's last tick. It may be up again already.
    [[nodiscard]] constexpr bool pressed() const noexcept { return (state_ & pressed_bit) != 0; }
    /// Whether it is held.
    [[nodiscard]] constexpr bool down() const noexcept { return (state_ & down_bit) != 0; }

    friend constexpr bool operator==(Button, Button) = default;

private:
    friend struct detail::Describe<Button>;
    friend detail::ButtonAccess;

    static constexpr std::uint8_t down_bit = 1;
    static constexpr std::uint8_t pressed_bit = 2;
    // The other bits count presses from 1, so that a press shows without anything having to reset it.
    static constexpr unsigned count_shift = 2;
    static constexpr unsigned max_count = 63;

    std::uint8_t state_ = 0;
};

template <>
struct detail::Describe<Button> {
    static constexpr FieldInfo fields[] = {field_info<std::uint8_t>("state", offsetof(Button, state_))};
    static constexpr TypeInfo info = structure_info<Button>("retick::Button", fields);
};

} // namespace retick
