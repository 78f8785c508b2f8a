#include "agents/fields.hpp"

#include "grid/walls.hpp"

namespace retick::detail {
namespace {

/// For each field, how many steps it reaches, and the side of the blocks that have a landmark for it.
constexpr std::array<std::int32_t, 3> field_reaches{24, 56, FlowField::any_cost / FlowField::step_cost};
constexpr std::array<std::int32_t, 3> landmark_blocks{1, 8, 32};
/// From this near, an agent that sees its goal goes straight there.
constexpr std::int32_t straight_steps = 16;
constexpr std::array<std::int16_t, 2> straight_aim{-9, -9};

std::uint32_t cost_of_steps(std::int32_t steps) {
    return static_cast<std::uint32_t>(steps) * FlowField::step_cost;
}

/// Of the nodes that lie well within `finer`, the one nearest to the middle of its goal's block.
Cell landmark_for(const Layer& layer, FlowField& finer, std::size_t level) {
    const std::int32_t side = landmark_blocks[level];
    const Cell goal = finer.key().goal;
    const Cell middle{goal.x / side * side + side / 2, goal.y / side * side + side / 2};
    for (std::int32_t ring = 0; ring < steps_between(goal, middle); ++ring) {
        for (std::int32_t y = -ring; y <= ring; ++y) {
            for (std::int32_t x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
                if (const Cell node = middle + Cell{x, y};
                    layer.open().test(node) &&
                    finer.is_within(layer, node, cost_of_steps(field_reaches[level - 1] * 3 / 4))) {
                    return node;
                }
            }
        }
    }
    return goal;
}

} // namespace

void Fields::guide(const Map& map, std::span<Walker* const> walkers) {
    goals_.clear();
    slots_.assign(std::bit_ceil(2 * walkers.size()), 0);
    for (Walker* const walker : walkers) {
        guide_one(map, *walker);
    }
    if (!taken_.empty()) {
        map.setup().results.give_back(taken_);
    }
}

Fields::Goal& Fields::goal_of(const Walker& walker) {
    const Layer& layer = *walker.layer;
    const Region region = layer.regions().at(walker.node);
    const Cell node = layer.node_at(walker.goal) + Cell{1024, 1024};
    const std::uint64_t key = std::uint64_t{static_cast<std::uint32_t>(region)} << 32U |
                              static_cast<std::uint32_t>(layer.size() << 24 | node.y << 12 | node.x);
    std::size_t slot = stirred(key, 0) & (slots_.size() - 1);
    while (slots_[slot] != 0 && goals_[slots_[slot] - 1].key != key) {
        slot = (slot + 1) & (slots_.size() - 1);
    }
    if (slots_[slot] == 0) {
        goals_.push_back({key, end_node(layer, region, walker.goal)});
        slots_[slot] = static_cast<std::uint32_t>(goals_.size());
    }
    return goals_[slots_[slot] - 1];
}

FlowField& Fields::field_of(const Map& map, const Layer& layer, Goal& goal, std::size_t level) {
    if (goal.fields[level] == nullptr) {
        const FieldKey key{map.hash(), layer.size(),
                           level == 0 ? goal.end
                                      : landmark_for(layer, field_of(map, layer, goal, level - 1), level)};
        const auto found =
            std::find_if(taken_.begin(), taken_.end(), [&](const auto& each) { return each->key() == key; });
        goal.fields[level] =
            (found != taken_.end() ? *found : taken_.emplace_back(map.setup().results.take_field(layer, key)))
                .get();
    }
    return *goal.fields[level];
}

void Fields::guide_one(const Map& map, Walker& walker) {
    const Layer& layer = *walker.layer;
    Goal& goal = goal_of(walker);
    const std::int32_t steps = steps_between(walker.node, goal.end);
    // From afar the goal's own cell is near enough.
    walker.aim = walker.end =
        steps * one_cell <= straight_steps * one_cell + walker.reach || walker.has_stopped()
            ? end_spot(layer, goal.end, walker.goal, walker.wall_radius)
            : layer.centre_of(goal.end);
    walker.has_way = true;
    if (walker.has_stopped() || steps == 0) {
        return;
    }
    // Between its turns it keeps its aim, while that is a good way ahead.
    std::array<std::int16_t, 2>& aim = walker.agent.memory.aim;
    const bool goes_straight = aim == straight_aim && steps <= straight_steps;
    if (const Cell last{aim[0], aim[1]};
        !walker.has_turn && walker.agent.status == AgentStatus::moving && walker.pace < one_cell / 4 &&
        (goes_straight || (last != walker.node && steps_between(last, walker.node) <= 2))) {
        walker.aim = goes_straight ? walker.end : layer.centre_of(last);
        return;
    }
    aim = straight_aim;
    if (steps <= straight_steps && walker.can_cut_to(walker.end)) {
        return;
    }
    for (std::size_t level = steps > field_reaches[0] ? 1 : 0; level < field_reaches.size(); ++level) {
        FlowField& field = field_of(map, layer, goal, level);
        if (steps_between(walker.node, field.key().goal) <= field_reaches[level] &&
            field.is_within(layer, walker.node, cost_of_steps(field_reaches[level]))) {
            const Cell next = field.next(layer, walker.node);
            const Cell further = field.next(layer, next);
            const bool is_plain = layer.plain().rows.test(next.x, next.y);
            const Cell chosen = is_plain && walker.fits_to(layer.centre_of(further)) ? further : next;
            walker.aim = layer.centre_of(chosen);
            aim = {static_cast<std::int16_t>(chosen.x), static_cast<std::int16_t>(chosen.y)};
            return;
        }
    }
}

} // namespace retick::detail
