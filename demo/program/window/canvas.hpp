// Draws shapes given in the arena's coordinates, as a camera sees them.
#pragma once

#include "arena/components.hpp"

#include <imgui.h>

#include <complex>
#include <span>
#include <string>

namespace demo {

/// A point or a vector for drawing. As a complex number it is turned and scaled by one multiplication.
using Point = std::complex<float>;

inline Point to_point(retick::Vec2 v) {
    return {v.x.to_float(), v.y.to_float()};
}

using Colour = ImU32;

inline constexpr Colour white = IM_COL32(255, 255, 255, 255);
inline constexpr Colour gold = IM_COL32(255, 214, 102, 255);
inline constexpr Colour steel = IM_COL32(128, 148, 200, 255);

Colour colour_of(retick::PlayerId player);
std::string colour_name(retick::PlayerId player);
/// Multiplies the opacity by `share`, from 0 to 1.
Colour faded(Colour colour, float share);

/// A number from 0 to 1 that depends on its arguments alone, for visual variety without stored state.
float noise(std::uint32_t a, std::uint32_t b);

class Canvas {
public:
    /// `centre` is the point of the arena in the middle of the window.
    Canvas(Point centre, float zoom);

    [[nodiscard]] Point centre() const { return centre_; }
    /// From the centre to a corner of the window.
    [[nodiscard]] Point reach() const { return half_window_ / zoom_; }
    [[nodiscard]] bool sees(Point at, float radius) const;

    void line(Point from, Point to, Colour colour, float width) const;
    void disc(Point at, float radius, Colour colour) const;
    void ring(Point at, float radius, Colour colour, float width) const;
    void box(Point from, Point to, Colour colour) const;
    /// A disc that fades to nothing at its edge.
    void glow(Point at, float radius, Colour colour) const;
    /// `corners` go clockwise about the origin, as a triangle fan. `turn` rotates and scales them.
    void shape(Point at, Point turn, std::span<const Point> corners, Colour fill, Colour edge) const;
    /// Centred on `at`.
    void text(Point at, const std::string& words, Colour colour) const;

private:
    [[nodiscard]] ImVec2 on_screen(Point at) const;
    void fan(Point at, Point turn, std::span<const Point> corners, Colour middle, Colour rim) const;

    ImDrawList* list_;
    Point half_window_;
    Point centre_;
    float zoom_;
};

} // namespace demo
