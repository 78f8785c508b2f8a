// Everything that differs between versions of Dear ImGui is in this file.
#include "window/imgui_backend.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace demo {
namespace {

// A texture id is a pointer in older versions, and a 64-bit integer in newer ones.
ImTextureID to_id(SDL_Texture* texture) {
    return reinterpret_cast<ImTextureID>(texture);
}

SDL_Texture* to_texture(ImTextureID id) {
    return reinterpret_cast<SDL_Texture*>(id);
}

SDL_Texture* create_texture(SDL_Renderer& renderer, const unsigned char* rgba, int width, int height) {
    SDL_Texture* texture =
        SDL_CreateTexture(&renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(texture, nullptr, rgba, 4 * width);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    return texture;
}

#ifdef IMGUI_HAS_TEXTURES

// From 1.92, glyphs are added to the font atlas as they are first drawn.
constexpr ImGuiBackendFlags texture_flags = ImGuiBackendFlags_RendererHasTextures;

void upload_textures(SDL_Renderer& renderer) {
    for (ImTextureData* data : ImGui::GetPlatformIO().Textures) {
        if (data->Status == ImTextureStatus_WantCreate) {
            data->SetTexID(to_id(create_texture(renderer, data->Pixels, data->Width, data->Height)));
            data->SetStatus(ImTextureStatus_OK);
        } else if (data->Status == ImTextureStatus_WantUpdates) {
            SDL_UpdateTexture(to_texture(data->GetTexID()), nullptr, data->Pixels, data->GetPitch());
            data->SetStatus(ImTextureStatus_OK);
        } else if (data->Status == ImTextureStatus_WantDestroy) {
            SDL_DestroyTexture(to_texture(data->GetTexID()));
            data->SetTexID(ImTextureID_Invalid);
            data->SetStatus(ImTextureStatus_Destroyed);
        }
    }
}

#else

constexpr ImGuiBackendFlags texture_flags = ImGuiBackendFlags_None;

void upload_font_atlas(SDL_Renderer& renderer) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    atlas.GetTexDataAsRGBA32(&pixels, &width, &height);
    atlas.SetTexID(to_id(create_texture(renderer, pixels, width, height)));
}

#endif

void set_mouse(ImVec2 position, bool down) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
    io.AddMousePosEvent(position.x, position.y);
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, down);
#else
    io.MousePos = position;
    io.MouseDown[ImGuiMouseButton_Left] = down;
#endif
}

void turn_wheel(float lines) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddMouseWheelEvent(0, lines);
#else
    ImGui::GetIO().MouseWheel += lines;
#endif
}

ImVec2 to_vector(SDL_Point point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

} // namespace

ImGuiBackend::ImGuiBackend(SDL_Renderer& renderer) : renderer_(renderer) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset | texture_flags;
}

ImGuiBackend::~ImGuiBackend() {
    ImGui::DestroyContext();
}

void ImGuiBackend::handle(const SDL_Event& event) {
    clicked_ = clicked_ || (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT);
    if (event.type == SDL_MOUSEWHEEL) {
        turn_wheel(static_cast<float>(event.wheel.y));
    }
}

void ImGuiBackend::begin_frame() {
#ifndef IMGUI_HAS_TEXTURES
    if (ImGui::GetFrameCount() == 0) {
        upload_font_atlas(renderer_);
    }
#endif
    ImGuiIO& io = ImGui::GetIO();
    SDL_Point size{};
    SDL_GetRendererOutputSize(&renderer_, &size.x, &size.y);
    io.DisplaySize = to_vector(size);

    const Uint64 now = SDL_GetPerformanceCounter();
    const Uint64 elapsed = std::max<Uint64>(now - std::exchange(last_frame_, now), 1); // Zero is an error.
    io.DeltaTime = static_cast<float>(elapsed) / static_cast<float>(SDL_GetPerformanceFrequency());

    SDL_Point mouse{};
    const bool held = (SDL_GetMouseState(&mouse.x, &mouse.y) & SDL_BUTTON_LMASK) != 0;
    set_mouse(to_vector(mouse), std::exchange(clicked_, false) || held);
    ImGui::NewFrame();
}

void ImGuiBackend::render() {
    ImGui::Render();
#ifdef IMGUI_HAS_TEXTURES
    upload_textures(renderer_);
#endif
    const ImDrawData& data = *ImGui::GetDrawData();
#if IMGUI_VERSION_NUM >= 18980
    const auto& lists = data.CmdLists;
#else
    const std::span lists{data.CmdLists, static_cast<std::size_t>(data.CmdListsCount)};
#endif
    for (const ImDrawList* list : lists) {
        draw(*list);
    }
    SDL_RenderSetClipRect(&renderer_, nullptr);
}

void ImGuiBackend::draw(const ImDrawList& list) {
    constexpr int stride = sizeof(ImDrawVert);
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const ImVec4& box = command.ClipRect;
        const SDL_Rect clip{static_cast<int>(box.x), static_cast<int>(box.y), static_cast<int>(box.z - box.x),
                            static_cast<int>(box.w - box.y)};
        if (clip.w <= 0 || clip.h <= 0 || command.ElemCount == 0) {
            continue;
        }
        const ImDrawVert& first = list.VtxBuffer.Data[command.VtxOffset];
        SDL_RenderSetClipRect(&renderer_, &clip);
        SDL_RenderGeometryRaw(&renderer_, to_texture(command.GetTexID()), &first.pos.x, stride,
                              reinterpret_cast<const SDL_Color*>(&first.col), stride, &first.uv.x, stride,
                              list.VtxBuffer.Size - static_cast<int>(command.VtxOffset),
                              list.IdxBuffer.Data + command.IdxOffset, static_cast<int>(command.ElemCount),
                              sizeof(ImDrawIdx));
    }
}

void push_font(ImFont* font) {
#ifdef IMGUI_HAS_TEXTURES
    ImGui::PushFont(font, font->LegacySize);
#else
    ImGui::PushFont(font);
#endif
}

void stroke_closed_path(ImDrawList& list, ImU32 colour, float width) {
#if IMGUI_VERSION_NUM >= 19280
    list.PathStroke(colour, width, ImDrawFlags_Closed);
#else
    list.PathStroke(colour, ImDrawFlags_Closed, width);
#endif
}

} // namespace demo
