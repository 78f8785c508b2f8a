// The text over the arena: scores, the clock, hints and banners.
#pragma once

#include "program/drawing/canvas.hpp"
#include "program/drawing/scores.hpp"
#include "program/drivers/driver.hpp"
#include "window/sdl_window.hpp"

#include <retick/imgui/row.hpp>

namespace demo {

using retick::imgui::show_row;

void set_hud_style();

/// Begins a window without decorations. `anchor` runs from (0, 0), top left, to (1, 1), bottom right.
/// `ImGui::End` ends it.
void begin_panel(const char* name, ImVec2 anchor);

void centred_text(const std::string& text, ImFont* font, Colour colour, float width);

void show_scores(const Scene& scene, const Fonts& fonts);
void show_clock(const Scene& scene, const Fonts& fonts);
/// The tick and the confirmed hash, as rows of the current panel.
void show_state(const Scene& scene);
void show_hint(const std::string& text);
/// Under the clock, where it hides no ship.
void show_notice(const std::string& text);
/// In the middle of the window.
void show_banner(const std::string& title, const std::string& detail, const Fonts& fonts);

} // namespace demo
