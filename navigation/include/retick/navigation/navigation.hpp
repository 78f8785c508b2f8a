// Finds paths on a grid, and moves a world's agents along them. docs/guide/navigation.md is the guide.
#pragma once

#include <retick/core/debug_draw.hpp>
#include <retick/core/detail/reflect/content_manifest.hpp>
#include <retick/core/world.hpp>
#include <retick/navigation/agent.hpp>
#include <retick/navigation/grid.hpp>

namespace retick {
namespace detail {
struct NavigationSetup;
}

/// Registers Agent, and the state of navigation.
void register_navigation(SchemaBuilder& builder);

struct NavigationOptions {
    /// How much searching a step does for the paths of all agents together. A longer search takes several
    /// ticks.
    std::int32_t nodes_per_tick = 10'000;
};

struct Path {
    /// From the start, straight from each to the next. There is none if an agent of that size fits nowhere.
    std::vector<Vec2> points;
    bool reaches_goal = false; ///< If not, it ends at the nearest place that can be reached.
    /// That of the cheapest way from cell to cell, before it was smoothed: each step's length times its cost.
    Fixed grid_cost;
};

/// It has no state, so one serves every world, on any thread. A copy is cheap, and shares what has been
/// searched. Make it the step's assets, or a field of them.
class Navigation {
public:
    /// None yet. Using it is misuse.
    Navigation() = default;

    /// An error says what is wrong with the grid or the options.
    [[nodiscard]] static Result<Navigation> build(NavigationGrid grid, const NavigationOptions& options = {});

    /// Moves the agents by one tick. Call it once in each step, with that step's context, and before the step
    /// of physics.
    void step(World& world, const auto& context) const { step_at(world, context.tick_rate()); }

    /// @name Queries
    /// They answer at once, outside the budget, and change nothing. So drawing code may call them.
    /// @{

    [[nodiscard]] Path find_path(const World& world, Vec2 from, Vec2 to, Fixed radius = 0) const;
    /// It needs no search.
    [[nodiscard]] bool can_reach(const World& world, Vec2 from, Vec2 to, Fixed radius = 0) const;

    [[nodiscard]] Cell cell_at(Vec2 point) const noexcept;
    [[nodiscard]] Vec2 centre_of(Cell cell) const noexcept;
    [[nodiscard]] CellCost cost(const World& world, Cell cell) const;

    /// @}
    /// @name Doors and buildings
    /// Each cell that differs from the grid is 8 bytes of state. Cells outside the grid are ignored.
    /// @{

    void set_cost(World& world, Cell cell, CellCost cost) const;
    /// The same for each cell that a shape overlaps.
    void set_cost(World& world, const Shape& shape, Transform at, CellCost cost) const;
    /// Gives those cells the costs that they have in the grid.
    void reset_cost(World& world, const Shape& shape, Transform at) const;

    /// @}

    /// Draws the walls, and the agents with their paths.
    void draw(const World& world, DebugDraw debug) const;

    [[nodiscard]] const detail::ContentManifest& retick_manifest() const noexcept;

private:
    explicit Navigation(std::shared_ptr<const detail::NavigationSetup> setup) : setup_(std::move(setup)) {}

    [[nodiscard]] const std::shared_ptr<const detail::NavigationSetup>& setup() const noexcept;
    void step_at(World& world, int tick_rate) const;

    std::shared_ptr<const detail::NavigationSetup> setup_;
};

} // namespace retick
