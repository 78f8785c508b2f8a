#include "agents/routes.hpp"

#include "grid/walls.hpp"

#include <tuple>

namespace retick::detail {
namespace {

/// What is charged, in nodes, for each request, and for finding the nearest place to a goal that is cut off.
constexpr std::int64_t request_work = 10;
constexpr std::int64_t nearest_work = 100;

/// A path to where the goal was is of use while it has moved little, for its distance.
bool has_moved_far(const Walker& walker, Cell from) {
    return steps_between(walker.layer->node_at(walker.goal), from) >
           std::max(2, steps_between(walker.node, from) / 4);
}

Spot end_of(const Walker& walker, const Route& route) {
    return end_spot(*walker.layer, route.end, walker.goal, walker.wall_radius);
}

/// The last corner is in the end's own node, so the end takes its place.
Spot corner_of(const Walker& walker, std::span<const Cell> corners, std::size_t count) {
    return count > 1 ? walker.layer->centre_of(corners[count - 1]) : walker.end;
}

void follow(World& world, Walker& walker) {
    const Route& route = world.get<const Route>(walker.entity);
    walker.has_way = route.size != 0;
    if (!walker.has_way) {
        return;
    }
    walker.end = end_of(walker, route);
    const std::span<const Cell> corners = world.read(route.corners);
    std::size_t count = corners.size();
    for (; count > 1 && !walker.has_stopped(); --count) {
        const Spot corner = corner_of(walker, corners, count);
        const Spot next = corner_of(walker, corners, count - 1);
        const Spot from_corner = walker.at - corner;
        const bool is_near = from_corner.is_within(one_cell / 2 + walker.radius + walker.pace);
        // In a crowd it may never get to the corner itself, or clear of the wall.
        const bool has_passed =
            is_near && (next - corner).part_of(from_corner) >= 0 &&
            walker.layer->cells().open().is_clear(walker.at, next, walker.wall_radius / 4);
        if (!from_corner.is_within(wall_slack) && !has_passed &&
            !(is_near ? walker.fits_to(next) : walker.has_turn && walker.can_cut_to(next))) {
            break;
        }
    }
    walker.aim = corner_of(walker, corners, count);
    if (count != corners.size()) {
        world.edit(world.get<Route>(walker.entity).corners).erase(count, corners.size() - count);
    }
}

} // namespace

void Routes::guide(World& world, Map& map, std::span<Walker* const> walkers, int tick_rate) {
    requests_.clear();
    for (Walker* const walker : walkers) {
        review(world, map, *walker, tick_rate);
    }
    serve(world, map);
    for (Walker* const walker : walkers) {
        follow(world, *walker);
    }
}

void Routes::review(World& world, const Map& map, Walker& walker, int tick_rate) {
    if (!world.has<Route>(walker.entity)) {
        world.set(walker.entity, Route{});
    }
    const Layer& layer = *walker.layer;
    const Route& known = world.get<const Route>(walker.entity);
    const Cell goal = layer.node_at(walker.goal);
    bool has_path = known.size == layer.size() && !has_moved_far(walker, known.goal);
    if (has_path && walker.agent.status == AgentStatus::arrived) {
        return;
    }
    if (has_path && !walker.has_stopped() && walker.has_turn) {
        walker.end = end_of(walker, known);
        has_path = layer.cells().open().is_clear(
            walker.at, corner_of(walker, world.read(known.corners), known.corners.size()), 0);
    }
    const bool tries_again = walker.is_slow && walker.agent.memory.slow_ticks % tick_rate == 0;
    if (has_path && known.goal == goal && known.map == map.hash() && !known.is_waiting && !tries_again) {
        return;
    }
    if (layer.region_of(goal) == layer.region_of(walker.node) &&
        walker.can_cut_to(end_spot(layer, goal, walker.goal, walker.wall_radius))) {
        world.set(walker.entity, Route{{}, goal, goal, map.hash(), static_cast<std::uint8_t>(layer.size())});
        return;
    }
    if (!known.is_waiting || (!has_path && known.size != 0)) {
        Route& route = world.get<Route>(walker.entity);
        route.size = has_path ? route.size : 0;
        route.is_waiting = true;
        route.asked = world.tick().value;
    }
    requests_.push_back({has_path, known.asked, &walker});
}

void Routes::serve(World& world, Map& map) {
    auto& state = world.singleton<NavigationState>();
    const auto rank = [&](const Request& each) {
        return std::tuple{each.walker->entity != state.served, each.has_path, each.asked,
                          each.walker->entity.index};
    };
    std::sort(requests_.begin(), requests_.end(),
              [&](const Request& a, const Request& b) { return rank(a) < rank(b); });
    if (requests_.empty() || requests_[0].walker->entity != state.served ||
        has_moved_far(*requests_[0].walker, state.goal)) {
        state.served = {};
        state.credit = 0;
    }
    state.credit += requests_.empty() ? 0 : map.setup().options.nodes_per_tick;
    for (const Request& request : requests_) {
        if (!serve_one(world, map, state, *request.walker)) {
            break;
        }
    }
}

bool Routes::serve_one(World& world, Map& map, NavigationState& state, const Walker& walker) {
    const Layer& layer = *walker.layer;
    // The question stays as it was put, though the agent moves, unless the map changes. The credit stays even
    // then, or a map that changes often would never see an answer.
    if (std::exchange(state.served, walker.entity) != walker.entity || state.search.map != map.hash() ||
        state.search.size != layer.size()) {
        state.goal = layer.node_at(walker.goal);
        state.search = {map.hash(), layer.size(), walker.node,
                        end_node(layer, layer.region_of(walker.node), walker.goal)};
    }
    const std::int64_t fee = request_work + (state.search.to != state.goal ? nearest_work : 0);
    const std::optional<std::int64_t> work =
        map.setup().results.find_path(map.budgeted_search, layer, state.search, state.credit - fee, corners_);
    if (!work) {
        return false;
    }
    state.served = {};
    state.credit = std::min<std::int64_t>(state.credit - fee - *work, map.setup().options.nodes_per_tick);
    world.set(walker.entity,
              Route{{}, state.goal, state.search.to, map.hash(), static_cast<std::uint8_t>(layer.size())});
    // It may have gone on along its old path meanwhile.
    while (corners_.size() > 1 && walker.can_cut_to(layer.centre_of(corners_.end()[-2]))) {
        corners_.pop_back();
    }
    require_space(world.edit(world.get<Route>(walker.entity).corners).assign(corners_));
    return true;
}

} // namespace retick::detail
