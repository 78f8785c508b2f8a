// What a character can meet within one move.
#pragma once

#include "space/space.hpp"

namespace retick::detail {

/// A collider, or an edge of the terrain.
struct Obstacle {
    const Convex* shape;
    Vec2 position;
    Entity body; // null for the terrain
    Entity entity;
    const Edge* edge; // null for a collider
    bool is_one_way;
    std::uint64_t order;
};

struct Bump {
    const Obstacle* obstacle;
    Fixed fraction;
    Vec2 point;
    Vec2 normal;
};

/// The character keeps a thin gap to everything. So no move starts in contact, and a seam is nothing to catch
/// on.
class Surroundings {
public:
    /// `memory` is cleared.
    Surroundings(const World& world, const Space& space, const Proxy& own, Fixed reach,
                 std::vector<Obstacle>& memory);

    [[nodiscard]] Fixed gap() const { return gap_; }
    /// The first thing that stops a move, other than the colliders of `except`.
    [[nodiscard]] std::optional<Bump> cast(Vec2 from, Vec2 move, Entity except = {}) const;
    /// Where it lies once it is pushed out of what it overlaps. What has a `lift` can only push it up, by at
    /// most that.
    [[nodiscard]] Vec2 free_place(Vec2 from,
                                  const std::function<std::optional<Fixed>(const Obstacle&)>& lift) const;
    /// Whether it is well inside something solid that `counts`.
    [[nodiscard]] bool overlaps(Vec2 at, const std::function<bool(const Obstacle&)>& counts) const;

private:
    /// It has no spots unless they are nearer than `margin`.
    [[nodiscard]] Touch touch_of(const Obstacle& obstacle, Vec2 at, std::int64_t margin) const;

    const PhysicsSetup& setup_;
    const Convex& shape_;
    Fixed gap_;
    std::span<const Obstacle> obstacles_;
};

} // namespace retick::detail
