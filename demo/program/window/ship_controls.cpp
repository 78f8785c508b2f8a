// Arrows or WASD and the space bar; or the left stick, the triggers and the face buttons.
#include "program/window/ship_controls.hpp"

#include <algorithm>

namespace demo {
namespace {

arena::Input read_keyboard(const SdlWindow& window) {
    const Uint8* held = SDL_GetKeyboardState(nullptr);
    const auto down = [&](SDL_Scancode key) {
        return held[key] != 0 ||
               std::ranges::count(window.keystrokes(), SDL_GetKeyFromScancode(key), &Keystroke::key) > 0;
    };
    const int right = down(SDL_SCANCODE_RIGHT) || down(SDL_SCANCODE_D) ? arena::full_turn : 0;
    const int left = down(SDL_SCANCODE_LEFT) || down(SDL_SCANCODE_A) ? arena::full_turn : 0;
    return {.turn = static_cast<std::int8_t>(right - left),
            .thrust = down(SDL_SCANCODE_UP) || down(SDL_SCANCODE_W),
            .fire = down(SDL_SCANCODE_SPACE)};
}

arena::Input read_gamepad(SDL_GameController* pad) {
    // A stick is never quite still. Coarse steps keep its input from changing, and being mispredicted, every
    // tick.
    constexpr int steps = 4;
    const auto axis = [pad](SDL_GameControllerAxis which) {
        return SDL_GameControllerGetAxis(pad, which) / 6600;
    };
    const auto button = [pad](SDL_GameControllerButton which) {
        return SDL_GameControllerGetButton(pad, which) != 0;
    };
    return {.turn = static_cast<std::int8_t>(axis(SDL_CONTROLLER_AXIS_LEFTX) * arena::full_turn / steps),
            .thrust = axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT) > 0 || button(SDL_CONTROLLER_BUTTON_B),
            .fire = axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT) > 0 || button(SDL_CONTROLLER_BUTTON_A)};
}

} // namespace

arena::Input read_ship_controls(const SdlWindow& window) {
    const arena::Input keys = read_keyboard(window);
    return keys == arena::Input{} && window.gamepad() != nullptr ? read_gamepad(window.gamepad()) : keys;
}

} // namespace demo
