// A bit for each cell, kept both by rows and by columns, so that 64 cells can be read at once either way.
#pragma once

#include "grid/spot.hpp"

#include <vector>

namespace retick::detail {

/// It has a border of zeros: one line on each side, and a word at each end of a line.
class BitLines {
public:
    BitLines(std::int32_t length, std::int32_t count)
        : stride_(static_cast<std::size_t>(length) / 64 + 3),
          words_(stride_ * static_cast<std::size_t>(count + 2)) {}

    /// The bits from `first` on.
    [[nodiscard]] std::uint64_t read(std::int32_t first, std::int32_t line) const {
        const std::uint64_t* const word = &words_[word_of(first, line)];
        const auto shift = static_cast<unsigned>(first) % 64;
        return word[0] >> shift | word[1] << 1U << (63 - shift);
    }
    [[nodiscard]] bool test(std::int32_t at, std::int32_t line) const {
        return (words_[word_of(at, line)] >> (static_cast<unsigned>(at) % 64) & 1U) != 0;
    }
    [[nodiscard]] bool are_set(std::int32_t first, std::int32_t last, std::int32_t line) const {
        for (; last - first >= 64; first += 64) {
            if (~read(first, line) != 0) {
                return false;
            }
        }
        return ~read(first, line) << static_cast<unsigned>(63 - (last - first)) == 0;
    }
    void set(std::int32_t at, std::int32_t line, bool value) {
        std::uint64_t& word = words_[word_of(at, line)];
        const std::uint64_t bit = std::uint64_t{1} << (static_cast<unsigned>(at) % 64);
        word = value ? word | bit : word & ~bit;
    }

private:
    [[nodiscard]] std::size_t word_of(std::int32_t at, std::int32_t line) const {
        return static_cast<std::size_t>(line + 1) * stride_ + static_cast<std::size_t>(at + 64) / 64;
    }

    std::size_t stride_;
    std::vector<std::uint64_t> words_;
};

struct BitGrid {
    BitGrid(std::int32_t its_width, std::int32_t its_height)
        : width(its_width), height(its_height), rows(width, height), columns(height, width) {}

    [[nodiscard]] bool has(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height;
    }
    [[nodiscard]] bool test(Cell cell) const { return has(cell) && rows.test(cell.x, cell.y); }
    void set(Cell cell, bool value) {
        rows.set(cell.x, cell.y, value);
        columns.set(cell.y, cell.x, value);
    }
    /// Whether a square covers only cells that are set.
    [[nodiscard]] bool is_clear(Spot at, std::int64_t half_side) const {
        const Cell first = (at - Spot{half_side, half_side}).cell();
        const Cell last = (at + Spot{half_side, half_side}).cell();
        if (!has(first) || !has(last)) {
            return false;
        }
        bool is_set = rows.are_set(first.x, last.x, first.y) && rows.are_set(first.x, last.x, last.y);
        for (std::int32_t y = first.y + 1; y < last.y; ++y) {
            is_set = is_set && rows.are_set(first.x, last.x, y);
        }
        return is_set;
    }
    /// The same for one that moves from one spot to another.
    [[nodiscard]] bool is_clear(Spot from, Spot to, std::int64_t half_side) const;

    std::int32_t width, height;
    BitLines rows, columns;
};

} // namespace retick::detail
