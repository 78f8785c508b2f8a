// What navigation keeps in a world beside Agent, and what it is set up with.
#pragma once

#include "search/shared_results.hpp"

#include <retick/core/list.hpp>
#include <retick/navigation/navigation.hpp>

namespace retick::detail {

/// Raise it with any change that alters a result. Replays of the earlier one then say why they no longer
/// play.
inline constexpr std::uint32_t navigation_version = 1;

struct CostChange {
    std::uint32_t index = 0;
    CellCost cost = 0;
};
RETICK_STRUCT(retick::detail::CostChange, index, cost);

RETICK_STRUCT(retick::detail::SearchKey, map, size, from, to);

struct NavigationState {
    std::uint64_t map = 0;    // the sum of the changes' hashes
    List<CostChange> changes; // by index
    Entity served;            // the agent whose search is under way
    SearchKey search;
    Cell goal;               // the node that it asked for
    std::int64_t credit = 0; // in nodes: what that search has been given so far
};
RETICK_COMPONENT(retick::detail::NavigationState, map, changes, served, search, goal, credit);

/// The step gives one to each agent that follows a path.
struct Route {
    List<Cell> corners{};  // nodes, from the end back to the next one
    Cell goal{};           // the node that it was asked for
    Cell end{};            // the nearest to that which it can reach
    std::uint64_t map = 0; // as it was then
    std::uint8_t size = 0; // 0 while it has no path
    bool is_waiting = false;
    std::int64_t asked = 0; // the tick since which it waits
};
RETICK_COMPONENT(retick::detail::Route, corners, goal, end, map, size, is_waiting, asked);

struct NavigationSetup {
    /// A point that is far outside the grid comes nearer, so that nothing overflows.
    [[nodiscard]] Spot to_spot(Vec2 point) const {
        const auto of = [&](Fixed offset) {
            return std::clamp(to_length(offset), -512 * one_cell, 2560 * one_cell);
        };
        return {of(point.x - grid.origin.x), of(point.y - grid.origin.y)};
    }
    [[nodiscard]] std::int64_t to_length(Fixed length) const {
        return (grid.cell_size == 1 ? length : length / grid.cell_size).raw() >>
               (Fixed::fraction_bits - spot_bits);
    }
    [[nodiscard]] Vec2 to_move(Spot move) const {
        constexpr int shift = Fixed::fraction_bits - spot_bits;
        return Vec2{Fixed::from_raw(move.x << shift), Fixed::from_raw(move.y << shift)} * grid.cell_size;
    }
    [[nodiscard]] Vec2 to_point(Spot spot) const { return grid.origin + to_move(spot); }

    /// That of the grid with no changes. It is made when it is first asked for.
    [[nodiscard]] const Layer& layer(std::int32_t size) const;

    NavigationGrid grid;
    NavigationOptions options;
    ContentManifest manifest;
    mutable SharedResults results;

private:
    mutable std::mutex mutex_;
    mutable std::array<std::optional<Layer>, largest_agent + 1> layers_;
};

/// A game that has set a capacity could do nothing about it.
inline void require_space(bool has_room) {
    require(has_room,
            "the world's lists have no room for what navigation keeps. Raise SchemaOptions::max_list_bytes");
}

} // namespace retick::detail
