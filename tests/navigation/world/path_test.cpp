// Paths, beside Dijkstra's algorithm on the same cells.
#include "support/navigation_scenes.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <queue>

namespace path_test {

using namespace scenes;
using testing::HasSubstr;

/// The cost from one square of `size` by `size` to each other, by their first cells.
std::vector<double> dijkstra(const NavigationGrid& grid, int size, Cell from) {
    const int height = static_cast<int>(grid.costs.size()) / grid.width;
    const auto index = [&](int x, int y) { return static_cast<std::uint32_t>(y * grid.width + x); };
    const auto is_open = [&](int x, int y) {
        bool open = x >= 0 && y >= 0 && x + size <= grid.width && y + size <= height;
        for (int i = 0; open && i < size * size; ++i) {
            open = grid.costs[index(x + i % size, y + i / size)] != 0;
        }
        return open;
    };
    const auto cost = [&](int x, int y) { return grid.costs[index(x + size / 2, y + size / 2)]; };
    std::vector<double> costs(grid.costs.size(), INFINITY);
    std::priority_queue<std::tuple<double, int, int>> waiting;
    for (waiting.emplace(0, from.x, from.y); !waiting.empty() && is_open(from.x, from.y);) {
        const auto [negative, x, y] = waiting.top();
        waiting.pop();
        for (int i = 0; costs[index(x, y)] == INFINITY && i < 9; ++i) {
            if (const int to_x = x + i % 3 - 1, to_y = y + i / 3 - 1; is_open(to_x, to_y) &&
                                                                      is_open(to_x, y) && is_open(x, to_y) &&
                                                                      costs[index(to_x, to_y)] == INFINITY) {
                waiting.emplace(negative -
                                    std::hypot(to_x - x, to_y - y) * (cost(x, y) + cost(to_x, to_y)) / 2,
                                to_x, to_y);
            }
        }
        costs[index(x, y)] = std::min(costs[index(x, y)], -negative);
    }
    return costs;
}

void expect_shortest(const Navigation& navigation, const World& world, const NavigationGrid& grid, int size,
                     Random& random, std::array<int, 2>& counts) {
    const auto any_cell = [&] {
        return Cell{random.below(grid.width), random.below(static_cast<int>(grid.costs.size()) / grid.width)};
    };
    const auto centre = [&](Cell node) { return Vec2{node.x, node.y} + Vec2{size, size} / 2; };
    const Cell from = any_cell();
    const std::vector<double> costs = dijkstra(grid, size, from);
    const auto cost_at = [&](Cell cell) {
        return costs[static_cast<std::uint32_t>(cell.y * grid.width + cell.x)];
    };
    for (int i = 0; cost_at(from) == 0 && i < 25; ++i) {
        const Cell to = any_cell();
        const Fixed radius = Fixed{size} / 2;
        const Path path = navigation.find_path(world, centre(from), centre(to), radius);
        // A large agent also reaches a goal that is only too near a wall for it to stand on.
        const bool is_beside_wall =
            size > 1 && path.reaches_goal && !is_shorter(Vec2{size, 0}, path.points.back() - centre(to));
        ASSERT_EQ(path.reaches_goal, cost_at(to) != INFINITY || is_beside_wall);
        ASSERT_EQ(navigation.can_reach(world, centre(from), centre(to), radius), path.reaches_goal);
        ++counts[path.reaches_goal ? 1 : 0];
        const Cell end = navigation.cell_at(path.points.back() - centre({}) + Vec2{0.5_fx, 0.5_fx});
        ASSERT_NEAR(path.grid_cost.to_double(), cost_at(end), 1e-6);
        for (int other = 0; other < std::ssize(costs) && end != to; ++other) {
            ASSERT_TRUE(costs[static_cast<std::size_t>(other)] == INFINITY ||
                        !is_shorter(centre({other % grid.width, other / grid.width}) - centre(to),
                                    centre(end) - centre(to)));
        }
        Fixed whole;
        for (std::size_t leg = 1; leg < path.points.size(); ++leg) {
            whole += length(path.points[leg] - path.points[leg - 1]);
            for (int part = 0; part < 64; ++part) {
                const Vec2 rim = rotate(Vec2{radius - 0.01_fx, 0}, part);
                ASSERT_NE(navigation.cost(world, navigation.cell_at(lerp(path.points[leg - 1],
                                                                         path.points[leg], Fixed{part} / 64) +
                                                                    rim)),
                          wall_cost);
            }
        }
        ASSERT_LE(whole, path.grid_cost + 0.0001_fx);
    }
}

TEST(Paths, AreTheCheapestForEachSizeThroughChangesAndRollbacks) {
    Random random{1};
    std::array<int, 2> counts{};
    for (int round = 0; round < 24 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        const int side = round < 3 ? 140 : random.between(20, 70);
        NavigationGrid grid = round % 3 == 0   ? scattered_grid(random, side, round % 2 == 0 ? 3 : 30)
                              : round % 3 == 1 ? rooms_grid(random, side, 11, 3)
                                               : maze_grid(random, side, 4);
        grid.costs.resize(grid.costs.size() - static_cast<std::size_t>(side) * 7);
        const Navigation navigation = *Navigation::build(grid);
        World world{navigation_schema()};
        std::vector<std::pair<World, NavigationGrid>> past;
        for (int change = 0; change < 6; ++change) {
            expect_shortest(navigation, world, grid, std::max(random.between(0, 3), 1), random, counts);
            past.emplace_back(world, grid);
            for (int i = 0; i < 6; ++i) {
                const Transform at{{random.below(side), random.below(side)}, i};
                const Shape shape = any_shape(random, 6);
                const auto cost = static_cast<CellCost>(random.below(round % 4 < 2 ? 2 : 6));
                navigation.set_cost(world, shape, at, cost);
                paint(grid, shape, at, cost);
            }
            if (change == 3) {
                std::tie(world, grid) = past[random.below(past.size())];
            }
        }
    }
    EXPECT_GT(std::min(counts[0], counts[1]), 300);
}

TEST(Paths, AreStraightWhereTheyCanBeAndGoRoundMud) {
    NavigationGrid grid = open_grid(2048, 64);
    const World world{navigation_schema()};
    const std::vector<Vec2> straight{{1.2_fx, 3}, {2040, 60.7_fx}};
    EXPECT_EQ(Navigation::build(grid)->find_path(world, straight[0], straight[1], 0.4_fx).points, straight);
    fill(grid, {20, 0}, {30, 20}, 9);
    const Path path = Navigation::build(grid)->find_path(world, {10, 10}, {40, 10});
    EXPECT_LE(path.points.size(), 5U);
    EXPECT_GT(path.points.at(1).y, 19);
}

TEST(Paths, FromFarOutsideOrOnAGridOfWallsAreNoError) {
    NavigationGrid grid = open_grid(40, 40);
    const World world{navigation_schema()};
    const Path path =
        Navigation::build(grid)->find_path(world, {Fixed::min(), 5}, {Fixed::max(), Fixed::max()});
    EXPECT_FALSE(path.reaches_goal);
    EXPECT_EQ(path.points.back(), (Vec2{39.5_fx, 39.5_fx}));
    fill(grid, {}, {40, 40}, wall_cost);
    EXPECT_TRUE(Navigation::build(grid)->find_path(world, {}, {5, 5}).points.empty());
}

TEST(Grids, AShapeCoversTheCellsThatItOverlapsAndAChangeCanBeUndone) {
    NavigationGrid grid = open_grid(8, 8);
    grid.cell_size = 16;
    fill(grid, {2, 2}, {3, 3}, 5);
    const Navigation navigation = *Navigation::build(grid);
    World world{navigation_schema()};
    const auto expect_costs = [&](bool is_built) {
        for (int i = 0; i < 64; ++i) {
            const bool is_under = is_built && i % 8 >= 1 && i % 8 <= 2 && i / 8 >= 1 && i / 8 <= 3;
            EXPECT_EQ(navigation.cost(world, {i % 8, i / 8}), is_under ? 0 : i == 18 ? 5 : 1) << i;
        }
    };
    navigation.set_cost(world, Box{{32, 34}}, {{32, 40}}, wall_cost);
    navigation.set_cost(world, {8, 0}, 7);
    expect_costs(true);
    navigation.reset_cost(world, Box{{32, 34}}, {{32, 40}});
    expect_costs(false);
}

TEST(Grids, ABadOneSaysWhy) {
    EXPECT_THAT(Navigation::build({.width = 2, .costs = {1, 1, 1}}).error().message, HasSubstr("rows of 2"));
    EXPECT_THAT(Navigation::build(open_grid(2049, 1)).error().message, HasSubstr("2049 by 1"));
    EXPECT_THAT(Navigation::build({{}, 0, 1, {1}}).error().message, HasSubstr("cells of 0"));
    EXPECT_THAT(Navigation::build(open_grid(1, 1), {0}).error().message, HasSubstr("nodes_per_tick"));
}

} // namespace path_test
