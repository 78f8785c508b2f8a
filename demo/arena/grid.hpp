// Finds the rocks near a point without looking at all of them.
#pragma once

#include "arena/components.hpp"

#include <algorithm>
#include <vector>

namespace arena {

inline constexpr int largest_rock = 30;

/// Scratch memory, not state: every step fills it anew before reading it.
class Grid {
public:
    /// Empties the grid, and keeps its memory.
    void reset(Vec2 field);

    void insert(Entity rock, Vec2 at, int radius);

    /// Calls `visit(rock)` for each rock that overlaps a circle, in an order that depends only on the order
    /// of insertion. Whole pixels are precise enough for this.
    template <class Visit>
    void each_touching(Vec2 at, int radius, Visit visit) const {
        const std::int64_t x = at.x.to_int();
        const std::int64_t y = at.y.to_int();
        const int reach = radius + largest_rock;
        const std::size_t last_row = cell(y + reach, rows_);
        const std::size_t last_column = cell(x + reach, columns_);
        for (std::size_t row = cell(y - reach, rows_); row <= last_row; ++row) {
            for (std::size_t column = cell(x - reach, columns_); column <= last_column; ++column) {
                for (auto i = first_[row * columns_ + column]; i != none; i = bodies_[i].next) {
                    if (bodies_[i].touches(x, y, radius)) {
                        visit(bodies_[i].rock);
                    }
                }
            }
        }
    }

private:
    static constexpr int cell_size = 128;
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Body {
        std::int32_t x, y, radius;
        std::uint32_t next; ///< In the same cell.
        Entity rock;

        [[nodiscard]] bool touches(std::int64_t other_x, std::int64_t other_y, int other_radius) const {
            const std::int64_t reach = radius + other_radius;
            const std::int64_t dx = std::clamp(other_x - x, -reach, reach);
            const std::int64_t dy = std::clamp(other_y - y, -reach, reach);
            return dx * dx + dy * dy < reach * reach;
        }
    };

    static std::size_t cell(std::int64_t coordinate, std::size_t count) {
        return std::min(static_cast<std::size_t>(std::max<std::int64_t>(coordinate, 0) / cell_size),
                        count - 1);
    }

    std::size_t columns_ = 0;
    std::size_t rows_ = 0;
    std::vector<std::uint32_t> first_;
    std::vector<Body> bodies_;
};

} // namespace arena
