// The panels that every kind of match has.
#include "program/window/hud.hpp"

#include "program/drawing/scores.hpp"

namespace demo {
namespace {

constexpr float margin = 14;
constexpr int max_scores = 16; // The local player's is shown too, whatever its rank.

} // namespace

void set_hud_style() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 8;
    style.FrameRounding = 4;
    style.GrabRounding = 4;
    style.WindowPadding = {12, 10};
    style.WindowMinSize = {1, 1};
    style.Colors[ImGuiCol_WindowBg] = ImColor{9, 12, 28, 232};
    style.Colors[ImGuiCol_Border] = ImColor{faded(steel, 0.35F)};
    style.Colors[ImGuiCol_Text] = ImColor{224, 232, 255};
    style.Colors[ImGuiCol_TextDisabled] = ImColor{steel};
    style.Colors[ImGuiCol_FrameBg] = ImColor{faded(steel, 0.16F)};
    style.Colors[ImGuiCol_PlotHistogram] = ImColor{gold};
}

void begin_panel(const char* name, ImVec2 anchor) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos(
        {margin + anchor.x * (size.x - 2 * margin), margin + anchor.y * (size.y - 2 * margin)},
        ImGuiCond_Always, anchor);
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoNav);
}

void centred_text(const std::string& text, ImFont* font, Colour colour, float width) {
    push_font(font);
    ImGui::SetCursorPosX(ImGui::GetStyle().WindowPadding.x +
                         (width - ImGui::CalcTextSize(text.c_str()).x) / 2);
    ImGui::TextColored(ImColor{colour}, "%s", text.c_str());
    ImGui::PopFont();
}

void show_scores(const Scene& scene, const Fonts& fonts) {
    const std::vector<arena::Ship> ships = ranking(scene);
    if (ships.empty()) {
        return;
    }
    begin_panel("scores", {0, 0});
    push_font(ships.size() <= 8 ? fonts.medium : fonts.small);
    int shown = 0;
    for (const arena::Ship& ship : ships) {
        if (shown >= max_scores && ship.player != scene.local_player) {
            continue;
        }
        ++shown;
        ImGui::Text("%5d", ship.score);
        ImGui::SameLine();
        ImGui::TextColored(ImColor{colour_of(ship.player)}, "%s", name_of(ship.player, scene).c_str());
    }
    if (shown < std::ssize(ships)) {
        ImGui::TextDisabled("and %d more", static_cast<int>(ships.size()) - shown);
    }
    ImGui::PopFont();
    ImGui::End();
}

void show_clock(const Scene& scene, const Fonts& fonts) {
    const long long seconds = clock_seconds(scene);
    begin_panel("clock", {0.5F, 0});
    push_font(fonts.large);
    ImGui::TextColored(ImColor{scene.end && seconds <= 10 ? gold : faded(white, 0.85F)}, "%lld:%02lld",
                       seconds / 60, seconds % 60);
    ImGui::PopFont();
    ImGui::End();
}

void show_state(const Scene& scene) {
    show_row("tick", std::to_string(scene.current.tick().value));
    show_row("confirmed", std::to_string(scene.confirmed.tick().value));
    show_row("hash", to_string(retick::hash(scene.confirmed)));
    show_row("entities", std::to_string(scene.current.size()));
}

void show_hint(const std::string& text) {
    begin_panel("hint", {0.5F, 1});
    ImGui::TextDisabled("%s", text.c_str());
    ImGui::End();
}

void show_notice(const std::string& text) {
    begin_panel("notice", {0.5F, 0.12F});
    ImGui::TextColored(ImColor{gold}, "%s", text.c_str());
    ImGui::End();
}

void show_banner(const std::string& title, const std::string& detail, const Fonts& fonts) {
    constexpr float width = 640;
    begin_panel("banner", {0.5F, 0.4F});
    ImGui::Dummy({width, 8});
    centred_text(title, fonts.large, gold, width);
    if (ImGui::CalcTextSize(detail.c_str()).x <= width) {
        centred_text(detail, fonts.small, white, width);
    } else {
        ImGui::PushTextWrapPos(width);
        ImGui::TextUnformatted(detail.c_str());
        ImGui::PopTextWrapPos();
    }
    ImGui::Dummy({width, 8});
    ImGui::End();
}

} // namespace demo
