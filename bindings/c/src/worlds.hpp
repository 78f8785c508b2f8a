// A world that the game owns, or one that a step, a session or a replay lends to it.
#pragma once

#include "handles.hpp"
#include "list_owners.hpp"
#include "steps.hpp"

#include <retick/core/world.hpp>

#include <functional>

namespace retick::c {

template <>
struct Object<retick_world> {
    static constexpr const char* name = "the world";

    World* writable = nullptr;
    /// For one that may only be read. A session's worlds move, so they are looked up for each call.
    std::function<const World&()> find{};
    std::unique_ptr<World> owned{};
    bool may_have_assigned_lists = false; ///< The game was given a pointer to write one through.
    ListSizes list_sizes{};               ///< Since the last check.
};

inline World& world_at(retick_world* world) {
    World* const writable = at(world).writable;
    if (writable == nullptr) [[unlikely]] {
        misuse("this world may only be read");
    }
    if (current_step != nullptr && current_step->starting_world == world) [[unlikely]] {
        misuse("a step changed the game's starting world, which no match would see. Change the one that the "
               "step is given");
    }
    return *writable;
}

inline const World& world_at(const retick_world* world) {
    const Object<retick_world>& object = at(world);
    return object.writable != nullptr ? *object.writable : object.find();
}

/// For a call in which the library itself may fill the game's lists.
inline World& world_to_fill_at(retick_world* world) {
    at(world).list_sizes.clear();
    return world_at(world);
}

/// For a world that is about to be copied, hashed, saved or stepped. It checks its lists.
const World& sound_world_at(const retick_world* world);
/// Call it for each pointer into a world that the game is given.
void lend_from(const retick_world* world, bool may_assign_lists = false);
void hand_out_world(retick_world** out, World world);

/// Before whatever would free or replace it.
void require_no_loop(const World& world);

inline Entity to_entity(retick_entity entity) {
    return {entity.index, entity.generation};
}
inline retick_entity to_c(Entity entity) {
    return {entity.index, entity.generation};
}

} // namespace retick::c
