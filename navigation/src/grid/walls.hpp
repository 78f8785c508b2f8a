// Keeps a circle out of the walls.
#pragma once

#include "grid/layer.hpp"

namespace retick::detail {

/// Where a circle lies once the walls that it overlaps have pushed it out. Nothing if they cannot.
[[nodiscard]] std::optional<Spot> pushed_out(const BitGrid& open, Spot at, std::int64_t radius);
/// Where one that overlaps no wall gets to, sliding along those that it meets.
[[nodiscard]] Spot slid(const BitGrid& open, Spot from, Spot move, std::int64_t radius);

/// The node from which a way starts for what is at `at`. For what is inside a wall, that is one nearby which
/// leads somewhere, and which no wall of the `original` layer hides. Nothing if no node is open.
[[nodiscard]] std::optional<Cell> start_node(const Layer& layer, const Layer& original, Spot at);

/// Where a way from a region to `goal` ends.
[[nodiscard]] Cell end_node(const Layer& layer, Region region, Spot goal);
/// Whether a way that ends there has reached its goal. One beside a wall counts, though a large agent cannot
/// stand on it.
[[nodiscard]] bool is_goal_reached(const Layer& layer, Cell end, Spot goal);
/// For a goal inside a wall, such as a building's centre: where a line from it to `towards` comes out, within
/// 16 cells.
[[nodiscard]] Spot surface_of(const BitGrid& open, Spot goal, Spot towards);
/// Where a way ends, to a part of a cell.
[[nodiscard]] Spot end_spot(const Layer& layer, Cell end, Spot goal, std::int64_t radius);

} // namespace retick::detail
