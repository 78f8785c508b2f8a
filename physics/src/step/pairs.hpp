// Finds the pairs of colliders whose bounds overlap, in the order of their contacts, and where they touch.
#pragma once

#include "step/joints.hpp"

namespace retick::detail {

struct Pair {
    Pair() = default;
    /// The first has the lower index.
    Pair(const Proxy& first, const Proxy& second)
        : key(Contact::key_of(first.entity, second.entity, 0)), a(&first), b(&second),
          second_entity(second.entity),
          flags(first.options.sensor    ? Contact::has_sensor
                : second.options.sensor ? std::uint8_t{Contact::has_sensor | Contact::has_sensor_as_b}
                                        : std::uint8_t{0}) {}
    Pair(const Proxy& own, const Contact& with_terrain, std::uint32_t its_edge)
        : key(with_terrain.key()), a(&own), second_entity(with_terrain.b), edge(its_edge),
          flags(with_terrain.flags) {}

    [[nodiscard]] bool has_sensor() const { return (flags & Contact::has_sensor) != 0; }
    /// Fills in all but the spots.
    void describe(Contact& contact) const {
        contact.a = a->entity;
        contact.b = second_entity;
        contact.edge = static_cast<std::uint8_t>(key);
        contact.flags = flags;
    }

    std::uint64_t key = 0; // that of its contact
    const Proxy* a = nullptr;
    const Proxy* b = nullptr; // null for the terrain
    Entity second_entity;
    std::uint32_t edge = 0; // for the terrain
    std::uint8_t flags = 0;
    Fixed swing; // their contact begins this much further off
};

class Pairs {
public:
    void find(Space& space, const Roster& roster, const Joints& joints);
    [[nodiscard]] std::span<const Pair> all() const { return pairs_; }
    [[nodiscard]] std::span<const Pair> with_sleepers() const { return with_sleepers_; }
    [[nodiscard]] const PlacedEdge& edge_of(const Pair& pair) const { return edges_[pair.edge]; }

    /// The normal leads from `a` to `b`, and the spots are from the position of `b`, or for the terrain of
    /// `a`.
    void find_touch(const Pair& pair, Touch& found) const;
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

    void update_neighbours(Space& space, const Roster& roster);
    void ask_tree(const Space& space, std::uint32_t index);
    void add_neighbour(const Space& space, std::uint32_t owner, std::uint32_t index);
    std::span<const std::uint32_t> neighbours_of(const Space& space, std::uint32_t index);
    void add_swung_pairs(const Space& space, const Roster& roster, const Joints& joints, const Proxy& own);
    void add_terrain_pairs(const Space& space, const Proxy& own);

    std::vector<Neighbours> neighbours_; // by index
    BoundsTree receptive_; // the sensors, and the colliders of bodies. The others can meet only these
    std::vector<std::uint32_t> found_;
    std::vector<Pair> pairs_;
    std::vector<Pair> in_order_;
    std::vector<Pair> others_; // those that are found from their second collider
    std::vector<Pair> with_sleepers_;
    std::vector<PlacedEdge> edges_;
};

/// One for two colliders, or for a collider and a surface.
[[nodiscard]] Contact contact_between(const Proxy& one, const Proxy& other);
[[nodiscard]] Contact contact_between(const Proxy& one, const Ground& ground, const PlacedEdge& edge);

} // namespace retick::detail
