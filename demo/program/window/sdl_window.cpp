// Starts SDL and Dear ImGui, and draws Dear ImGui's triangles with SDL's renderer.
#include "program/window/sdl_window.hpp"

#include <backends/imgui_impl_sdl.h>

#include <array>
#include <filesystem>
#include <span>

namespace demo {
namespace {

constexpr std::array font_files{"/usr/share/fonts/truetype/dejavu/DejaVuSansMono-Bold.ttf",
                                "/usr/share/fonts/dejavu-sans-mono-fonts/DejaVuSansMono-Bold.ttf",
                                "/usr/share/fonts/TTF/DejaVuSansMono-Bold.ttf"};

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
            return atlas.AddFontFromFileTTF(file, pixels);
        }
    }
    ImFontConfig built_in;
    built_in.SizePixels = pixels;
    return atlas.AddFontDefault(&built_in);
}

} // namespace

SdlWindow::~SdlWindow() {
    if (ImGui::GetCurrentContext() != nullptr) {
        ImGui_ImplSDL2_Shutdown();
        ImGui::DestroyContext();
    }
    if (renderer_ != nullptr) {
        SDL_DestroyRenderer(renderer_);
    }
    SDL_Quit();
}

retick::Result<> SdlWindow::open() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || is_headless_driver()) {
        return retick::Error{
            retick::ErrorCode::not_found,
            "--window needs a display, and none could be opened (is DISPLAY or WAYLAND_DISPLAY set?)"};
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // If it fails there is still the keyboard.
    window_ = SDL_CreateWindow("retick arena", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720,
                               SDL_WINDOW_RESIZABLE);
    if (window_ == nullptr) {
        return sdl_error("cannot open a window");
    }
    SDL_SetWindowMinimumSize(window_, 960, 540);
    renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_PRESENTVSYNC);
    if (renderer_ == nullptr) {
        return sdl_error("cannot draw in the window");
    }
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    ImGui_ImplSDL2_InitForSDLRenderer(window_);
    load_fonts();
    return {};
}

void SdlWindow::load_fonts() {
    fonts_ = {.small = add_font(14), .medium = add_font(20), .large = add_font(44)};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    atlas.GetTexDataAsRGBA32(&pixels, &width, &height);
    SDL_Texture* texture =
        SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(texture, nullptr, pixels, 4 * width);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    atlas.SetTexID(texture); // The renderer owns it.
}

bool SdlWindow::begin_frame() {
    bool open = true;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        ImGui_ImplSDL2_ProcessEvent(&event);
        open = open && event.type != SDL_QUIT;
        if (event.type == SDL_KEYDOWN && event.key.repeat == 0) {
            presses_.push_back(event.key.keysym.sym);
        } else if (event.type == SDL_CONTROLLERDEVICEADDED || event.type == SDL_CONTROLLERDEVICEREMOVED) {
            choose_gamepad();
        }
    }
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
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
    presses_.clear();
    ImGui::Render();
    SDL_RenderSetClipRect(renderer_, nullptr);
    SDL_SetRenderDrawColor(renderer_, 8, 10, 24, 255);
    SDL_RenderClear(renderer_);
    const ImDrawData& data = *ImGui::GetDrawData();
    for (const ImDrawList* list : std::span{data.CmdLists, static_cast<std::size_t>(data.CmdListsCount)}) {
        draw(*list);
    }
    SDL_RenderPresent(renderer_);
}

void SdlWindow::draw(const ImDrawList& list) {
    constexpr int stride = sizeof(ImDrawVert);
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const ImVec4& box = command.ClipRect;
        const SDL_Rect clip{static_cast<int>(box.x), static_cast<int>(box.y), static_cast<int>(box.z - box.x),
                            static_cast<int>(box.w - box.y)};
        if (clip.w <= 0 || clip.h <= 0 || command.ElemCount == 0) {
            continue;
        }
        const ImDrawVert& first = list.VtxBuffer.Data[command.VtxOffset];
        SDL_RenderSetClipRect(renderer_, &clip);
        SDL_RenderGeometryRaw(renderer_, static_cast<SDL_Texture*>(command.GetTexID()), &first.pos.x, stride,
                              reinterpret_cast<const SDL_Color*>(&first.col), stride, &first.uv.x, stride,
                              list.VtxBuffer.Size - static_cast<int>(command.VtxOffset),
                              list.IdxBuffer.Data + command.IdxOffset, static_cast<int>(command.ElemCount),
                              sizeof(ImDrawIdx));
    }
}

std::chrono::microseconds SdlWindow::refresh_period() const {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode);
    return std::chrono::microseconds{1'000'000 / std::max(mode.refresh_rate, 60)};
}

} // namespace demo
