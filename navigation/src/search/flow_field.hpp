// The way to one node from all around it. It spreads only as far as it is asked about, and no answer depends
// on how far that has been.
#pragma once

#include "grid/layer.hpp"
#include "search/pages.hpp"

namespace retick::detail {

struct FieldKey {
    std::uint64_t map = 0; // the hash of its changes
    std::int32_t size = 0;
    Cell goal; // is open

    friend bool operator==(const FieldKey&, const FieldKey&) = default;
};

/// Each call takes the layer of its key.
class FlowField {
public:
    /// What a straight step on plain ground costs.
    static constexpr std::uint32_t step_cost = 10;
    static constexpr std::uint32_t any_cost = (1U << 28U) - 2;

    void reset(const Layer& layer, const FieldKey& key);
    [[nodiscard]] const FieldKey& key() const { return key_; }
    [[nodiscard]] std::size_t bytes() const { return nodes_.bytes() + entries_.capacity() * sizeof(Entry); }

    /// Whether the way from an open node costs at most `limit`.
    [[nodiscard]] bool is_within(const Layer& layer, Cell node, std::uint32_t limit);
    /// The step from such a node. From the goal it is to the goal.
    [[nodiscard]] Cell next(const Layer& layer, Cell node);

private:
    struct Node {
        std::uint32_t cost : 28 = any_cost + 1;
        std::uint32_t way : 4 = 0; // from 1, once it has been asked for
    };
    struct Entry {
        std::int16_t x, y;
        std::uint32_t next;
    };
    /// No step costs less than a bucket is wide, so the order within one does not matter.
    static constexpr std::uint32_t bucket_width = 8;

    void wait(Cell node, std::uint32_t cost);
    void spread(const Layer& layer);

    FieldKey key_;
    Pages<Node> nodes_;
    std::array<std::uint32_t, 512> buckets_{}; // a ring of lists of entries, which is longer than any step
    std::vector<Entry> entries_;               // 0 ends a list
    std::uint32_t free_ = 0;
    std::uint32_t waiting_ = 0;
    std::uint32_t spread_buckets_ = 0;
};

} // namespace retick::detail
