// A name for an entity that means the same on every peer, whatever has been rolled back.
#pragma once

#include <retick/core/schema.hpp>
#include <retick/core/world.hpp>

namespace retick {

/// A handle of an entity that was created on a predicted tick can name another one after a rollback. An id
/// finds that entity or none, so it is what a command should hold. The entity keeps its id as a component.
/// The default id is null.
struct StableId {
    std::uint64_t value = 0;

    explicit constexpr operator bool() const noexcept { return value != 0; }
    friend constexpr auto operator<=>(StableId, StableId) = default;
};
RETICK_COMPONENT(retick::StableId, value);

/// Registers the component, and the singleton whose List finds entities by it.
void register_stable_ids(SchemaBuilder& builder);

/// Gives the entity an id that is made from the world's tick and from all the values that the entity has now.
/// Two entities that are alike in those are told apart by the order of the calls.
///
/// It returns the null id, and changes nothing, if the pool or the lists have no room. An entity that has an
/// id already is misuse.
StableId assign_stable_id(World& world, Entity entity);

/// The same with `key` in place of the values, for an entity that starts from values which are often
/// predicted wrongly, such as a position. The key should say who made it, and as what.
StableId assign_stable_id(World& world, Entity entity, std::uint64_t key);

/// The live entity that has this id, or the null handle. Any id is safe to pass, and it takes constant time.
[[nodiscard]] Entity find_entity(const World& world, StableId id);

} // namespace retick

template <>
struct std::hash<retick::StableId> {
    constexpr std::size_t operator()(retick::StableId id) const noexcept {
        return static_cast<std::size_t>(id.value);
    }
};
