// Opens the window on the scene that is named on the command line, or else on the first.
#include "samples/panels.hpp"
#include "window/sdl_window.hpp"

#include <iostream>
#include <thread>

namespace {

samples::Controls read_keys() {
    const Uint8* const down = SDL_GetKeyboardState(nullptr);
    const auto either = [down](SDL_Scancode a, SDL_Scancode b) {
        return down[a] != 0 || down[b] != 0 ? 1 : 0;
    };
    return {{either(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - either(SDL_SCANCODE_LEFT, SDL_SCANCODE_A),
             either(SDL_SCANCODE_DOWN, SDL_SCANCODE_S) - either(SDL_SCANCODE_UP, SDL_SCANCODE_W)},
            down[SDL_SCANCODE_SPACE] != 0};
}

void show(demo::SdlWindow& window, const samples::Scene& scene) {
    samples::Panels panels{scene};
    for (auto last = std::chrono::steady_clock::now(); window.begin_frame(); window.end_frame()) {
        for (const demo::Keystroke& keystroke : window.keystrokes()) {
            if (keystroke.key == SDLK_ESCAPE) {
                return;
            }
            panels.press(keystroke.key < 128 ? static_cast<char>(keystroke.key) : '\0');
        }
        // A little short of a refresh, so that this waits only where presenting the frame did not.
        std::this_thread::sleep_until(last + window.refresh_period() - std::chrono::milliseconds{1});
        const auto now = std::chrono::steady_clock::now();
        panels.frame(std::chrono::duration_cast<retick::Time>(now - std::exchange(last, now)), read_keys());
    }
}

} // namespace

int main(int argc, char** argv) {
    const std::span<const samples::Scene> scenes = samples::all_scenes();
    const auto scene = std::find_if(scenes.begin(), scenes.end(), [&](const samples::Scene& each) {
        return argc == 1 || (argc == 2 && SDL_strcasecmp(each.name, argv[1]) == 0);
    });
    if (scene == scenes.end()) {
        std::cerr << "Usage: retick-samples [SCENE], where the scenes are:";
        for (const samples::Scene& each : scenes) {
            std::cerr << ' ' << each.name;
        }
        std::cerr << '\n';
        return 2;
    }
    demo::SdlWindow window;
    if (const retick::Result<> opened = window.open("retick samples"); !opened) {
        std::cerr << opened.error().message << '\n';
        return 1;
    }
    show(window, *scene);
    return 0;
}
