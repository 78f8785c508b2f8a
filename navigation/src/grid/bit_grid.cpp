#include "grid/bit_grid.hpp"

namespace retick::detail {

bool BitGrid::is_clear(Spot from, Spot to, std::int64_t half_side) const {
    if (!has(Spot{std::min(from.x, to.x) - half_side, std::min(from.y, to.y) - half_side}.cell()) ||
        !has(Spot{std::max(from.x, to.x) + half_side, std::max(from.y, to.y) + half_side}.cell())) {
        return false;
    }
    // It reads the rows or the columns, whichever it crosses fewer of.
    const bool is_steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
    const BitLines& lines = is_steep ? columns : rows;
    if (is_steep) {
        std::swap(from.x, from.y);
        std::swap(to.x, to.y);
    }
    const std::int64_t low = std::min(from.y, to.y);
    const std::int64_t high = std::max(from.y, to.y);
    const std::int64_t slope = low != high ? ((to.x - from.x) << 24) / (to.y - from.y) : 0;
    const auto x_at = [&](std::int64_t y) {
        return from.x + slope * (std::clamp(y, low, high) - from.y) / (1 << 24);
    };
    const std::int64_t way = to.y < from.y ? -1 : 1;
    for (std::int64_t line = (from.y - way * half_side) >> spot_bits;; line += way) {
        const std::int64_t one = x_at(line * one_cell - half_side);
        const std::int64_t other = low != high ? x_at((line + 1) * one_cell + half_side) : to.x;
        const Cell span = Spot{std::min(one, other) - half_side, std::max(one, other) + half_side}.cell();
        if (!lines.are_set(span.x, span.y, static_cast<std::int32_t>(line))) {
            return false;
        }
        if (line == (to.y + way * half_side) >> spot_bits) {
            return true;
        }
    }
}

} // namespace retick::detail
