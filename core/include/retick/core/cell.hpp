// A place in a grid.
#pragma once

#include <retick/core/component.hpp>
#include <retick/core/fixed.hpp>

namespace retick {

struct Cell {
    std::int32_t x = 0, y = 0;

    friend constexpr bool operator==(Cell, Cell) = default;
};
RETICK_STRUCT(retick::Cell, x, y);

/// The number of the cell that holds `position`, where cell 0 starts at 0. Unlike a division of two Fixed, it
/// never rounds up into the next cell. It saturates.
[[nodiscard]] constexpr std::int32_t cell_index(Fixed position, Fixed cell_size) noexcept {
    const std::int64_t size = cell_size.raw() > 0 ? cell_size.raw() : 1;
    const std::int64_t index = position.raw() / size - (position.raw() % size < 0 ? 1 : 0);
    return static_cast<std::int32_t>(index < INT32_MIN ? INT32_MIN : index > INT32_MAX ? INT32_MAX : index);
}

} // namespace retick
