// The grid as agents of one size see it. One that is n cells across stands on a square of n by n. That square
// is a node, and is named by its first cell.
#pragma once

#include "grid/regions.hpp"

#include <retick/navigation/grid.hpp>

namespace retick::detail {

inline constexpr std::int32_t largest_agent = 16;
/// An agent may come this much nearer to a wall than its size allows, so that it fits a gap of just that
/// size.
inline constexpr std::int64_t wall_slack = one_cell / 128;

constexpr std::int32_t size_for(std::int64_t radius) {
    return static_cast<std::int32_t>(
        std::max<std::int64_t>((2 * radius - wall_slack + one_cell - 1) >> spot_bits, 1));
}

class Layer {
public:
    /// `walls` is the layer of size 1, or null for that one. Both it and `grid` must outlive this.
    Layer(const NavigationGrid& grid, const Layer* walls, std::int32_t size);
    /// A copy, for copies of those two.
    Layer(Layer original, const NavigationGrid& grid, const Layer* walls);

    /// After the costs of these cells have changed, and `walls` has been told.
    void update(std::span<const Cell> changed);

    [[nodiscard]] std::int32_t size() const { return size_; }
    [[nodiscard]] const BitGrid& open() const { return open_; }
    /// The nodes that cost no more than 1, as do all their neighbours.
    [[nodiscard]] const BitGrid& plain() const { return plain_; }
    [[nodiscard]] const Regions& regions() const { return regions_; }
    /// The layer of size 1, in which a node is a cell.
    [[nodiscard]] const Layer& cells() const { return walls_ != nullptr ? *walls_ : *this; }

    [[nodiscard]] Region region_of(Cell node) const {
        return open_.test(node) ? regions_.at(node) : Region::none;
    }
    /// That of the cell at its centre, which is in the grid.
    [[nodiscard]] std::uint32_t cost_of(Cell node) const {
        return grid_
            ->costs[static_cast<std::uint32_t>((node.y + size_ / 2) * open_.width + node.x + size_ / 2)];
    }
    [[nodiscard]] Spot centre_of(Cell node) const {
        return {node.x * one_cell + size_ * one_cell / 2, node.y * one_cell + size_ * one_cell / 2};
    }
    [[nodiscard]] Cell node_at(Spot spot) const {
        const std::int64_t offset = (size_ - 1) * one_cell / 2;
        return (spot - Spot{offset, offset}).cell();
    }
    /// The radius that a wall keeps away.
    [[nodiscard]] std::int64_t fitted(std::int64_t radius) const {
        return std::min(radius, size_ * one_cell / 2 - wall_slack);
    }

private:
    void refresh(Cell first, Cell last);

    const NavigationGrid* grid_;
    const Layer* walls_;
    std::int32_t size_;
    BitGrid open_;
    BitGrid plain_;
    Regions regions_;
};

} // namespace retick::detail
