#include "terrain/edge.hpp"

namespace retick::detail {
namespace {

/// Directions that differ by less than this sine count as the same.
constexpr std::int64_t same_direction = unit_length >> 14;

} // namespace

Edge edge_between(Vec2 start, Vec2 end) {
    const Vec2 way = end - start;
    const Point normal = to_direction(normalise(Vec2{way.y, -way.x}));
    Edge edge{.start = start, .shape = {}, .before = -normal, .after = -normal, .options = {}};
    edge.shape.count = 2;
    edge.shape.reach = length(way).raw() + 1;
    edge.shape.centre = raw_point(way) >> 1;
    edge.shape.corners[0] = {{}, normal};
    edge.shape.corners[1] = {raw_point(way), -normal};
    return edge;
}

Touch touch_edge(const Edge& edge, const Convex& shape, Point offset, std::int64_t margin,
                 std::int64_t tolerance) {
    if (edge.height_of(offset + shape.centre) < 0) {
        return {};
    }
    const Touch found = touch(edge.shape, shape, offset, margin, tolerance);
    const Point front = edge.normal();
    if (found.count == 0 || found.normal == front) {
        return found;
    }
    // The normal leans towards one end. It may if that is a corner which sticks out, as far as the
    // neighbour's own.
    const bool is_at_end = along(tangent_of(front), found.normal) > 0;
    const Point neighbour = is_at_end ? edge.after : edge.before;
    const auto turn = [is_at_end](Point from, Point to) {
        return along(is_at_end ? tangent_of(from) : -tangent_of(from), to);
    };
    const bool sticks_out = turn(front, neighbour) > same_direction ||
                            (turn(front, neighbour) > -same_direction && along(front, neighbour) < 0);
    if (!sticks_out || edge.options.one_way || found.normal == -front) {
        return touch_first_side(edge.shape, shape, offset, margin);
    }
    return turn(found.normal, neighbour) >= -same_direction ? found : Touch{};
}

} // namespace retick::detail
