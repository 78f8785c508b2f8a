// Lines, shapes and text that a step draws for a programmer to look at. They are not state.
#pragma once

#include <retick/core/detail/base/mutex.hpp>
#include <retick/core/vec.hpp>

#include <string>
#include <vector>

namespace retick {

/// Any other is `DebugColour{0xRRGGBB}`.
enum class DebugColour : std::uint32_t {
    white = 0xE8ECF4,
    grey = 0x7C8698,
    red = 0xFF6B6B,
    yellow = 0xFFD24D,
    green = 0x6BE585,
    blue = 0x5CB8FF,
};

/// A view of one shape, in the game's own units. It is valid until its drawing changes.
struct DebugShape {
    enum class Kind : std::uint8_t {
        line,    ///< Through `points`.
        polygon, ///< The same, and back to the first.
        circle,  ///< Of `radius`, around the one point.
        text,    ///< At the one point.
    };

    Kind kind;
    DebugColour colour;
    std::span<const Vec2> points;
    Fixed radius;
    std::string_view text;
};

/// What one step drew, in that order. Clearing keeps the memory.
class DebugDrawing {
public:
    /// Calls `visit(const DebugShape&)` for each.
    template <class Visitor>
    void each(Visitor&& visit) const {
        for (const Entry& entry : entries_) {
            visit(DebugShape{entry.kind, entry.colour,
                             std::span{points_}.subspan(entry.first_point, entry.points), entry.radius,
                             std::string_view{text_}.substr(entry.first_letter, entry.letters)});
        }
    }
    [[nodiscard]] std::size_t size() const noexcept { return entries_.size(); }
    void clear() noexcept;

private:
    friend class DebugDraw;

    struct Entry {
        DebugShape::Kind kind;
        DebugColour colour;
        Fixed radius;
        std::size_t first_point, points, first_letter, letters;
    };

    void add(const DebugShape& shape);

    std::vector<Entry> entries_;
    std::vector<Vec2> points_;
    std::string text_;
    detail::Mutex mutex_; // the body of a parallel loop may draw
};

/// `StepContext::debug` gives one. While nobody looks, each call only tests a pointer. Pass it by value.
class DebugDraw {
public:
    /// Null draws nothing.
    explicit DebugDraw(DebugDrawing* drawing) noexcept : drawing_(drawing) {}

    /// Whether anyone looks. Ask before any work that is only for drawing, such as a loop or making a text.
    explicit operator bool() const noexcept { return drawing_ != nullptr; }

    void line(Vec2 from, Vec2 to, DebugColour colour = DebugColour::white) const {
        add({DebugShape::Kind::line, colour, std::array{from, to}, {}, {}});
    }
    void path(std::span<const Vec2> points, DebugColour colour = DebugColour::white) const {
        add({DebugShape::Kind::line, colour, points, {}, {}});
    }
    void polygon(std::span<const Vec2> corners, DebugColour colour = DebugColour::white) const {
        add({DebugShape::Kind::polygon, colour, corners, {}, {}});
    }
    /// Between two opposite corners, with its sides along the axes.
    void box(Vec2 low, Vec2 high, DebugColour colour = DebugColour::white) const {
        polygon(std::array{low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}}, colour);
    }
    void circle(Vec2 centre, Fixed radius, DebugColour colour = DebugColour::white) const {
        add({DebugShape::Kind::circle, colour, {&centre, 1}, radius, {}});
    }
    void text(Vec2 at, std::string_view words, DebugColour colour = DebugColour::white) const {
        add({DebugShape::Kind::text, colour, {&at, 1}, {}, words});
    }

private:
    void add(const DebugShape& shape) const {
        if (drawing_ != nullptr) [[unlikely]] {
            drawing_->add(shape);
        }
    }

    DebugDrawing* drawing_;
};

} // namespace retick
