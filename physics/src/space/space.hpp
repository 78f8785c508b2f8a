// A world's colliders, placed and indexed. It is a cache: nothing about it but what follows from the world
// may reach a result.
#pragma once

#include "space/ground.hpp"
#include "space/index_set.hpp"

#include <retick/core/change_watcher.hpp>

namespace retick::detail {

/// One collider. Its fields are in the order of how often a step reads them.
struct alignas(64) Proxy {
    Entity entity;
    Entity body;   // the entity itself, unless it is a part
    Bounds bounds; // with its margin
    Vec2 position;
    Fixed scale;
    std::uint32_t next_part = BoundsTree::none; // of the same body
    bool is_placed = false;                     // a part whose body is gone is not
    bool has_hull = false;
    bool is_turned = false; // `shape` is that for its angle

    alignas(64) Bounds room; // those that it has in the tree
    Fixed angle;
    Vec2 low, high;               // of its turned shape, with its margin
    std::uint64_t shape_hash = 0; // of all but where it lies

    ColliderOptions options;
    Fixed thickness;
    Fixed mass;
    Fixed inertia_per_mass;
    Convex shape;
    Convex unturned;
    Box box;

    [[nodiscard]] Vec2 centre() const { return position + from_raw(shape.centre); }
};

[[nodiscard]] constexpr bool can_meet(const ColliderOptions& a, const ColliderOptions& b) {
    return (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0;
}

/// An entity without one lies at the origin.
[[nodiscard]] inline Transform place_of(const World& world, Entity entity) {
    const Transform* const place = world.try_get<Transform>(entity);
    return place != nullptr ? *place : Transform{};
}

/// In the world's coordinates, as it is now.
[[nodiscard]] inline Transform place_of(const World& world, const Proxy& proxy) {
    const Transform own = place_of(world, proxy.entity);
    if (proxy.body == proxy.entity) {
        return own;
    }
    const Transform whole = place_of(world, proxy.body);
    return {whole.to_world(own.position), whole.angle + own.angle};
}

/// All is by the indices of entities.
class Space {
public:
    /// The world's own, brought up to date.
    static Space& of(const World& world, const std::shared_ptr<const PhysicsSetup>& setup);

    [[nodiscard]] const PhysicsSetup& setup() const { return *setup_; }
    [[nodiscard]] const Ground& ground() const { return ground_; }
    [[nodiscard]] const BoundsTree& tree() const { return tree_; }

    /// Null if it has no collider that is placed.
    [[nodiscard]] const Proxy* find(std::uint32_t index) const {
        const Proxy* const proxy =
            index < slots_.size() && slots_[index] != BoundsTree::none ? &proxies_[slots_[index]] : nullptr;
        return proxy != nullptr && proxy->is_placed ? proxy : nullptr;
    }
    [[nodiscard]] const Proxy* find(Entity entity) const {
        const Proxy* const proxy = find(entity.index);
        return proxy != nullptr && proxy->entity == entity ? proxy : nullptr;
    }
    /// It has one.
    [[nodiscard]] const Proxy& operator[](std::uint32_t index) const { return proxies_[slots_[index]]; }

    /// Calls `visit(const Proxy&)` for the entity's own collider and its parts, in no set order.
    template <class Visit>
    void each_collider_of(Entity body, const Visit& visit) const {
        if (const Proxy* const own = find(body); own != nullptr && own->body == body) {
            visit(*own);
        }
        for (std::uint32_t part = first_part(body.index); part != BoundsTree::none;
             part = (*this)[part].next_part) {
            if ((*this)[part].is_placed && (*this)[part].body == body) {
                visit((*this)[part]);
            }
        }
    }
    /// With its centre in the world's coordinates.
    [[nodiscard]] MassProperties mass_of(const World& world, Entity body) const;

    /// A step takes the colliders out of these that it has dealt with.
    IndexSet changed; // or placed anew
    IndexSet regrown; // their bounds in the tree have changed, or what they can meet
    IndexSet orphans; // parts whose body is gone

private:
    [[nodiscard]] std::uint32_t first_part(std::uint32_t body) const {
        return body < first_parts_.size() ? first_parts_[body] : BoundsTree::none;
    }

    void update(const World& world, const std::shared_ptr<const PhysicsSetup>& setup);
    void prefetch(std::uint32_t index) const;
    void reshape(const World& world, Entity entity);
    void shape_proxy(Proxy& proxy, const Collider& collider, const Hull* hull) const;
    void unlink_part(const Proxy& part);
    void place_with_parts(const World& world, std::uint32_t index);
    void place(const World& world, Proxy& proxy);
    void update_tree();

    std::shared_ptr<const PhysicsSetup> setup_;
    ChangeWatcher shapes_ = ChangeWatcher::of<Collider, Hull, PartOf>();
    ChangeWatcher places_ = ChangeWatcher::of<Transform>();
    std::vector<std::uint32_t> slots_;
    std::vector<Proxy> proxies_;
    std::vector<std::uint32_t> free_slots_;
    std::vector<std::uint32_t> first_parts_;
    std::vector<BoundsTree::Item> outgrown_;
    BoundsTree tree_;
    Ground ground_;
};

} // namespace retick::detail
