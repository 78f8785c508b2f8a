// Shapes on the page's canvas, through canvas.js.
#include "program/drawing/canvas.hpp"

#include <array>
#include <vector>

extern "C" {
/// A width of 0 fills. `points` are pairs of floats, and more than two make a closed path.
void paint_path(const demo::Point* points, std::size_t count, demo::Colour colour, float width);
void paint_circle(float x, float y, float radius, demo::Colour colour, float width);
void paint_box(float x, float y, float width, float height, demo::Colour colour);
void paint_glow(float x, float y, float radius, demo::Colour colour);
void paint_text(float x, float y, const char* text, demo::Colour colour);
}

namespace demo {

void Canvas::line(Point from, Point to, Colour colour, float width) const {
    const std::array ends{on_screen(from), on_screen(to)};
    paint_path(ends.data(), ends.size(), colour, width * zoom_);
}

void Canvas::disc(Point at, float radius, Colour colour) const {
    ring(at, radius, colour, 0);
}

void Canvas::ring(Point at, float radius, Colour colour, float width) const {
    paint_circle(on_screen(at).real(), on_screen(at).imag(), radius * zoom_, colour, width * zoom_);
}

void Canvas::box(Point from, Point to, Colour colour) const {
    const Point size = (to - from) * zoom_;
    paint_box(on_screen(from).real(), on_screen(from).imag(), size.real(), size.imag(), colour);
}

void Canvas::glow(Point at, float radius, Colour colour) const {
    paint_glow(on_screen(at).real(), on_screen(at).imag(), radius * zoom_, colour);
}

void Canvas::shape(Point at, Point turn, std::span<const Point> corners, Colour fill, Colour edge) const {
    std::vector<Point> points{corners.begin(), corners.end()};
    for (Point& point : points) {
        point = on_screen(at + point * turn);
    }
    paint_path(points.data(), points.size(), fill, 0);
    paint_path(points.data(), points.size(), edge, 1.9F * zoom_);
}

void Canvas::text(Point at, const std::string& words, Colour colour) const {
    paint_text(on_screen(at).real(), on_screen(at).imag(), words.c_str(), colour);
}

} // namespace demo
