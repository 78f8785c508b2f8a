#include "geometry/tree.hpp"

namespace retick::detail {
namespace {

/// Branches may differ by this much in height, which keeps 2^24 leaves within 64 levels, and leaves room to
/// group well.
constexpr std::int32_t most_imbalance = 3;
constexpr std::int64_t any_gain = std::int64_t{1} << 40U;

} // namespace

void BoundsTree::build(std::span<Item> items) {
    nodes_.clear();
    std::fill(leaves_.begin(), leaves_.end(), none);
    free_ = none;
    root_ = items.empty() ? none : build_branch(items, none);
}

std::uint32_t BoundsTree::build_branch(std::span<Item> items, std::uint32_t parent) {
    if (items.size() == 1) {
        return add_leaf(items[0], parent);
    }
    const std::uint32_t node = add_node({{}, {}, parent, 0});
    Point low = items[0].bounds.centre();
    Point high = low;
    for (const Item& item : items) {
        low = {std::min(low.x, item.bounds.centre().x), std::min(low.y, item.bounds.centre().y)};
        high = {std::max(high.x, item.bounds.centre().x), std::max(high.y, item.bounds.centre().y)};
    }
    const auto axis = high.x - low.x > high.y - low.y ? &Point::x : &Point::y;
    std::nth_element(
        items.begin(), items.begin() + std::ssize(items) / 2, items.end(),
        [axis](const Item& a, const Item& b) { return a.bounds.centre().*axis < b.bounds.centre().*axis; });
    const std::uint32_t first = build_branch(items.first(items.size() / 2), node);
    const std::uint32_t second = build_branch(items.subspan(items.size() / 2), node);
    nodes_[node].children = {first, second};
    fit(node);
    return node;
}

std::uint32_t BoundsTree::add_node(const Node& node) {
    if (free_ == none) {
        nodes_.push_back(node);
        return static_cast<std::uint32_t>(nodes_.size() - 1);
    }
    const std::uint32_t index = std::exchange(free_, nodes_[free_].parent);
    nodes_[index] = node;
    return index;
}

std::uint32_t BoundsTree::add_leaf(Item item, std::uint32_t parent) {
    leaves_.resize(std::max<std::size_t>(leaves_.size(), item.id + std::size_t{1}), none);
    homes_.resize(leaves_.size());
    homes_[item.id] = item.bounds;
    return leaves_[item.id] = add_node({item.bounds, {item.id, none}, parent, 0});
}

bool BoundsTree::nudge(Item item) {
    if (!has(item.id) || item.bounds.joined(homes_[item.id]).girth() >
                             2 * std::min(item.bounds.girth(), 2 * homes_[item.id].girth())) {
        return false;
    }
    nodes_[leaves_[item.id]].bounds = item.bounds;
    for (std::uint32_t node = nodes_[leaves_[item.id]].parent; node != none; node = nodes_[node].parent) {
        const Bounds before = nodes_[node].bounds;
        fit(node);
        if (nodes_[node].bounds == before) {
            break;
        }
    }
    return true;
}

void BoundsTree::free_node(std::uint32_t node) {
    nodes_[node].parent = std::exchange(free_, node);
}

void BoundsTree::insert(Item item) {
    remove(item.id);
    const std::uint32_t leaf = add_leaf(item, none);
    if (root_ == none) {
        root_ = leaf;
        return;
    }
    std::uint32_t sibling = root_;
    while (nodes_[sibling].height != 0) {
        const auto cost = [&](std::uint32_t child) {
            const Bounds bounds = nodes_[child].bounds;
            const Point apart = bounds.centre() - item.bounds.centre();
            return std::pair{bounds.joined(item.bounds).girth() -
                                 (nodes_[child].height != 0 ? bounds.girth() : 0),
                             absolute(apart.x) + absolute(apart.y)};
        };
        const auto [first, second] = nodes_[sibling].children;
        sibling = cost(second) < cost(first) ? second : first;
    }
    const std::uint32_t fork = add_node({item.bounds, {sibling, leaf}, none, 1});
    replace_child(nodes_[sibling].parent, sibling, fork);
    nodes_[sibling].parent = nodes_[leaf].parent = fork;
    repair_upwards(fork);
}

void BoundsTree::remove(std::uint32_t id) {
    if (!has(id)) {
        return;
    }
    const std::uint32_t leaf = std::exchange(leaves_[id], none);
    const std::uint32_t fork = nodes_[leaf].parent;
    free_node(leaf);
    if (fork == none) {
        root_ = none;
        return;
    }
    const std::uint32_t above = nodes_[fork].parent;
    replace_child(above, fork, nodes_[fork].children[nodes_[fork].children[0] == leaf ? 1 : 0]);
    free_node(fork);
    repair_upwards(above);
}

void BoundsTree::replace_child(std::uint32_t parent, std::uint32_t child, std::uint32_t by) {
    (parent == none ? root_ : nodes_[parent].children[nodes_[parent].children[0] == child ? 0 : 1]) = by;
    nodes_[by].parent = parent;
}

void BoundsTree::fit(std::uint32_t node) {
    const Node& first = nodes_[nodes_[node].children[0]];
    const Node& second = nodes_[nodes_[node].children[1]];
    nodes_[node].bounds = first.bounds.joined(second.bounds);
    nodes_[node].height = 1 + std::max(first.height, second.height);
}

void BoundsTree::swap_branches(std::uint32_t child, std::uint32_t grandchild) {
    const std::uint32_t between = nodes_[grandchild].parent;
    replace_child(nodes_[child].parent, child, grandchild);
    replace_child(between, grandchild, child);
    fit(between);
}

/// Swaps a child with a child of its sibling, where that evens the heights or makes the sibling smaller.
void BoundsTree::repair_upwards(std::uint32_t node) {
    for (; node != none; node = nodes_[node].parent) {
        std::int64_t best_gain = 0;
        std::array<std::uint32_t, 2> best{none, none};
        for (std::size_t side = 0; side < 2; ++side) {
            const Node& child = nodes_[nodes_[node].children[side]];
            const Node& sibling = nodes_[nodes_[node].children[1 - side]];
            for (std::size_t which = 0; sibling.height != 0 && which < 2; ++which) {
                const Node& raised = nodes_[sibling.children[which]];
                const Node& left_behind = nodes_[sibling.children[1 - which]];
                const std::int32_t height = 1 + std::max(child.height, left_behind.height);
                std::int64_t gain = sibling.bounds.girth() - child.bounds.joined(left_behind.bounds).girth();
                if (sibling.height - child.height > most_imbalance && raised.height >= left_behind.height) {
                    gain += any_gain;
                } else if (absolute(height - raised.height) > most_imbalance ||
                           absolute(child.height - left_behind.height) > most_imbalance) {
                    gain = 0;
                }
                if (gain > best_gain) {
                    best_gain = gain;
                    best = {nodes_[node].children[side], sibling.children[which]};
                }
            }
        }
        if (best_gain != 0) {
            swap_branches(best[0], best[1]);
        }
        fit(node);
    }
}

} // namespace retick::detail
