// Searches beside a plain A*, and crowds beside each other.
#include "harness.hpp"
#include "support/navigation_scenes.hpp"

#include <retick/core/culling.hpp>

#include <benchmark/benchmark.h>

#include <cmath>

namespace bench {
namespace navigation {

using namespace scenes;

constexpr int side = 512;

/// Thirty journeys on each of three maps: rooms of 32, a maze with corridors of 32, and a tenth of the cells
/// blocked.
class Journeys : public Workload {
public:
    explicit Journeys(std::span<const int> kinds) {
        for (const int kind : kinds) {
            Random random{static_cast<std::uint64_t>(kind)};
            Map& map = maps_.emplace_back(Map{kind == 0   ? rooms_grid(random, side, 32, 1)
                                              : kind == 1 ? maze_grid(random, side, 32)
                                                          : scattered_grid(random, side, 10)});
            map.navigation = *Navigation::build(map.grid);
            while (map.journeys.size() < 30) {
                const std::array<Cell, 2> ends{
                    {{random.below(side), random.below(side)}, {random.below(side), random.below(side)}}};
                if (map.navigation.cost(map.world, ends[0]) != wall_cost &&
                    map.navigation.can_reach(map.world, map.navigation.centre_of(ends[0]),
                                             map.navigation.centre_of(ends[1]))) {
                    map.journeys.push_back(ends);
                }
            }
        }
    }

    void run() override {
        total_ = 0;
        for (const Map& map : maps_) {
            for (const auto& [from, to] : map.journeys) {
                total_ += search(map, from, to);
            }
        }
    }
    std::uint64_t result() override { return static_cast<std::uint64_t>(std::llround(total_)); }

protected:
    struct Map {
        NavigationGrid grid;
        Navigation navigation{};
        World world{navigation_schema()};
        std::vector<std::array<Cell, 2>> journeys{};
    };

    virtual double search(const Map& map, Cell from, Cell to) = 0;

private:
    std::vector<Map> maps_;
    double total_ = 0;
};

class OurSearch final : public Journeys {
public:
    using Journeys::Journeys;

private:
    double search(const Map& map, Cell from, Cell to) override {
        return map.navigation
            .find_path(map.world, map.navigation.centre_of(from), map.navigation.centre_of(to))
            .grid_cost.to_double();
    }
};

/// With integer costs, the octile estimate, ties broken towards the goal, and arrays that are never cleared.
/// It does not smooth.
class AStar final : public Journeys {
public:
    using Journeys::Journeys;

private:
    static constexpr std::uint32_t straight = 33'461;
    static constexpr std::uint32_t diagonal = 47'321;
    struct Node {
        std::uint32_t search, cost, parent;
    };

    double search(const Map& map, Cell from, Cell to) override {
        ++search_;
        open_.clear();
        const auto index_of = [](int x, int y) { return static_cast<std::uint32_t>(y * side + x); };
        const auto is_open = [&](int x, int y) {
            return std::min(x, y) >= 0 && std::max(x, y) < side && map.grid.costs[index_of(x, y)] != 0;
        };
        const auto reach = [&](int x, int y, std::uint32_t cost, std::uint32_t parent) {
            if (Node& node = nodes_[index_of(x, y)]; node.search != search_ || cost < node.cost) {
                node = {search_, cost, parent};
                const auto [less, more] = std::minmax({std::abs(x - to.x), std::abs(y - to.y)});
                const std::uint64_t estimate = cost + straight * static_cast<std::uint32_t>(more) +
                                               (diagonal - straight) * static_cast<std::uint32_t>(less);
                open_.emplace_back(~estimate << 32U | cost, index_of(x, y));
                std::push_heap(open_.begin(), open_.end());
            }
        };
        for (reach(from.x, from.y, 0, 0); open_.front().second != index_of(to.x, to.y);) {
            std::pop_heap(open_.begin(), open_.end());
            const auto [rank, index] = open_.back();
            open_.pop_back();
            const auto cost = static_cast<std::uint32_t>(rank);
            const int x = static_cast<int>(index % side);
            const int y = static_cast<int>(index / side);
            for (int way = 0; cost == nodes_[index].cost && way < 9; ++way) {
                const int to_x = x + way % 3 - 1;
                const int to_y = y + way / 3 - 1;
                if (way != 4 && is_open(to_x, to_y) &&
                    (way % 2 != 0 || (is_open(to_x, y) && is_open(x, to_y)))) {
                    reach(to_x, to_y, cost + (way % 2 != 0 ? straight : diagonal), index);
                }
            }
        }
        return nodes_[index_of(to.x, to.y)].cost / double{straight};
    }

