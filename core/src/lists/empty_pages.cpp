#include "lists/empty_pages.hpp"

#include <algorithm>
#include <bit>

namespace retick::detail {
namespace {

constexpr std::uint32_t pages_in_leaf = 64;

} // namespace

EmptyPages::EmptyPages(Storage& storage)
    : used_(storage.column<std::uint64_t>(storage.layout().lists->used)),
      nodes_(storage.column<Node>(storage.layout().lists->empty_runs)) {}

std::uint64_t EmptyPages::empty_pages_of(std::uint32_t leaf) const {
    const std::uint32_t first = leaf * pages_in_leaf;
    std::uint64_t occupied = 0;
    for (std::uint32_t page = first; page < std::min(first + pages_in_leaf, used_.size()); ++page) {
        occupied |= std::uint64_t{used_[page] != 0} << (page - first);
    }
    return ~occupied;
}

void EmptyPages::join_children(std::uint32_t node, std::uint32_t leaves_in_each) const {
    const Node low = nodes_[node - leaves_in_each];
    const Node high = nodes_[node + leaves_in_each];
    const std::uint32_t all = leaves_in_each * pages_in_leaf;
    nodes_.edit(node) = {low.at_start + (low.at_start == all ? high.at_start : 0),
                         high.at_end + (high.at_end == all ? low.at_end : 0),
                         std::max({low.longest, high.longest, low.at_end + high.at_start})};
}

void EmptyPages::grow_to(std::uint32_t leaf) const {
    while (leaf >= leaf_count()) {
        const std::uint32_t leaves = leaf_count();
        for (std::uint32_t node = nodes_.size(); node < std::max(4 * leaves, 2U) - 1; ++node) {
            const std::uint32_t all = pages_in_leaf << std::countr_one(node);
            nodes_.push({all, all, all});
        }
        if (leaves != 0) {
            join_children(2 * leaves - 1, leaves);
        }
    }
}

void EmptyPages::update(std::uint32_t first, std::uint32_t last) const {
    grow_to(last / pages_in_leaf);
    for (std::uint32_t leaf = first / pages_in_leaf; leaf <= last / pages_in_leaf; ++leaf) {
        std::uint64_t empty = empty_pages_of(leaf);
        Node node{static_cast<std::uint32_t>(std::countr_one(empty)),
                  static_cast<std::uint32_t>(std::countl_one(empty))};
        for (; empty != 0; empty &= empty + 1) { // drops the lowest run
            empty >>= std::countr_zero(empty);
            node.longest = std::max(node.longest, static_cast<std::uint32_t>(std::countr_one(empty)));
        }
        nodes_.edit(std::size_t{2} * leaf) = node;
        for (std::uint32_t half = 1; half < leaf_count(); half *= 2) {
            join_children(2 * (leaf & ~(2 * half - 1)) + 2 * half - 1, half);
        }
    }
}

std::uint32_t EmptyPages::find(std::uint32_t pages) const {
    if (leaf_count() == 0) {
        return 0;
    }
    std::uint32_t node = leaf_count() - 1;
    if (nodes_[node].longest < pages) {
        return leaf_count() * pages_in_leaf - nodes_[node].at_end;
    }
    for (std::uint32_t half = leaf_count() / 2; half != 0; half /= 2) {
        const Node& low = nodes_[node - half];
        if (low.longest < pages && low.at_end + nodes_[node + half].at_start >= pages) {
            return (node + 1) / 2 * pages_in_leaf - low.at_end;
        }
        node = low.longest >= pages ? node - half : node + half;
    }
    std::uint64_t starts = empty_pages_of(node / 2);
    for (std::uint32_t length = 1; length < pages; ++length) {
        starts &= starts >> 1U;
    }
    return node / 2 * pages_in_leaf + static_cast<std::uint32_t>(std::countr_zero(starts));
}

} // namespace retick::detail
