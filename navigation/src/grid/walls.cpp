#include "grid/walls.hpp"

#include <tuple>

namespace retick::detail {
namespace {

/// From the nearest wall that is within `radius`.
std::optional<Spot> offset_from_wall(const BitGrid& open, Spot at, std::int64_t radius) {
    const Cell first = (at - Spot{radius, radius}).cell();
    const Cell last = (at + Spot{radius, radius}).cell();
    const bool is_in_grid = open.has(first) && open.has(last);
    std::optional<Spot> nearest;
    std::int64_t least = radius * radius;
    for (std::int32_t y = first.y; y <= last.y; ++y) {
        if (is_in_grid && open.rows.are_set(first.x, last.x, y)) {
            continue;
        }
        for (std::int32_t x = first.x; x <= last.x; ++x) {
            const Spot offset = at - Spot{std::clamp(at.x, x * one_cell, (x + 1) * one_cell),
                                          std::clamp(at.y, y * one_cell, (y + 1) * one_cell)};
            if (offset.square() < least && !open.test({x, y})) {
                least = offset.square();
                nearest = offset;
            }
        }
    }
    return nearest;
}

} // namespace

std::optional<Spot> pushed_out(const BitGrid& open, Spot at, std::int64_t radius) {
    for (int round = 0; round < 5; ++round) {
        const std::optional<Spot> offset = offset_from_wall(open, at, radius);
        if (!offset || *offset == Spot{}) {
            return offset ? std::nullopt : std::optional{at};
        }
        const std::int64_t distance = offset->length();
        at = at + offset->direction(distance).times(radius - distance + wall_slack / 16);
    }
    return std::nullopt;
}

Spot slid(const BitGrid& open, Spot from, Spot move, std::int64_t radius) {
    if (open.is_clear(from, from + move, radius)) {
        return from + move;
    }

    // Its centre never reaches a wall in one part of the move.
    const std::int64_t parts =
        std::min<std::int64_t>((std::abs(move.x) + std::abs(move.y)) * 2 / radius + 1, 256);
    const Spot part = (move / parts).limited_to(radius / 2);
    for (std::int64_t i = 0; i < parts; ++i) {
        from = pushed_out(open, from + part, radius).value_or(from);
    }
    return from;
}

std::optional<Cell> start_node(const Layer& layer, const Layer& original, Spot at) {
    constexpr std::int32_t furthest = 48;
    constexpr std::uint32_t pocket_size = 16;
    const Cell own = layer.node_at(at);
    if (layer.open().test(own)) {
        return own;
    }
    const bool is_in_wall = !layer.cells().open().test(at.cell());
    const BitGrid& sight = (is_in_wall ? original : layer).cells().open();
    std::tuple<std::int64_t, std::int32_t, std::int32_t> best{INT64_MAX, 0, 0};
    for (std::int32_t ring = 1; sight.test(at.cell()) && ring <= furthest &&
                                Spot{(ring - 1) * one_cell, 0}.square() < std::get<0>(best);
         ++ring) {
        for (std::int32_t y = own.y - ring; y <= own.y + ring; ++y) {
            for (std::int32_t x = own.x - ring; x <= own.x + ring;
                 x += std::abs(y - own.y) == ring ? 1 : 2 * ring) {
                const Region region = layer.region_of({x, y});
                if (region == Region::none) {
                    continue;
                }
                const Spot centre = layer.centre_of({x, y});
                const bool is_pocket = is_in_wall && layer.regions().size_of(region) < pocket_size;
                const std::tuple rank{
                    (centre - at).square() + (is_pocket ? Spot{furthest * one_cell, 0}.square() : 0), y, x};
                best = rank < best && sight.is_clear(at, centre, 0) ? rank : best;
            }
        }
    }
    return std::get<0>(best) != INT64_MAX ? Cell{std::get<2>(best), std::get<1>(best)}
                                          : layer.regions().nearest(own, Region::none);
}

Cell end_node(const Layer& layer, Region region, Spot goal) {
    const Cell own = layer.node_at(goal);
    return layer.region_of(own) == region ? own : layer.regions().nearest(own, region).value_or(own);
}

bool is_goal_reached(const Layer& layer, Cell end, Spot goal) {
    const Spot centre = layer.centre_of(end);
    return layer.node_at(goal) == end ||
           (layer.size() > 1 && (goal - centre).is_within(layer.size() * one_cell) &&
            layer.cells().open().is_clear(centre, goal, 0));
}

Spot surface_of(const BitGrid& open, Spot goal, Spot towards) {
    if (open.test(goal.cell()) || goal == towards) {
        return goal;
    }
    const Spot step = (towards - goal).direction((towards - goal).length()) / 8;
    for (int i = 0; i < 128 && !open.test(goal.cell()); ++i) {
        goal = goal + step;
    }
    return goal;
}

Spot end_spot(const Layer& layer, Cell end, Spot goal, std::int64_t radius) {
    const Spot centre = layer.centre_of(end);
    return layer.node_at(goal) == end ? pushed_out(layer.cells().open(), goal, radius).value_or(centre)
                                      : centre;
}

} // namespace retick::detail
