// An SDL window on which Dear ImGui draws.
#pragma once

#include "window/imgui_backend.hpp"

#include <retick/core/result.hpp>

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace demo {

struct Fonts {
    ImFont* small = nullptr;
    ImFont* medium = nullptr;
    ImFont* large = nullptr;
};

/// A key that went down, the text that was typed, or both.
struct Keystroke {
    SDL_Keycode key = SDLK_UNKNOWN;
    std::string text{};

    [[nodiscard]] bool is_enter() const { return key == SDLK_RETURN || key == SDLK_KP_ENTER; }
};

class SdlWindow {
public:
    SdlWindow() = default;
    SdlWindow(const SdlWindow&) = delete;
    SdlWindow& operator=(const SdlWindow&) = delete;
    ~SdlWindow();

    /// Call it once, before anything else.
    retick::Result<> open(const char* title);

    /// Reads the pending events and starts a frame. False once the window has been asked to close.
    bool begin_frame();
    void end_frame();

    [[nodiscard]] const Fonts& fonts() const { return fonts_; }
    /// The keys that went down since the last frame, however briefly, in order.
    [[nodiscard]] std::span<const Keystroke> keystrokes() const { return keystrokes_; }
    /// Null if none is plugged in.
    [[nodiscard]] SDL_GameController* gamepad() const { return gamepad_; }
    /// The time from one refresh of the screen to the next.
    [[nodiscard]] std::chrono::microseconds refresh_period() const;

private:
    void choose_gamepad();

    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_GameController* gamepad_ = nullptr;
    std::optional<ImGuiBackend> imgui_;
    Fonts fonts_;
    std::vector<Keystroke> keystrokes_;
};

} // namespace demo
