// Takes the corners out of a path that a straight line can skip.
#pragma once

#include "grid/layer.hpp"

namespace retick::detail {

/// A line must be free for the layer's whole size, and cost no more than the way that it replaces. Returns
/// about how many reads that took.
std::int64_t smooth(const Layer& layer, std::vector<Cell>& corners);

} // namespace retick::detail
