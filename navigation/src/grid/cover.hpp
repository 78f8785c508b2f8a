// The cells that a shape overlaps.
#pragma once

#include <retick/navigation/grid.hpp>

#include <functional>

namespace retick::detail {

/// Calls `visit` with the index of each, in ascending order. One that the shape only touches is not among
/// them.
void each_covered_cell(const NavigationGrid& grid, const Shape& shape, Transform at,
                       const std::function<void(std::uint32_t)>& visit);

} // namespace retick::detail
