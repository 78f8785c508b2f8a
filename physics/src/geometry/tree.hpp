// A balanced tree of bounds. Its shape depends on its history, so the order in which it gives items must
// decide nothing.
#pragma once

#include "geometry/bounds.hpp"

#include <vector>

namespace retick::detail {

class BoundsTree {
public:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    struct Item {
        Bounds bounds;
        std::uint32_t id;
    };

    /// Replaces all its items, and reorders `items`. Ids are small numbers.
    void build(std::span<Item> items);
    /// In place of any earlier one with this id.
    void insert(Item item);
    /// Gives an item new bounds in its old branch, which is much cheaper. It returns false if they are too
    /// far from those that it was inserted with.
    bool nudge(Item item);
    void remove(std::uint32_t id);
    [[nodiscard]] bool has(std::uint32_t id) const { return id < leaves_.size() && leaves_[id] != none; }

    /// Calls `visit(id)` for each item whose bounds pass `test`, which may grow stricter meanwhile. Of two
    /// branches it takes the one with the lesser `rank` first.
    template <class Test, class Rank, class Visit>
    void search(const Test& test, const Rank& rank, const Visit& visit) const {
        std::array<std::uint32_t, 96> waiting;
        std::size_t count = 0;
        for (std::uint32_t at = root_ != none && test(nodes_[root_].bounds) ? root_ : none; at != none;) {
            const Node& node = nodes_[at];
            at = none;
            if (node.height == 0) {
                visit(node.children[0]);
            } else {
                const auto [first, second] = node.children;
                const bool passes_first = test(nodes_[first].bounds);
                const bool passes_second = test(nodes_[second].bounds);
                at = passes_first ? first : passes_second ? second : none;
                if (passes_first && passes_second) {
                    const bool is_second_nearer = rank(nodes_[second].bounds) < rank(nodes_[first].bounds);
                    waiting[count++] = is_second_nearer ? first : second;
                    at = is_second_nearer ? second : first;
                }
            }
            while (at == none && count != 0) {
                const std::uint32_t later = waiting[--count];
                at = test(nodes_[later].bounds) ? later : none;
            }
        }
    }
    template <class Visit>
    void search(Bounds area, const Visit& visit) const {
        search([area](Bounds bounds) { return area.overlaps(bounds); }, [](Bounds /*bounds*/) { return 0; },
               visit);
    }
    template <class Visit>
    void search(const SweptBounds& path, const Visit& visit) const {
        search([&](Bounds bounds) { return path.meets(bounds); },
               [&](Bounds bounds) { return path.rank(bounds); }, visit);
    }

private:
    struct Node {
        Bounds bounds;
        std::array<std::uint32_t, 2> children; // the first is a leaf's id
        std::uint32_t parent;                  // of a free node, the next free one
        std::int32_t height;
    };

    std::uint32_t add_node(const Node& node);
    std::uint32_t add_leaf(Item item, std::uint32_t parent);
    void free_node(std::uint32_t node);
    std::uint32_t build_branch(std::span<Item> items, std::uint32_t parent);
    void replace_child(std::uint32_t parent, std::uint32_t child, std::uint32_t by);
    void fit(std::uint32_t node);
    void swap_branches(std::uint32_t child, std::uint32_t grandchild);
    void repair_upwards(std::uint32_t node);

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> leaves_; // by id
    std::vector<Bounds> homes_;         // by id: as it was inserted
    std::uint32_t root_ = none;
    std::uint32_t free_ = none;
};

} // namespace retick::detail
