#include "search/smoothing.hpp"

namespace retick::detail {
namespace {

/// Its length, times the mean cost of the cells under it. It touches no wall.
std::int64_t cost_of_line(const Layer& layer, Cell from, Cell to) {
    const Spot start = layer.centre_of(from);
    const Spot way = layer.centre_of(to) - start;
    const std::int64_t samples = std::int64_t{2} * std::max(steps_between(from, to), 1);
    std::int64_t sum = 0;
    for (std::int64_t i = 1; i < 2 * samples; i += 2) {
        sum += layer.cells().cost_of((start + Spot{way.x * i, way.y * i} / (2 * samples)).cell());
    }
    return way.length() * sum / samples;
}

} // namespace

std::int64_t smooth(const Layer& layer, std::vector<Cell>& corners) {
    constexpr std::int32_t longest_costed_line = 48;
    const std::int64_t half_side = layer.fitted(INT32_MAX);
    std::int64_t reads = 0;
    const auto can_skip = [&](Cell from, Cell corner, Cell to) {
        reads += 2 + std::min(std::abs(to.x - from.x), std::abs(to.y - from.y)) / 2;
        if (!layer.cells().open().is_clear(layer.centre_of(from), layer.centre_of(to), half_side)) {
            return false;
        }
        if (layer.cells().plain().is_clear(layer.centre_of(from), layer.centre_of(to), 0)) {
            return true;
        }
        reads += steps_between(from, to);
        return steps_between(from, to) <= longest_costed_line &&
               cost_of_line(layer, from, to) <=
                   cost_of_line(layer, from, corner) + cost_of_line(layer, corner, to) + one_cell / 64;
    };
    std::size_t kept = 1;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        if (i + 1 == corners.size() || !can_skip(corners[kept - 1], corners[i], corners[i + 1])) {
            corners[kept++] = corners[i];
        }
    }
    corners.resize(kept);
    return reads;
}

} // namespace retick::detail