    std::uint32_t search_ = 0;
    std::vector<Node> nodes_{std::size_t{side} * side};
    std::vector<std::pair<std::uint64_t, std::uint32_t>> open_;
};

/// Runs ten seconds of ticks. It reports their mean as its time, and the worst as a counter.
void time_ticks(benchmark::State& state, const std::function<void(World&, const Navigation&)>& set_up,
                const NavigationGrid& grid) {
    double worst = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        const Navigation navigation = *Navigation::build(grid);
        World world{navigation_schema()};
        set_up(world, navigation);
        double total = 0;
        for (int tick = 0; tick < 600; ++tick, world.set_tick(Tick{tick})) {
            const auto start = std::chrono::steady_clock::now();
            navigation.step(world, Rate{});
            const double seconds =
                std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
            total += seconds;
            state.counters["first_us"] = tick == 0 ? seconds * 1e6 : state.counters["first_us"].value;
            worst = std::max(worst, tick != 0 ? seconds : 0);
        }
        state.SetIterationTime(total / 600);
        std::uint32_t count = 0;
        std::uint32_t moving = 0;
        world.each(world.schema().filter<const Agent, const Transform>(without<Culled>),
                   [&](const Agent& agent, const Transform& /*place*/) {
                       ++count;
                       moving += agent.velocity != Vec2{} ? 1U : 0U;
                   });
        if (moving < count / 2) {
            state.SkipWithError("most agents stand still");
        }
    }
    state.counters["worst_us"] = worst * 1e6;
}

/// Agents all over a map of 256 by 256 follow four targets, which move.
void horde(benchmark::State& state, int count, Avoidance avoidance) {
    Random random{1};
    time_ticks(
        state,
        [&](World& world, const Navigation& /*navigation*/) {
            std::array<Entity, 4> targets;
            const auto any_place = [&] { return Vec2{128, 128} + within(random, 127); };
            std::ranges::generate(targets, [&] {
                return world.create(Transform{any_place()},
                                    Agent{0.4_fx, 6, any_place(), {}, 0, Guidance::path, Avoidance::none});
            });
            for (int i = 0; i < count; ++i) {
                world.create(Transform{any_place()},
                             Agent{0.4_fx, 4, {}, targets[random.below(4U)], 1, Guidance::field, avoidance});
            }
        },
        scattered_grid(random, 256, 5));
}

/// 500 agents get their orders on the first tick.
void orders(benchmark::State& state) {
    Random random{1};
    time_ticks(
        state,
        [&](World& world, const Navigation& /*navigation*/) {
            for (int i = 0; i < 500; ++i) {
                world.create(Transform{Vec2{60, 60} + within(random, 40)},
                             Agent{0.4_fx, 4, Vec2{400, 400} + within(random, 40)});
            }
        },
        rooms_grid(random, side, 32, 3));
}

} // namespace navigation

void add_navigation_cases() {
    using namespace navigation;
    const std::pair<const char*, std::vector<int>> searches[] = {{"path_search", {0, 1, 2}},
                                                                 {"path_search_rooms", {0}},
                                                                 {"path_search_maze", {1}},
                                                                 {"path_search_random", {2}}};
    for (const auto& each : searches) {
        add(each.first, "a_star", {side},
            [kinds = each.second](std::uint32_t /*side*/) { return std::make_unique<AStar>(kinds); });
        add(each.first, "retick_by_entity", {side},
            [kinds = each.second](std::uint32_t /*side*/) { return std::make_unique<OurSearch>(kinds); });
    }
    const auto tune = [](benchmark::internal::Benchmark* registered) {
        registered->UseManualTime()->Iterations(1)->Unit(benchmark::kMicrosecond);
    };
    tune(benchmark::RegisterBenchmark("horde/tenth/20000", horde, 2'000, Avoidance::separation));
    tune(benchmark::RegisterBenchmark("horde/retick_by_entity/20000", horde, 20'000, Avoidance::separation));
    tune(benchmark::RegisterBenchmark("horde_orca/tenth/20000", horde, 2'000, Avoidance::orca));
    tune(benchmark::RegisterBenchmark("horde_orca/retick_by_entity/20000", horde, 20'000, Avoidance::orca));
    tune(benchmark::RegisterBenchmark("orders/retick_by_entity/500", orders));
}

} // namespace bench
