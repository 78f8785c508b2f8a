// Fills the collision grid.
#include "arena/grid.hpp"

namespace arena {

void Grid::reset(Vec2 field) {
    columns_ = static_cast<std::size_t>(field.x.to_int() / cell_size) + 1;
    rows_ = static_cast<std::size_t>(field.y.to_int() / cell_size) + 1;
    first_.assign(columns_ * rows_, none);
    bodies_.clear();
}

void Grid::insert(Entity rock, Vec2 at, int radius) {
    const int x = at.x.to_int();
    const int y = at.y.to_int();
    std::uint32_t& first = first_[cell(y, rows_) * columns_ + cell(x, columns_)];
    bodies_.push_back({x, y, radius, first, rock});
    first = static_cast<std::uint32_t>(bodies_.size() - 1);
}

} // namespace arena
