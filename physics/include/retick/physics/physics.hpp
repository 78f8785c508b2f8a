// Steps the bodies of a world, and answers questions about its colliders. docs/guide/physics.md is the guide.
#pragma once

#include <retick/core/debug_draw.hpp>
#include <retick/core/detail/reflect/content_manifest.hpp>
#include <retick/physics/character.hpp>
#include <retick/physics/contacts.hpp>
#include <retick/physics/joint.hpp>
#include <retick/physics/queries.hpp>
#include <retick/physics/terrain.hpp>

namespace retick {

/// Registers the components of physics, and the singleton that holds its contacts.
void register_physics(SchemaBuilder& builder);

struct PhysicsOptions {
    Vec2 gravity{}; ///< In units a second squared. "Up" is against it, or without it towards negative y.
    Terrain terrain{};
};

/// It is immutable and has no state, so one serves every world. A copy is cheap. Make it the step's assets,
/// or a field of them.
///
/// A query sees each collider as it is at that moment, however it was last changed. Several threads may query
/// one const world. A query allocates only if the world has more entities, or other changed tiles, than at
/// any query or step before.
class Physics {
public:
    Physics() : Physics(PhysicsOptions{}) {}
    explicit Physics(const PhysicsOptions& options);

    [[nodiscard]] Vec2 gravity() const noexcept;

    /// Moves the bodies by one tick. Call it once in each step, with that step's context.
    void step(World& world, const auto& context) const { step_at(world, context.tick_rate()); }

    /// The contacts that began and that ended in the world's last `step`, in the order of their entities'
    /// indices. They are valid until the next. Each contact ends once, even if an entity was destroyed.
    [[nodiscard]] static std::span<const ContactBegan> began(const World& world);
    [[nodiscard]] static std::span<const ContactEnded> ended(const World& world);

    /// @name Queries
    /// Of two hits that are equally near, the terrain comes first, and then the entity with the lower index.
    /// @{

    [[nodiscard]] std::optional<Hit> raycast(const World& world, Vec2 from, Vec2 translation,
                                             const QueryFilter& filter = {}) const {
        return shape_cast(world, {}, {from}, translation, filter);
    }
    [[nodiscard]] std::optional<Hit> shape_cast(const World& world, const Shape& shape, Transform from,
                                                Vec2 translation, const QueryFilter& filter = {}) const;
    /// The world must outlive the result.
    [[nodiscard]] Overlaps overlap(const World& world, const Shape& shape, Transform at,
                                   const QueryFilter& filter = {}) const;
    [[nodiscard]] std::optional<Nearest> nearest(const World& world, Vec2 point, Fixed max_distance,
                                                 const QueryFilter& filter = {}) const;

    /// @}
    /// @name Bodies
    /// @{

    /// That of the entity's colliders and parts, with its centre in the world's coordinates. With no area, it
    /// is 1.
    [[nodiscard]] MassProperties mass_of(const World& world, Entity body) const;
    /// At the centre of mass, or at a point in the world's coordinates. It changes only a dynamic body, or
    /// the one that the entity is a part of.
    void apply_impulse(World& world, Entity body, Vec2 impulse, std::optional<Vec2> point = {}) const;

    /// Moves an entity that has a Character by one tick at `velocity`, as far as it can, and along whatever
    /// it meets. Returns the velocity that is left: add gravity to that for the next tick.
    Vec2 move_and_slide(World& world, const auto& context, Entity character, Vec2 velocity) const {
        return move_at(world, context.tick_rate(), character, velocity);
    }

    /// @}
    /// @name The terrain's tiles
    /// @{

    [[nodiscard]] Cell cell_at(Vec2 point) const noexcept;
    /// A cell outside the grid is empty.
    [[nodiscard]] TileKind tile(const World& world, Cell cell) const;
    /// The change is state, of 12 bytes. It returns false for a cell outside the grid. A kind that the plan
    /// lacks is misuse.
    bool set_tile(World& world, Cell cell, TileKind kind) const;

    /// @}

    /// Draws the terrain, the colliders and the joints.
    void draw(const World& world, DebugDraw debug) const;

    [[nodiscard]] const detail::ContentManifest& retick_manifest() const noexcept;

private:
    void step_at(World& world, int tick_rate) const;
    Vec2 move_at(World& world, int tick_rate, Entity character, Vec2 velocity) const;

    std::shared_ptr<const detail::PhysicsSetup> setup_;
};

} // namespace retick
