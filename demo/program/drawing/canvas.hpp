// Draws shapes given in the arena's coordinates, as a camera sees them.
#pragma once

#include "arena/components.hpp"
#include "program/drawing/palette.hpp"

#include <complex>
#include <span>
#include <string>

namespace demo {

/// A point or a vector for drawing. As a complex number it is turned and scaled by one multiplication.
using Point = std::complex<float>;

inline Point to_point(retick::Vec2 v) {
    return {v.x.to_float(), v.y.to_float()};
}

/// The window and the page each define the functions that draw.
class Canvas {
public:
    /// `centre` is the point of the arena in the middle of the window.
    Canvas(Point window_size, Point centre, float zoom)
        : half_window_(window_size / 2.0F), centre_(centre), zoom_(zoom) {}

    [[nodiscard]] Point centre() const { return centre_; }
    /// From the centre to a corner of the window.
    [[nodiscard]] Point reach() const { return half_window_ / zoom_; }
    [[nodiscard]] bool sees(Point at, float radius) const {
        const Point offset = at - centre_;
        return std::abs(offset.real()) < reach().real() + radius &&
               std::abs(offset.imag()) < reach().imag() + radius;
    }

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
    [[nodiscard]] Point on_screen(Point at) const { return (at - centre_) * zoom_ + half_window_; }

    Point half_window_;
    Point centre_;
    float zoom_;
};

} // namespace demo
