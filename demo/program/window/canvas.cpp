// Shapes on Dear ImGui's draw list.
#include "program/window/canvas.hpp"

#include "program/window/imgui_backend.hpp"

#include <retick/core/random.hpp>

#include <algorithm>
#include <array>
#include <numbers>

namespace demo {

namespace {

struct PlayerColour {
    const char* name;
    float hue;
};

// Each further eight players get these again, with a number after the name, and paler or deeper.
constexpr std::array<PlayerColour, 8> player_colours{{{"CYAN", 0.52F},
                                                      {"PINK", 0.92F},
                                                      {"LIME", 0.27F},
                                                      {"AMBER", 0.08F},
                                                      {"LILAC", 0.77F},
                                                      {"LEMON", 0.16F},
                                                      {"MINT", 0.42F},
                                                      {"RED", 0}}};

} // namespace

Colour colour_of(retick::PlayerId player) {
    constexpr std::array saturations{0.66F, 0.32F, 0.9F, 0.48F};
    const std::size_t round = player.index / player_colours.size();
    return ImColor::HSV(player_colours[player.index % player_colours.size()].hue,
                        saturations[round % saturations.size()], round < saturations.size() ? 1 : 0.8F);
}

std::string colour_name(retick::PlayerId player) {
    const std::size_t round = player.index / player_colours.size();
    return std::string{player_colours[player.index % player_colours.size()].name} +
           (round == 0 ? "" : " " + std::to_string(round + 1));
}

Colour faded(Colour colour, float share) {
    const float opacity = static_cast<float>(colour >> IM_COL32_A_SHIFT) * std::clamp(share, 0.0F, 1.0F);
    return (colour & ~IM_COL32_A_MASK) | static_cast<Colour>(opacity) << IM_COL32_A_SHIFT;
}

float noise(std::uint32_t a, std::uint32_t b) {
    return retick::Random{a, b}.fraction().to_float();
}

Canvas::Canvas(Point centre, float zoom)
    : list_(ImGui::GetBackgroundDrawList()),
      half_window_(ImGui::GetIO().DisplaySize.x / 2, ImGui::GetIO().DisplaySize.y / 2), centre_(centre),
      zoom_(zoom) {}

bool Canvas::sees(Point at, float radius) const {
    const Point offset = at - centre_;
    return std::abs(offset.real()) < reach().real() + radius &&
           std::abs(offset.imag()) < reach().imag() + radius;
}

ImVec2 Canvas::on_screen(Point at) const {
    const Point pixel = (at - centre_) * zoom_ + half_window_;
    return {pixel.real(), pixel.imag()};
}

void Canvas::line(Point from, Point to, Colour colour, float width) const {
    list_->AddLine(on_screen(from), on_screen(to), colour, width * zoom_);
}

void Canvas::disc(Point at, float radius, Colour colour) const {
    list_->AddCircleFilled(on_screen(at), radius * zoom_, colour);
}

void Canvas::ring(Point at, float radius, Colour colour, float width) const {
    list_->AddCircle(on_screen(at), radius * zoom_, colour, 0, width * zoom_);
}

void Canvas::box(Point from, Point to, Colour colour) const {
    list_->AddRectFilled(on_screen(from), on_screen(to), colour);
}

void Canvas::glow(Point at, float radius, Colour colour) const {
    static const auto circle = [] {
        std::array<Point, 16> corners;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            corners[i] = std::polar(1.0F, static_cast<float>(i) * std::numbers::pi_v<float> / 8);
        }
        return corners;
    }();
    fan(at, radius, circle, colour, faded(colour, 0));
}

void Canvas::shape(Point at, Point turn, std::span<const Point> corners, Colour fill, Colour edge) const {
    fan(at, turn, corners, fill, fill);
    for (const Point corner : corners) {
        list_->PathLineTo(on_screen(at + corner * turn));
    }
    stroke_closed_path(*list_, edge, 1.9F * zoom_);
}

void Canvas::fan(Point at, Point turn, std::span<const Point> corners, Colour middle, Colour rim) const {
    const ImVec2 plain = ImGui::GetFontTexUvWhitePixel();
    list_->PrimReserve(3 * static_cast<int>(corners.size()), 3 * static_cast<int>(corners.size()));
    for (std::size_t i = 0; i < corners.size(); ++i) {
        list_->PrimVtx(on_screen(at), plain, middle);
        list_->PrimVtx(on_screen(at + corners[i] * turn), plain, rim);
        list_->PrimVtx(on_screen(at + corners[(i + 1) % corners.size()] * turn), plain, rim);
    }
}

void Canvas::text(Point at, const std::string& words, Colour colour) const {
    const ImVec2 size = ImGui::CalcTextSize(words.c_str());
    const ImVec2 middle = on_screen(at);
    list_->AddText({middle.x - size.x / 2, middle.y - size.y / 2}, colour, words.c_str());
}

} // namespace demo
