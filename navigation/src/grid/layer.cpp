#include "grid/layer.hpp"

namespace retick::detail {

Layer::Layer(const NavigationGrid& grid, const Layer* walls, std::int32_t size)
    : grid_(&grid), walls_(walls), size_(size),
      open_(grid.width, static_cast<std::int32_t>(grid.costs.size()) / grid.width), plain_(open_),
      regions_(open_.width, open_.height) {
    refresh({}, {open_.width, open_.height});
    regions_.update(open_);
}

Layer::Layer(Layer original, const NavigationGrid& grid, const Layer* walls) : Layer(std::move(original)) {
    grid_ = &grid;
    walls_ = walls;
}

void Layer::update(std::span<const Cell> changed) {
    for (const Cell cell : changed) {
        refresh({cell.x - size_, cell.y - size_}, cell + Cell{1, 1});
    }
    regions_.update(open_);
}

void Layer::refresh(Cell first, Cell last) {
    for (std::int32_t y = std::max(first.y, 0); y <= std::min(last.y, open_.height - size_); ++y) {
        for (std::int32_t x = std::max(first.x, 0); x <= std::min(last.x, open_.width - size_); ++x) {
            bool is_open = cost_of({x, y}) != wall_cost;
            bool is_plain = walls_ == nullptr || walls_->plain_.test({x + size_ / 2, y + size_ / 2});
            for (std::int32_t row = y; walls_ != nullptr && is_open && row < y + size_; ++row) {
                is_open = walls_->open_.rows.are_set(x, x + size_ - 1, row);
            }
            for (std::int32_t row = std::max(y - 1, 0);
                 walls_ == nullptr && row <= std::min(y + 1, open_.height - 1); ++row) {
                is_plain = is_plain && std::max({cost_of({std::max(x - 1, 0), row}), cost_of({x, row}),
                                                 cost_of({std::min(x + 1, open_.width - 1), row})}) <= 1;
            }
            if (is_open != open_.test({x, y})) {
                open_.set({x, y}, is_open);
                regions_.note_change({x, y});
            }
            plain_.set({x, y}, is_plain);
        }
    }
}

} // namespace retick::detail
