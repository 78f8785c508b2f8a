// A world's components by number, for code that cannot name their types: an editor, a loader, a script.
#pragma once

#include <retick/core/value.hpp>
#include <retick/core/world.hpp>

namespace retick {

/// A component's number in its schema. Schemas that have the same components number them alike. It changes
/// when a component is added to the game, so store the name.
using ComponentId = detail::ComponentId;

/// `pool` for a component with fields, `tag` or `singleton`.
using ComponentRole = detail::Role;

struct ComponentType {
    ComponentId id;
    ComponentRole role;
    Type type;
};

/// Components and tags, and then singletons, each in the order of their names.
[[nodiscard]] std::vector<ComponentType> components_of(const Schema& schema);
/// Those that the entity has. A stale handle has none.
[[nodiscard]] std::vector<ComponentType> components_of(const World& world, Entity entity);
/// Letter case and a namespace count only where two names would match. An error gives the nearest name.
[[nodiscard]] Result<ComponentType> find_component(const Schema& schema, std::string_view name);

/// The live entities that have all of `required` and none of `excluded`, in the order of their indices. It
/// needs no filter, and takes a step for each entity of the world. For a step's loops, see RunLoop.
[[nodiscard]] std::vector<Entity> entities_with(const World& world,
                                                const std::vector<ComponentId>& required = {},
                                                const std::vector<ComponentId>& excluded = {});

/// Nothing if the entity is stale or lacks the component. A tag is a struct with no fields.
[[nodiscard]] std::optional<ValueView> read_component(const World& world, Entity entity,
                                                      ComponentId component);
/// Editing a Hierarchy is misuse.
[[nodiscard]] std::optional<ValueEditor> edit_component(World& world, Entity entity, ComponentId component);

/// As `World::set`, with the bytes of a value as it lies in memory. With none, it sets the default value.
bool set_component(World& world, Entity entity, ComponentId component, std::span<const std::byte> value = {});
/// As `World::remove`.
bool remove_component(World& world, Entity entity, ComponentId component);

[[nodiscard]] ValueView read_singleton(const World& world, ComponentId singleton);
[[nodiscard]] ValueEditor edit_singleton(World& world, ComponentId singleton);

/// For a binding that hands out addresses: the list of `element` that lies at `address` in this world, if one
/// does.
[[nodiscard]] std::optional<ValueView> read_list_at(const World& world, const void* address, Type element);
[[nodiscard]] std::optional<ValueEditor> edit_list_at(World& world, const void* address, Type element);

} // namespace retick
