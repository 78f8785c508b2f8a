// Connects Dear ImGui 1.86 or later to SDL2.
//
// Dear ImGui has SDL backends of its own, but their names change between versions and packages leave them
// out: neither Debian 12's library nor conda-forge's has the renderer.
#pragma once

#include <SDL.h>
#include <imgui.h>

namespace demo {

/// Owns the Dear ImGui context. It passes on the mouse but no keys, which no widget here uses.
class ImGuiBackend {
public:
    /// `renderer` must outlive the backend. It owns the textures.
    explicit ImGuiBackend(SDL_Renderer& renderer);
    ImGuiBackend(const ImGuiBackend&) = delete;
    ImGuiBackend& operator=(const ImGuiBackend&) = delete;
    ~ImGuiBackend();

    void handle(const SDL_Event& event);
    /// Add all fonts before the first call.
    void begin_frame();
    /// Ends the frame and draws it.
    void render();

private:
    void draw(const ImDrawList& list);

    SDL_Renderer& renderer_;
    Uint64 last_frame_ = SDL_GetPerformanceCounter();
    bool clicked_ = false; ///< Since the last frame, however briefly.
};

/// `ImGui::PushFont`, at the size that the font was loaded with.
void push_font(ImFont* font);

/// Draws the list's current path as a closed outline.
void stroke_closed_path(ImDrawList& list, ImU32 colour, float width);

} // namespace demo
