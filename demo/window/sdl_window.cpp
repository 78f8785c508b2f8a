// Opens the window, loads the fonts and reads the events.
#include "window/sdl_window.hpp"

#include <array>
#include <filesystem>
#include <utility>

namespace demo {
namespace {

constexpr std::array font_files{"/usr/share/fonts/truetype/dejavu/DejaVuSansMono-Bold.ttf",
                                "/usr/share/fonts/dejavu-sans-mono-fonts/DejaVuSansMono-Bold.ttf",
                                "/usr/share/fonts/TTF/DejaVuSansMono-Bold.ttf"};

constexpr std::array<ImWchar, 5> latin_greek_and_cyrillic{0x20, 0x17F, 0x386, 0x491, 0};

retick::Error sdl_error(const std::string& what) {
    return {retick::ErrorCode::io, what + ": " + SDL_GetError()};
}

/// With no display SDL falls back on a driver that shows nothing, and the match would be played unseen.
bool is_headless_driver() {
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    return (driver == "offscreen" || driver == "dummy") && SDL_GetHint("SDL_VIDEODRIVER") == nullptr;
}

ImFont* add_font(float pixels) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    for (const char* file : font_files) {
        if (std::filesystem::exists(file)) {
            return atlas.AddFontFromFileTTF(file, pixels, nullptr, latin_greek_and_cyrillic.data());
        }
    }
    ImFontConfig built_in;
    built_in.SizePixels = pixels;
    return atlas.AddFontDefault(&built_in);
}

} // namespace

SdlWindow::~SdlWindow() {
    imgui_.reset();
    if (renderer_ != nullptr) {
        SDL_DestroyRenderer(renderer_);
    }
    SDL_Quit();
}

retick::Result<> SdlWindow::open(const char* title) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || is_headless_driver()) {
        return retick::Error{
            retick::ErrorCode::not_found,
            "the window needs a display, and none could be opened (is DISPLAY or WAYLAND_DISPLAY set?)"};
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // If it fails there is still the keyboard.
    window_ = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720,
                               SDL_WINDOW_RESIZABLE);
    if (window_ == nullptr) {
        return sdl_error("cannot open a window");
    }
    SDL_SetWindowMinimumSize(window_, 960, 540);
    renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_PRESENTVSYNC);
    if (renderer_ == nullptr) {
        return sdl_error("cannot draw in the window");
    }
    imgui_.emplace(*renderer_);
    fonts_ = {.small = add_font(14), .medium = add_font(20), .large = add_font(44)};
    return {};
}

bool SdlWindow::begin_frame() {
    bool open = true;
    Uint32 last_type = SDL_FIRSTEVENT;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        imgui_->handle(event);
        const bool follows_key = std::exchange(last_type, event.type) == SDL_KEYDOWN &&
                                 !keystrokes_.empty() && keystrokes_.back().text.empty();
        open = open && event.type != SDL_QUIT;
        if (event.type == SDL_KEYDOWN && (event.key.repeat == 0 || event.key.keysym.sym == SDLK_BACKSPACE)) {
            keystrokes_.push_back({event.key.keysym.sym});
        } else if (event.type == SDL_TEXTINPUT) {
            (follows_key ? keystrokes_.back() : keystrokes_.emplace_back()).text = event.text.text;
        } else if (event.type == SDL_CONTROLLERDEVICEADDED || event.type == SDL_CONTROLLERDEVICEREMOVED) {
            choose_gamepad();
        }
    }
    imgui_->begin_frame();
    return open;
}

void SdlWindow::choose_gamepad() {
    SDL_GameControllerClose(gamepad_);
    gamepad_ = nullptr;
    for (int i = 0; i < SDL_NumJoysticks() && gamepad_ == nullptr; ++i) {
        gamepad_ = SDL_GameControllerOpen(i);
    }
}

void SdlWindow::end_frame() {
    keystrokes_.clear();
    SDL_SetRenderDrawColor(renderer_, 8, 10, 24, 255);
    SDL_RenderClear(renderer_);
    imgui_->render();
    SDL_RenderPresent(renderer_);
}

std::chrono::microseconds SdlWindow::refresh_period() const {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode);
    return std::chrono::microseconds{1'000'000 / std::max(mode.refresh_rate, 60)};
}

} // namespace demo
