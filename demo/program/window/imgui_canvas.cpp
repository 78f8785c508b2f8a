// Shapes on Dear ImGui's draw list.
#include "program/drawing/canvas.hpp"
#include "window/imgui_backend.hpp"

#include <array>
#include <numbers>

namespace demo {
namespace {

static_assert(rgba(1, 2, 3, 4) == IM_COL32(1, 2, 3, 4));

ImDrawList& draw_list() {
    return *ImGui::GetBackgroundDrawList();
}

ImVec2 pixel(Point at) {
    return {at.real(), at.imag()};
}

/// `at` and `turn` are in pixels.
void fan(Point at, Point turn, std::span<const Point> corners, Colour middle, Colour rim) {
    const ImVec2 plain = ImGui::GetFontTexUvWhitePixel();
    ImDrawList& list = draw_list();
    list.PrimReserve(3 * static_cast<int>(corners.size()), 3 * static_cast<int>(corners.size()));
    for (std::size_t i = 0; i < corners.size(); ++i) {
        list.PrimVtx(pixel(at), plain, middle);
        list.PrimVtx(pixel(at + corners[i] * turn), plain, rim);
        list.PrimVtx(pixel(at + corners[(i + 1) % corners.size()] * turn), plain, rim);
    }
}

} // namespace

void Canvas::line(Point from, Point to, Colour colour, float width) const {
    draw_list().AddLine(pixel(on_screen(from)), pixel(on_screen(to)), colour, width * zoom_);
}

void Canvas::disc(Point at, float radius, Colour colour) const {
    draw_list().AddCircleFilled(pixel(on_screen(at)), radius * zoom_, colour);
}

void Canvas::ring(Point at, float radius, Colour colour, float width) const {
    draw_list().AddCircle(pixel(on_screen(at)), radius * zoom_, colour, 0, width * zoom_);
}

void Canvas::box(Point from, Point to, Colour colour) const {
    draw_list().AddRectFilled(pixel(on_screen(from)), pixel(on_screen(to)), colour);
}

void Canvas::glow(Point at, float radius, Colour colour) const {
    static const auto circle = [] {
        std::array<Point, 16> corners;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            corners[i] = std::polar(1.0F, static_cast<float>(i) * std::numbers::pi_v<float> / 8);
        }
        return corners;
    }();
    fan(on_screen(at), radius * zoom_, circle, colour, faded(colour, 0));
}

void Canvas::shape(Point at, Point turn, std::span<const Point> corners, Colour fill, Colour edge) const {
    fan(on_screen(at), turn * zoom_, corners, fill, fill);
    for (const Point corner : corners) {
        draw_list().PathLineTo(pixel(on_screen(at + corner * turn)));
    }
    stroke_closed_path(draw_list(), edge, 1.9F * zoom_);
}

void Canvas::text(Point at, const std::string& words, Colour colour) const {
    const ImVec2 size = ImGui::CalcTextSize(words.c_str());
    const ImVec2 middle = pixel(on_screen(at));
    draw_list().AddText({middle.x - size.x / 2, middle.y - size.y / 2}, colour, words.c_str());
}

} // namespace demo
