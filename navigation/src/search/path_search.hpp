// Finds the cheapest way between two nodes, a little at a time.
//
// It is jump point search, which passes over plain ground 64 nodes at once. It stops at each node that is not
// plain, and there tries every direction, as A* would.
#pragma once

#include "grid/layer.hpp"
#include "search/pages.hpp"

namespace retick::detail {

/// All that the result depends on.
struct SearchKey {
    std::uint64_t map = 0; // the hash of its changes
    std::int32_t size = 0;
    Cell from, to; // in one region

    friend bool operator==(const SearchKey&, const SearchKey&) = default;
};

class PathSearch {
public:
    /// Searches on, or anew for another key, until it is done or its work is above `limit`. `layer` is that
    /// of the key.
    void advance(const Layer& layer, const SearchKey& key, std::int64_t limit);

    /// In nodes. Once it is done, that is the same however it was spread over calls.
    [[nodiscard]] std::int64_t work() const { return quarters_ / 4; }
    /// Smoothed, from the end back to the start. It is empty until the search is done.
    [[nodiscard]] std::span<const Cell> corners() const { return corners_; }
    /// In cells.
    [[nodiscard]] Fixed cost() const { return cost_; }

private:
    struct Node {
        std::int64_t cost = INT64_MAX;
        std::int16_t parent_x = 0, parent_y = 0;
        std::int8_t way_x = 0, way_y = 0; // in which it was reached
    };
    struct Open {
        std::int64_t estimate; // of the whole way
        std::uint64_t rank;    // what is left of that, and then the node: no two are equal

        bool operator<(const Open& other) const {
            return estimate != other.estimate ? estimate > other.estimate : rank > other.rank;
        }
    };

    [[nodiscard]] std::int64_t left_from(Cell node) const;
    void expand(Cell from, const Node& node);
    void go_straight(Cell parent, Cell from, Cell way, std::int64_t cost);
    void go_diagonally(Cell from, Cell way, std::int64_t cost);
    void reach(Cell parent, Cell node, Cell way, std::int64_t cost);
    void finish();

    const Layer* layer_ = nullptr;
    SearchKey key_;
    std::int64_t quarters_ = 0; // of a node, each of which is about one read of 64
    Pages<Node> nodes_;
    std::vector<Open> open_;
    std::vector<Cell> corners_;
    Fixed cost_;
};

} // namespace retick::detail
