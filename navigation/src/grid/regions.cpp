#include "grid/regions.hpp"

#include <numeric>
#include <tuple>

namespace retick::detail {

Regions::Regions(std::int32_t width, std::int32_t height)
    : width_(width), height_(height), across_(static_cast<std::size_t>(width - 1) / side + 1),
      labels_(index_of({0, height})), chunks_(chunk_of({width - 1, height - 1}) + 1) {}

template <class Visit>
void Regions::each_chunk(const Visit& visit) const {
    for (std::int32_t y = 0; y < height_; y += side) {
        for (std::int32_t x = 0; x < width_; x += side) {
            visit(Cell{x, y});
        }
    }
}

void Regions::update(const BitGrid& open) {
    each_chunk([&](Cell corner) {
        if (chunks_[chunk_of(corner)].is_stale) {
            label(open, corner);
        }
    });
    each_chunk([&](Cell corner) {
        const bool is_stale = std::exchange(chunks_[chunk_of(corner)].is_stale, false);
        const std::array nexts{corner + Cell{side, 0}, corner + Cell{0, side}};
        for (std::size_t axis = 0; axis < 2; ++axis) {
            if (open.has(nexts[axis]) && (is_stale || chunks_[chunk_of(nexts[axis])].is_stale)) {
                link(corner, axis);
            }
        }
    });
    join();
}

/// No step cuts a corner, so cells are joined only by their sides.
void Regions::label(const BitGrid& open, Cell corner) {
    const Cell end = end_of(corner);
    std::array<std::uint32_t, side + 2>
        left{}; // row by row after an empty one, the open cells with no label yet
    for (std::int32_t y = corner.y; y < end.y; ++y) {
        left[static_cast<std::size_t>(y % side) + 1] =
            static_cast<std::uint32_t>(open.rows.read(corner.x, y));
        std::fill_n(&labels_[index_of({corner.x, y})], end.x - corner.x, 0);
    }
    std::vector<std::uint16_t>& sizes = chunks_[chunk_of(corner)].sizes;
    sizes.clear();
    std::array<std::array<std::uint32_t, 2>, std::size_t{side} * side>
        waiting; // a row, and the bit of a cell
    std::size_t count = 0;
    const auto reach = [&](std::uint32_t row, std::uint32_t bit) {
        if ((left[row] & bit) != 0) {
            left[row] &= ~bit;
            waiting[count++] = {row, bit};
        }
    };
    for (std::uint32_t first_row = 1; first_row <= side; ++first_row) {
        while (left[first_row] != 0) {
            std::uint16_t& size = sizes.emplace_back();
            for (reach(first_row, left[first_row] & (0 - left[first_row])); count != 0; ++size) {
                const auto [row, bit] = waiting[--count];
                labels_[index_of(corner + Cell{std::countr_zero(bit), static_cast<std::int32_t>(row) - 1})] =
                    static_cast<std::uint16_t>(sizes.size());
                reach(row - 1, bit);
                reach(row + 1, bit);
                reach(row, bit << 1U);
                reach(row, bit >> 1U);
            }
        }
    }
}

void Regions::link(Cell corner, std::size_t axis) {
    auto& links = chunks_[chunk_of(corner)].links[axis];
    links.clear();
    const Cell end = end_of(corner);
    const Cell across = axis == 0 ? Cell{1, 0} : Cell{0, 1};
    for (Cell cell = axis == 0 ? Cell{end.x - 1, corner.y} : Cell{corner.x, end.y - 1};
         cell.x < end.x && cell.y < end.y; cell = cell + Cell{across.y, across.x}) {
        const std::array pair{labels_[index_of(cell)], labels_[index_of(cell + across)]};
        if (pair[0] != 0 && pair[1] != 0 && (links.empty() || links.back() != pair)) {
            links.push_back(pair);
        }
    }
}

void Regions::join() {
    sizes_.assign(1, 0);
    for (Chunk& chunk : chunks_) {
        chunk.first_area = static_cast<std::uint32_t>(sizes_.size());
        sizes_.insert(sizes_.end(), chunk.sizes.begin(), chunk.sizes.end());
    }
    roots_.resize(sizes_.size());
    std::iota(roots_.begin(), roots_.end(), 0U);
    const auto root_of = [&](std::uint32_t area) {
        for (; roots_[area] != area; area = roots_[area]) {
            roots_[area] = roots_[roots_[area]];
        }
        return area;
    };
    for (std::size_t i = 0; i < chunks_.size(); ++i) {
        for (std::size_t axis = 0; axis < 2; ++axis) {
            for (const auto [own, next] : chunks_[i].links[axis]) {
                const std::uint32_t one = root_of(chunks_[i].first_area + own - 1);
                const std::uint32_t other =
                    root_of(chunks_[i + (axis == 0 ? 1 : across_)].first_area + next - 1);
                roots_[std::max(one, other)] = std::min(one, other);
            }
        }
    }
    for (std::uint32_t area = 1; area < roots_.size(); ++area) {
        roots_[area] = roots_[roots_[area]];
        sizes_[roots_[area]] += roots_[area] != area ? sizes_[area] : 0;
    }
}

std::optional<Cell> Regions::nearest(Cell to, Region region) const {
    const auto square_to = [to](Cell cell) { return Spot{cell.x - to.x, cell.y - to.y}.square(); };
    const auto is_wanted = [region](Region found) {
        return region == Region::none ? found != region : found == region;
    };
    std::tuple<std::int64_t, std::int32_t, std::int32_t> best{INT64_MAX, 0, 0};
    const auto search = [&](Cell corner) {
        const Cell end = end_of(corner);
        const Chunk& chunk = chunks_[chunk_of(corner)];
        const auto areas = roots_.begin() + static_cast<std::ptrdiff_t>(chunk.first_area);
        if (square_to({std::clamp(to.x, corner.x, end.x - 1), std::clamp(to.y, corner.y, end.y - 1)}) >
                std::get<0>(best) ||
            std::none_of(areas, areas + std::ssize(chunk.sizes),
                         [&](std::uint32_t root) { return is_wanted(Region{root}); })) {
            return;
        }
        for (std::int32_t y = corner.y; y < end.y; ++y) {
            for (std::int32_t x = corner.x; x < end.x; ++x) {
                if (const std::tuple rank{square_to({x, y}), y, x};
                    rank < best && labels_[index_of({x, y})] != 0 && is_wanted(at({x, y}))) {
                    best = rank;
                }
            }
        }
    };
    // Rings of chunks around the nearest one, until none could hold a nearer cell.
    const Cell middle{std::clamp(to.x, 0, width_ - 1) / side * side,
                      std::clamp(to.y, 0, height_ - 1) / side * side};
    for (std::int32_t ring = 0; ring < std::max(width_, height_) &&
                                (ring <= side || Spot{ring - side, 0}.square() <= std::get<0>(best));
         ring += side) {
        for (std::int32_t y = std::max(middle.y - ring, 0); y <= middle.y + ring && y < height_; y += side) {
            const bool is_whole_row = std::abs(y - middle.y) == ring;
            for (std::int32_t x = middle.x - ring; x <= middle.x + ring;
                 x += is_whole_row ? side : 2 * ring) {
                if (x >= 0 && x < width_) {
                    search({x, y});
                }
            }
        }
    }
    return std::get<0>(best) != INT64_MAX ? std::optional{Cell{std::get<2>(best), std::get<1>(best)}}
                                          : std::nullopt;
}

} // namespace retick::detail
