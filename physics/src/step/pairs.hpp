// Finds the pairs of colliders whose bounds overlap, in the order of their contacts, and where they touch.
#pragma once

#include "step/joints.hpp"

namespace retick::detail {

struct Pair {
    Contact contact; // with only its entities, its edge and its sensors
    const Proxy* a;
    const Proxy* b;     // null for the terrain
    std::uint32_t edge; // for the terrain: its place in `Pairs::edges`
};

class Pairs {
public:
    void find(Space& space, const Roster& roster, const Joints& joints);
    [[nodiscard]] std::span<const Pair> all() const { return pairs_; }
    [[nodiscard]] const PlacedEdge& edge_of(const Pair& pair) const { return edges_[pair.edge]; }

    /// The normal leads from `a` to `b`, and the spots are from the position of `b`, or for the terrain of
    /// `a`.
    [[nodiscard]] Touch touch_of(const Pair& pair) const;
    [[nodiscard]] static Fixed scale_of(const Pair& pair) {
        return pair.b != nullptr ? min(pair.a->scale, pair.b->scale) : pair.a->scale;
    }

private:
    /// The colliders whose room in the tree overlaps that of one, in ascending order. It may have some that
    /// no longer do.
    struct Neighbours {
        bool is_known = false; // if not, the tree is asked
        std::uint8_t count = 0;
        std::array<std::uint32_t, 15> indices;
    };

    void update_neighbours(Space& space);
    void ask_tree(const Space& space, std::uint32_t index);
    void add_neighbour(const Space& space, std::uint32_t owner, std::uint32_t index);
    std::span<const std::uint32_t> neighbours_of(const Space& space, std::uint32_t index);
    void add_terrain_pairs(const Space& space, const Proxy& own);

    std::vector<Neighbours> neighbours_; // by index
    std::vector<std::uint32_t> found_;
    std::vector<Pair> pairs_;
    std::vector<Pair> in_order_;
    std::vector<Pair> others_; // those that are found from their second collider
    std::vector<PlacedEdge> edges_;
};

/// One for two colliders, or for a collider and a surface.
[[nodiscard]] Contact contact_between(const Proxy& one, const Proxy& other);
[[nodiscard]] Contact contact_between(const Proxy& one, const Ground& ground, const PlacedEdge& edge);

} // namespace retick::detail
