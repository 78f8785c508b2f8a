#include "geometry/mix.hpp"
#include "space/space.hpp"

#include <retick/core/culling.hpp>
#include <retick/core/hierarchy.hpp>

namespace retick {
namespace {

std::uint64_t hash_of_change(const detail::TileChange& change) {
    return detail::Mix{}.add(change.cell.x, change.cell.y, change.kind).value();
}

} // namespace

void register_physics(SchemaBuilder& builder) {
    builder
        .components<Transform, Collider, Hull, PartOf, Body, Force, Joint, Character, Culled, Hierarchy,
                    detail::Stamp>()
        .singletons<detail::PhysicsState>();
}

void Collider::retick_release(ReleaseContext world, Entity entity) {
    auto* const stamp = world.try_get<detail::Stamp>(entity);
    if (stamp != nullptr && (std::exchange(stamp->bits, 0) & detail::supports_sleepers) != 0) {
        world.singleton<detail::PhysicsState>().has_lost_support = true;
    }
}

Physics::Physics(const PhysicsOptions& options) {
    auto setup = std::make_shared<detail::PhysicsSetup>();
    setup->gravity = options.gravity;
    setup->up = detail::to_direction(options.gravity == Vec2{} ? Vec2{0, -1} : -normalise(options.gravity));
    setup->least_scale =
        length(options.gravity) / 72; // fifty times what it moves a body in a tick at 60 a second
    setup->terrain = options.terrain.data_ != nullptr ? options.terrain.data_
                                                      : std::make_shared<const detail::TerrainData>();
    setup->manifest = {
        detail::Mix{}.add(detail::solver_version, options.gravity, setup->terrain->hash).value(),
        {{"retick's physics solver", detail::solver_version},
         {"the gravity", detail::Mix{}.add(options.gravity).value()},
         {"the terrain", setup->terrain->hash}}};
    setup_ = std::move(setup);
}

Vec2 Physics::gravity() const noexcept {
    return setup_->gravity;
}

const detail::ContentManifest& Physics::retick_manifest() const noexcept {
    return setup_->manifest;
}

std::span<const ContactBegan> Physics::began(const World& world) {
    return world.read(world.singleton<detail::PhysicsState>().began);
}

std::span<const ContactEnded> Physics::ended(const World& world) {
    return world.read(world.singleton<detail::PhysicsState>().ended);
}

MassProperties Physics::mass_of(const World& world, Entity body) const {
    return detail::Space::of(world, setup_).mass_of(world, body);
}

void Physics::apply_impulse(World& world, Entity body, Vec2 impulse, std::optional<Vec2> point) const {
    const PartOf* const part = world.try_get<const PartOf>(body);
    const Entity whole = part != nullptr ? part->body : body;
    if (const Body* const own = world.try_get<const Body>(whole);
        own == nullptr || own->type != BodyType::dynamic) {
        return;
    }
    const MassProperties mass = mass_of(world, whole);
    Body& pushed = world.get<Body>(whole);
    pushed.velocity += impulse / mass.mass;
    if (point && !pushed.fixed_rotation && mass.inertia_per_mass != 0) {
        pushed.spin += cross(*point - mass.centre, impulse / mass.mass) / mass.inertia_per_mass;
    }
}

Cell Physics::cell_at(Vec2 point) const noexcept {
    return setup_->terrain->tiles.cell_at(point);
}

TileKind Physics::tile(const World& world, Cell cell) const {
    const std::span<const detail::TileChange> changes =
        world.read(world.singleton<detail::PhysicsState>().tiles);
    const auto found =
        std::lower_bound(changes.begin(), changes.end(), detail::TileChange{cell}, detail::comes_before);
    return found != changes.end() && found->cell == cell ? found->kind : setup_->terrain->tiles.at(cell);
}

bool Physics::set_tile(World& world, Cell cell, TileKind kind) const {
    const detail::TileMap& original = setup_->terrain->tiles;
    if (!original.has(cell)) {
        return false;
    }
    detail::require_in_range("the kind of a tile", kind, 0, static_cast<std::int64_t>(original.kind_count()));
    if (tile(world, cell) == kind) {
        return true;
    }
    // What is at rest around the cell loses its stamp, and so wakes, or looks for its contacts again.
    const detail::Space& space = detail::Space::of(world, setup_);
    const detail::Bounds area =
        detail::Bounds::between(original.corner_of(cell), original.corner_of(cell) + original.cell_size());
    space.tree().search(area, [&](std::uint32_t index) {
        if (area.overlaps(space[index].bounds) && world.has<detail::Stamp>(space[index].entity)) {
            world.get<detail::Stamp>(space[index].entity).bits &= detail::supports_sleepers;
        }
    });

    auto& state = world.singleton<detail::PhysicsState>();
    const std::span<const detail::TileChange> changes = world.read(state.tiles);
    const detail::TileChange change{cell, kind};
    const auto position = static_cast<std::size_t>(
        std::lower_bound(changes.begin(), changes.end(), change, detail::comes_before) - changes.begin());
    if (position < changes.size() && changes[position].cell == cell) {
        state.tile_changes -= hash_of_change(changes[position]);
        world.edit(state.tiles).erase(position);
    }
    if (kind != original.at(cell)) {
        state.tile_changes += hash_of_change(change);
        detail::require_room(world.edit(state.tiles).insert(position, change));
    }
    return true;
}

} // namespace retick
