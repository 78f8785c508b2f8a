#include "search/path_search.hpp"

#include "search/smoothing.hpp"

#include <bit>

namespace retick::detail {
namespace {

// The halves of a step's length. Their ratio is the square root of 2 to within 1e-12.
constexpr std::int64_t half_straight = 2'744'210;
constexpr std::int64_t half_diagonal = 3'880'899;

constexpr std::int32_t sign_of(std::int32_t number) {
    return number > 0 ? 1 : number < 0 ? -1 : 0;
}

/// How far along a line the next node lies at which a way could have to turn, or 0 if a wall comes first.
template <int Way>
std::int32_t jump(const BitLines& open, const BitLines& plain, std::int32_t from, std::int32_t line,
                  std::int32_t to_goal, std::int64_t& reads) {
    const auto distance = [](std::uint64_t bits) {
        return Way > 0 ? std::countr_zero(bits >> 1U) : std::countl_zero(bits << 1U);
    };
    const auto openings = [](std::uint64_t bits) { return bits & ~(Way > 0 ? bits << 1U : bits >> 1U); };
    for (std::int32_t gone = 0;; gone += 63) {
        ++reads;
        const std::int32_t first = Way > 0 ? from + gone : from - gone - 63;
        const std::int32_t to_wall = distance(~open.read(first, line));
        const std::int32_t to_stop =
            std::min(distance(openings(open.read(first, line - 1)) | openings(open.read(first, line + 1)) |
                              ~plain.read(first, line)),
                     to_goal > gone ? to_goal - gone - 1 : 64);
        if (std::min(to_wall, to_stop) < 63) {
            return to_stop < to_wall ? gone + to_stop + 1 : 0;
        }
    }
}

} // namespace

void PathSearch::advance(const Layer& layer, const SearchKey& key, std::int64_t limit) {
    layer_ = &layer;
    if (std::exchange(key_, key) != key) {
        quarters_ = 0;
        nodes_.reset(layer.open().width, layer.open().height);
        open_.clear();
        corners_.clear();
        reach(key.from, key.from, {}, 0);
    }
    while (corners_.empty() && work() <= limit) {
        require(!open_.empty(), "a path was sought between two regions");
        std::pop_heap(open_.begin(), open_.end());
        const Open best = open_.back();
        open_.pop_back();
        const Cell at{static_cast<std::int32_t>(best.rank % max_grid_side),
                      static_cast<std::int32_t>(best.rank / max_grid_side % max_grid_side)};
        if (const Node& node = nodes_[at]; node.cost + left_from(at) == best.estimate) {
            at == key.to ? finish() : expand(at, node);
        }
    }
}

std::int64_t PathSearch::left_from(Cell node) const {
    const std::int32_t x = std::abs(node.x - key_.to.x);
    const std::int32_t y = std::abs(node.y - key_.to.y);
    return 2 * half_straight * std::max(x, y) + 2 * (half_diagonal - half_straight) * std::min(x, y);
}

void PathSearch::expand(Cell from, const Node& node) {
    quarters_ += 4;
    const BitLines& open = layer_->open().rows;
    const Cell way{node.way_x, node.way_y};
    if (way == Cell{} || !layer_->plain().rows.test(from.x, from.y)) {
        for (const Cell each : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
            go_straight(from, from, each, node.cost);
            go_diagonally(from, {each.x - each.y, each.x + each.y}, node.cost);
        }
    } else if (way.x != 0 && way.y != 0) {
        go_straight(from, from, {way.x, 0}, node.cost);
        go_straight(from, from, {0, way.y}, node.cost);
        go_diagonally(from, way, node.cost);
    } else {
        go_straight(from, from, way, node.cost);
        for (const Cell side : {Cell{way.y, way.x}, Cell{-way.y, -way.x}}) {
            if (const Cell beside = from + side;
                open.test(beside.x, beside.y) && !open.test(beside.x - way.x, beside.y - way.y)) {
                go_straight(from, from, side, node.cost);
                go_diagonally(from, way + side, node.cost);
            }
        }
    }
}

void PathSearch::go_straight(Cell parent, Cell from, Cell way, std::int64_t cost) {
    const bool is_in_row = way.y == 0;
    const BitLines& open = is_in_row ? layer_->open().rows : layer_->open().columns;
    const BitLines& plain = is_in_row ? layer_->plain().rows : layer_->plain().columns;
    const Cell at = is_in_row ? from : Cell{from.y, from.x};
    const Cell goal = is_in_row ? key_.to : Cell{key_.to.y, key_.to.x};
    const std::int32_t to_goal = goal.y == at.y ? (goal.x - at.x) * (way.x + way.y) : 0;
    const std::int32_t steps = way.x + way.y > 0 ? jump<1>(open, plain, at.x, at.y, to_goal, quarters_)
                                                 : jump<-1>(open, plain, at.x, at.y, to_goal, quarters_);
    if (steps != 0) {
        const Cell end{from.x + way.x * steps, from.y + way.y * steps};
        // Only a single step can begin or end on what costs more than 1.
        const std::int64_t halves =
            steps == 1 ? std::int64_t{layer_->cost_of(from) + layer_->cost_of(end)} : std::int64_t{2} * steps;
        reach(parent, end, way, cost + half_straight * halves);
    }
}

/// What it sees from the diagonal is reached at once, so the diagonal itself leaves no node.
void PathSearch::go_diagonally(Cell from, Cell way, std::int64_t cost) {
    const BitLines& open = layer_->open().rows;
    for (Cell at = from; open.test(at.x + way.x, at.y) && open.test(at.x, at.y + way.y) &&
                         open.test(at.x + way.x, at.y + way.y);) {
        const Cell before = std::exchange(at, at + way);
        if (at == key_.to || !layer_->plain().rows.test(at.x, at.y)) {
            return reach(from, at, way,
                         cost + half_diagonal * (layer_->cost_of(before) + layer_->cost_of(at)));
        }
        cost += 2 * half_diagonal;
        go_straight(from, at, {way.x, 0}, cost);
        go_straight(from, at, {0, way.y}, cost);
    }
}

void PathSearch::reach(Cell parent, Cell node, Cell way, std::int64_t cost) {
    if (Node& known = nodes_[node]; cost < known.cost) {
        ++quarters_;
        known = {cost, static_cast<std::int16_t>(parent.x), static_cast<std::int16_t>(parent.y),
                 static_cast<std::int8_t>(way.x), static_cast<std::int8_t>(way.y)};
        const std::int64_t left = left_from(node);
        open_.push_back({cost + left, static_cast<std::uint64_t>(
                                          (left * max_grid_side + node.y) * max_grid_side + node.x)});
        std::push_heap(open_.begin(), open_.end());
    }
}

void PathSearch::finish() {
    const std::int64_t cost = nodes_[key_.to].cost;
    cost_ = cost / (2 * half_straight) + Fixed{cost % (2 * half_straight)} / (2 * half_straight);
    corners_.push_back(key_.to);
    for (Cell at = key_.to; at != key_.from; at = corners_.back()) {
        const Cell parent{nodes_[at].parent_x, nodes_[at].parent_y};
        const std::int32_t diagonal = std::min(std::abs(at.x - parent.x), std::abs(at.y - parent.y));
        const Cell turn{parent.x + sign_of(at.x - parent.x) * diagonal,
                        parent.y + sign_of(at.y - parent.y) * diagonal};
        if (turn != at && turn != parent) {
            corners_.push_back(turn);
        }
        corners_.push_back(parent);
    }
    quarters_ += smooth(*layer_, corners_);
}

} // namespace retick::detail
