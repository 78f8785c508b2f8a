// What physics keeps in a world beside its components, and what it is set up with.
#pragma once

#include "terrain/terrain_data.hpp"

#include <retick/physics/physics.hpp>

namespace retick::detail {

/// Raise it with any change that alters a result. Replays of the earlier one then say why they no longer
/// play.
inline constexpr std::uint32_t solver_version = 1;

/// Two colliders that touch, or nearly do.
struct Contact {
    Entity a;              // has the lower index
    Entity b;              // for the terrain, a surface in place of an index, and a generation of 0
    std::uint8_t edge = 0; // tells the edges of one surface apart
    std::uint8_t flags = 0;
    std::array<std::uint8_t, 2> features{}; // 0 for a spot that is not there
    std::array<float, 4> impulses{};        // of each spot, along the normal and across it

    static constexpr std::uint8_t only_passed = 255; // a feature: it went through a sensor within one tick
    static constexpr std::uint8_t is_touching = 1;
    static constexpr std::uint8_t has_sensor = 2;
    static constexpr std::uint8_t has_sensor_as_b = 4;

    /// Contacts are kept in this order.
    [[nodiscard]] constexpr std::uint64_t key() const { return key_of(a, b, edge); }
    [[nodiscard]] static constexpr std::uint64_t key_of(Entity a, Entity b, std::uint8_t edge) {
        return std::uint64_t{a.index} << 40U | std::uint64_t{b ? 0U : 1U} << 39U |
               std::uint64_t{b.index} << 8U | edge;
    }
};
RETICK_STRUCT(retick::detail::Contact, a, b, edge, flags, features, impulses);

struct RestingContact {
    std::uint32_t island = 0;
    Contact contact;
};
RETICK_STRUCT(retick::detail::RestingContact, island, contact);

struct TileChange {
    Cell cell;
    TileKind kind = 0;
};
RETICK_STRUCT(retick::detail::TileChange, cell, kind);

struct PhysicsState {
    std::uint64_t setup =
        0; // the hash of the solver's version, the gravity and the terrain, at the last step
    std::uint64_t tile_changes = 0; // the sum of their hashes
    List<TileChange> tiles;         // by row and column
    List<Contact> contacts;         // of awake bodies, and of sensors
    List<RestingContact> resting;   // of sleeping ones, in the order in which they fell asleep
    List<ContactBegan> passes;      // the sensors that characters have entered since the last step
    List<ContactBegan> began;
    List<ContactEnded> ended;
    std::uint32_t last_island = 0;
    bool has_lost_support = false; // a collider that is in a resting contact has gone
};
RETICK_COMPONENT(retick::detail::PhysicsState, setup, tile_changes, tiles, contacts, resting, passes, began,
                 ended, last_island, has_lost_support);

/// The step gives one to each collider. At rest it is a hash of all that placed the collider, and else 0. So
/// that a collider has been changed follows from the state alone, and not from what any cache has seen.
struct Stamp {
    std::uint32_t bits = 0;
};
RETICK_COMPONENT(retick::detail::Stamp, bits);

/// The bit of a stamp which says that its collider is in a resting contact.
inline constexpr std::uint32_t supports_sleepers = 1;

struct PhysicsSetup {
    Vec2 gravity;
    Point up{};
    /// Every tolerance is a share of a collider's scale, so that no game has to say what its unit is. Gravity
    /// would shake what is smaller than this through such tolerances.
    Fixed least_scale;
    std::shared_ptr<const TerrainData> terrain;
    ContentManifest manifest;

    /// Whether a one-way collider stops what lies on the side of this normal.
    [[nodiscard]] bool faces_up(Point normal) const { return along(up, normal) > unit_length / 2; }
};

/// Colliders have a contact from this far apart.
[[nodiscard]] constexpr Fixed margin_at(Fixed scale) {
    return Fixed::from_raw(scale.raw() / 25);
}

/// A game that has set `max_list_bytes` could do nothing about it.
inline void require_room(bool has_room) {
    require(has_room,
            "the world's lists have no room for what physics keeps. Raise SchemaOptions::max_list_bytes");
}

} // namespace retick::detail
