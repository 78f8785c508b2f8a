#include "search/flow_field.hpp"

#include <bit>

namespace retick::detail {
namespace {

/// The one with the number `way` of the nine nodes around and at `node`, row by row.
Cell neighbour_of(Cell node, int way) {
    return {node.x + way % 3 - 1, node.y + way / 3 - 1};
}

/// Calls `visit(neighbour, cost, way)` for each step that leads from a node.
template <class Visit>
void each_step(const Layer& layer, Cell node, const Visit& visit) {
    const BitLines& open = layer.open().rows;
    const std::uint64_t middle = open.read(node.x - 1, node.y) & 7U;
    const auto beside = [&](std::int32_t y) {
        const std::uint64_t bits = open.read(node.x - 1, y);
        return (bits & 2U) != 0 ? bits & middle : 0;
    };
    const bool is_plain = layer.plain().rows.test(node.x, node.y);
    for (std::uint64_t ways = beside(node.y - 1) | (middle & 5U) << 3U | beside(node.y + 1) << 6U; ways != 0;
         ways &= ways - 1) {
        const int way = std::countr_zero(ways);
        const Cell other = neighbour_of(node, way);
        visit(other, (way % 2 != 0 ? 5U : 7U) * (is_plain ? 2 : layer.cost_of(node) + layer.cost_of(other)),
              way);
    }
}

} // namespace

void FlowField::reset(const Layer& layer, const FieldKey& key) {
    key_ = key;
    nodes_.reset(layer.open().width, layer.open().height);
    buckets_ = {};
    entries_.resize(1);
    free_ = waiting_ = spread_buckets_ = 0;
    nodes_[key.goal] = {0, 5};
    wait(key.goal, 0);
}

void FlowField::wait(Cell node, std::uint32_t cost) {
    if (free_ == 0) {
        free_ = static_cast<std::uint32_t>(entries_.size());
        entries_.emplace_back();
    }
    const std::uint32_t entry = std::exchange(free_, entries_[free_].next);
    entries_[entry] = {static_cast<std::int16_t>(node.x), static_cast<std::int16_t>(node.y),
                       std::exchange(buckets_[cost / bucket_width % buckets_.size()], entry)};
    ++waiting_;
}

void FlowField::spread(const Layer& layer) {
    for (std::uint32_t entry = std::exchange(buckets_[spread_buckets_ % buckets_.size()], 0); entry != 0;
         --waiting_) {
        const Cell node{entries_[entry].x, entries_[entry].y};
        const std::uint32_t later = std::exchange(entries_[entry].next, free_);
        free_ = std::exchange(entry, later);
        if (const std::uint32_t own = nodes_[node].cost; own / bucket_width == spread_buckets_) {
            each_step(layer, node, [&](Cell other, std::uint32_t cost, int /*way*/) {
                if (Node& known = nodes_[other]; own + cost < known.cost) {
                    known = {(own + cost) & (any_cost + 1), 0};
                    wait(other, own + cost);
                }
            });
        }
    }
    ++spread_buckets_;
}

bool FlowField::is_within(const Layer& layer, Cell node, std::uint32_t limit) {
    const Node& own = nodes_[node];
    while (spread_buckets_ * bucket_width <= std::min<std::uint32_t>(own.cost, limit) && waiting_ != 0) {
        spread(layer);
    }
    return own.cost <= limit;
}

Cell FlowField::next(const Layer& layer, Cell node) {
    Node& own = nodes_[node];
    if (own.way == 0) {
        // Of equally cheap steps it takes the one that heads most nearly for the goal, so that a crowd
        // spreads out.
        std::int64_t best = INT64_MIN;
        each_step(layer, node, [&](Cell other, std::uint32_t cost, int way) {
            const std::int64_t heading =
                (way % 2 != 0 ? 7 : 5) * std::int64_t{(other.x - node.x) * (key_.goal.x - node.x) +
                                                      (other.y - node.y) * (key_.goal.y - node.y)};
            if (heading > best && nodes_[other].cost + cost == own.cost) {
                best = heading;
                own.way = static_cast<std::uint32_t>(way + 1) & 15U;
            }
        });
    }
    return neighbour_of(node, own.way - 1);
}

} // namespace retick::detail
