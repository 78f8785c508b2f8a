#include "grid/cover.hpp"
#include "grid/walls.hpp"
#include "world/map.hpp"

#include <retick/core/fixed_text.hpp>

namespace retick {
namespace detail {
namespace {

Result<> check_navigation(const NavigationGrid& grid, const NavigationOptions& options) {
    const auto refuse = [](ErrorCode code, const std::string& problem) {
        return Error{code, "the navigation grid " + problem};
    };
    if (grid.width < 1 || grid.costs.empty() || std::ssize(grid.costs) % grid.width != 0) {
        return refuse(ErrorCode::invalid_argument, "has " + std::to_string(grid.costs.size()) +
                                                       " costs, which do not make rows of " +
                                                       std::to_string(grid.width));
    }
    if (const auto height = std::ssize(grid.costs) / grid.width;
        grid.width > max_grid_side || height > max_grid_side) {
        return refuse(ErrorCode::too_large, "is " + std::to_string(grid.width) + " by " +
                                                std::to_string(height) + ", and the limit is 2048 by 2048");
    }
    if (grid.cell_size < Fixed{1} / 64 || grid.cell_size > 16'384 ||
        max(abs(grid.origin.x), abs(grid.origin.y)) > 1'000'000) {
        return refuse(ErrorCode::invalid_argument,
                      "has cells of " + to_string(grid.cell_size) +
                          ". They must be from 1/64 to 16384, and its origin within 1,000,000");
    }
    if (options.nodes_per_tick < 1) {
        return Error{ErrorCode::invalid_argument, "nodes_per_tick is " +
                                                      std::to_string(options.nodes_per_tick) +
                                                      ", and must be at least 1"};
    }
    return {};
}

std::uint64_t hash_of_grid(const NavigationGrid& grid) {
    std::uint64_t hash =
        stirred(stirred(stirred(stirred(0, grid.origin.x.raw()), grid.origin.y.raw()), grid.cell_size.raw()),
                grid.width);
    for (const CellCost cost : grid.costs) {
        hash = stirred(hash, cost);
    }
    return hash;
}

std::optional<std::uint32_t> index_in(const NavigationGrid& grid, Cell cell) {
    const std::int64_t index = std::int64_t{cell.y} * grid.width + cell.x;
    const bool is_inside = cell.x >= 0 && cell.x < grid.width && index >= 0 && index < std::ssize(grid.costs);
    return is_inside ? std::optional{static_cast<std::uint32_t>(index)} : std::nullopt;
}

/// Where the change of a cell is or would be, and the cell's cost.
std::pair<std::size_t, CellCost> find_change(const World& world, const NavigationGrid& grid,
                                             std::uint32_t index) {
    const std::span<const CostChange> changes = world.read(world.singleton<NavigationState>().changes);
    const auto found = std::partition_point(changes.begin(), changes.end(),
                                            [index](const CostChange& each) { return each.index < index; });
    return {static_cast<std::size_t>(found - changes.begin()),
            found != changes.end() && found->index == index ? found->cost : grid.costs[index]};
}

void change_cost(World& world, const NavigationGrid& grid, std::uint32_t index, CellCost cost) {
    const auto [position, old] = find_change(world, grid, index);
    if (old == cost) {
        return;
    }
    auto& state = world.singleton<NavigationState>();
    const auto hash_with = [&](CellCost own) {
        return own != grid.costs[index] ? stirred(stirred(stirred(0, index), own), 0) : 0;
    };
    state.map += hash_with(cost) - hash_with(old);
    if (old == grid.costs[index]) {
        require_space(world.edit(state.changes).insert(position, {index, cost}));
    } else if (cost == grid.costs[index]) {
        world.edit(state.changes).erase(position);
    } else {
        world.edit(state.changes)[position].cost = cost;
    }
}

const Layer& layer_for(Map& map, Fixed radius) {
    const std::int64_t length = map.setup().to_length(radius);
    if (length < 0 || length > largest_agent * one_cell / 2) {
        fail("a path was asked for a radius of " + to_string(radius) + ", which must be from 0 to 8 cells");
    }
    return map.layer(size_for(length));
}

} // namespace
} // namespace detail

Result<Navigation> Navigation::build(NavigationGrid grid, const NavigationOptions& options) {
    if (const Result<> checked = detail::check_navigation(grid, options); !checked) {
        return checked.error();
    }
    const std::uint64_t hash = detail::hash_of_grid(grid);
    auto made = std::make_shared<detail::NavigationSetup>();
    made->grid = std::move(grid);
    made->options = options;
    made->manifest = {
        detail::stirred(detail::stirred(hash, detail::navigation_version), options.nodes_per_tick),
        {{"retick's navigation", detail::navigation_version},
         {"the navigation budget", static_cast<std::uint64_t>(options.nodes_per_tick)},
         {"the navigation grid", hash}}};
    static_cast<void>(made->layer(1));
    return Navigation{std::move(made)};
}

const std::shared_ptr<const detail::NavigationSetup>& Navigation::setup() const noexcept {
    detail::require(setup_ != nullptr, "a Navigation has no grid. Make it with Navigation::build");
    return setup_;
}

const detail::ContentManifest& Navigation::retick_manifest() const noexcept {
    static const detail::ContentManifest none;
    return setup_ != nullptr ? setup_->manifest : none;
}

Path Navigation::find_path(const World& world, Vec2 from, Vec2 to, Fixed radius) const {
    const detail::Map::Use map{world, setup()};
    const detail::Layer& layer = detail::layer_for(*map, radius);
    const detail::Spot start = setup()->to_spot(from);
    const detail::Spot goal = setup()->to_spot(to);
    const std::optional<Cell> first = map->start_for(layer, start);
    if (!first) {
        return {};
    }
    const Cell last = end_node(layer, layer.region_of(*first), goal);
    detail::PathSearch& search = map->immediate_search;
    search.advance(layer, {map->hash(), layer.size(), *first, last}, INT64_MAX);

    const std::int64_t width = layer.fitted(setup()->to_length(radius));
    const detail::Spot end = end_spot(layer, last, goal, width);
    const std::span<const Cell> corners = search.corners();
    Path path{{from}, is_goal_reached(layer, last, goal), search.cost() * setup()->grid.cell_size};
    path.points.reserve(corners.size() + 2);
    // The centres of the first and the last node are left out where they are not needed.
    detail::Spot before = start;
    for (std::size_t i = corners.size(); i-- != 0;) {
        const bool is_outer = i == 0 || i + 1 == corners.size();
        if (!is_outer ||
            !layer.cells().open().is_clear(before, i == 0 ? end : layer.centre_of(corners[i - 1]), width)) {
            before = layer.centre_of(corners[i]);
            path.points.push_back(setup()->to_point(before));
        }
    }
    path.points.push_back(end == goal ? to : setup()->to_point(end));
    path.points.erase(std::unique(path.points.begin(), path.points.end()), path.points.end());
    return path;
}

bool Navigation::can_reach(const World& world, Vec2 from, Vec2 to, Fixed radius) const {
    const detail::Map::Use map{world, setup()};
    const detail::Layer& layer = detail::layer_for(*map, radius);
    const std::optional<Cell> first = map->start_for(layer, setup()->to_spot(from));
    const detail::Spot goal = setup()->to_spot(to);
    return first && is_goal_reached(layer, end_node(layer, layer.region_of(*first), goal), goal);
}

Cell Navigation::cell_at(Vec2 point) const noexcept {
    const NavigationGrid& grid = setup()->grid;
    return {cell_index(point.x - grid.origin.x, grid.cell_size),
            cell_index(point.y - grid.origin.y, grid.cell_size)};
}

Vec2 Navigation::centre_of(Cell cell) const noexcept {
    return setup()->grid.origin + Vec2{cell.x + 0.5_fx, cell.y + 0.5_fx} * setup()->grid.cell_size;
}

CellCost Navigation::cost(const World& world, Cell cell) const {
    const std::optional<std::uint32_t> index = detail::index_in(setup()->grid, cell);
    return index ? detail::find_change(world, setup()->grid, *index).second : wall_cost;
}

void Navigation::set_cost(World& world, Cell cell, CellCost cost) const {
    if (const std::optional<std::uint32_t> index = detail::index_in(setup()->grid, cell)) {
        detail::change_cost(world, setup()->grid, *index, cost);
    }
}

void Navigation::set_cost(World& world, const Shape& shape, Transform at, CellCost cost) const {
    const auto change = [&](std::uint32_t index) { detail::change_cost(world, setup()->grid, index, cost); };
    detail::each_covered_cell(setup()->grid, shape, at, std::cref(change));
}

void Navigation::reset_cost(World& world, const Shape& shape, Transform at) const {
    const auto reset = [&](std::uint32_t index) {
        detail::change_cost(world, setup()->grid, index, setup()->grid.costs[index]);
    };
    detail::each_covered_cell(setup()->grid, shape, at, std::cref(reset));
}

} // namespace retick
