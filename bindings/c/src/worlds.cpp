// Worlds, and their entities and components by a type's id.
#include "worlds.hpp"

#include "lent_memory.hpp"
#include "types.hpp"

#include <retick/core/clone.hpp>
#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/lists/list_arena.hpp>
#include <retick/core/hierarchy.hpp>
#include <retick/core/stable_id.hpp>
#include <retick/navigation/navigation.hpp>
#include <retick/physics/physics.hpp>

namespace retick::c {
namespace {

using detail::Access;

Schema make_schema(const retick_world_options& options) {
    SchemaBuilder builder;
    for (const retick_type* type : need(options.components, options.component_count, "the components")) {
        Access::add(builder, struct_at(type).component);
    }
    for (const retick_type* type : need(options.singletons, options.singleton_count, "the singletons")) {
        detail::require(!struct_at(type).info.fields.empty(), "a singleton needs at least one field");
        Access::add(builder, type->singleton);
    }
    for (const retick_filter* filter : need(options.filters, options.filter_count, "the filters")) {
        for (const retick_term term : need(filter, "a filter").terms) {
            Access::add(builder, term.type->component);
        }
        Access::add(builder, filter->spec);
    }
    if (options.hierarchy) {
        builder.components<Hierarchy>();
    }
    if (options.stable_ids) {
        register_stable_ids(builder);
    }
    if (options.physics) {
        register_physics(builder);
    }
    if (options.navigation) {
        register_navigation(builder);
    }
    // A full world is an error status here, so the defaults count as chosen.
    SchemaOptions schema{.max_entities = detail::default_max_entities,
                         .pools = options.packed_pools ? PoolLayout::packed : PoolLayout::by_entity,
                         .max_list_bytes = detail::default_max_list_bytes};
    override_default(schema.max_entities, options.max_entities);
    override_default(schema.max_list_bytes, options.max_list_bytes);
    return builder.build(schema);
}

/// The component of a live entity that is to have a value.
ComponentId pool_in(const World& world, Entity entity, const retick_type* type) {
    const ComponentId pool = component_in(world, type);
    detail::require(type->component.role != ComponentRole::tag, "a tag has no value. Ask with `has`");
    Access::registry(world).require_alive(entity, "get");
    return pool;
}

/// Whether `value` was read from this entity's component, and its lists have not changed since.
bool has_own_lists(const World& world, Entity entity, const retick_type& type,
                   std::span<const std::byte> value) {
    const auto present =
        type.info.has_lists ? read_component(world, entity, component_in(world, &type)) : std::nullopt;
    bool are_same = present.has_value();
    for_each_list(type.info, value, [&](const detail::TypeInfo& /*list*/, const std::byte* at) {
        are_same = are_same &&
                   detail::handle_at(at) == detail::handle_at(present->bytes().data() + (at - value.data()));
    });
    return are_same && !value.empty();
}

void note_singleton(const retick_type& type) {
    if (current_step != nullptr) {
        current_step->draws.note_singleton(type.singleton.key);
    }
}

Entity require_room(const World& world, Entity made) {
    if (!made) {
        raise({ErrorCode::too_large,
               "the world is full: `max_entities` is " + std::to_string(world.schema().max_entities())});
    }
    return made;
}

} // namespace

void hand_out_world(retick_world** out, World world) {
    auto owned = std::make_unique<World>(std::move(world));
    World* const writable = owned.get();
    hand_out(out, writable, nullptr, std::move(owned));
}

const World& sound_world_at(const retick_world* world) {
    if (at(world).may_have_assigned_lists) {
        require_one_owner_for_each_list(world_at(world), at(world).list_sizes);
        at(world).may_have_assigned_lists = false;
    }
    at(world).list_sizes.clear();
    return world_at(world);
}

void lend_from(const retick_world* world, bool may_assign_lists) {
    if (may_assign_lists) {
        at(world).may_have_assigned_lists = true;
    }
    if (current_step == nullptr) { // no reference outlives a step
        keep_memory_of(world_at(world));
    }
}

void require_no_loop(const World& world) {
    if (Access::registry(world).loops().in_loop()) {
        misuse("a loop over this world is open. One that is left early must be ended");
    }
}

} // namespace retick::c

using namespace retick;
using namespace retick::c;

retick_status retick_world_new(const retick_world_options* options, retick_world** world) {
    return guarded(
        [&] { hand_out_world(world, World{make_schema(read_options(options, "the world's options"))}); });
}

retick_status retick_world_clone(const retick_world* source, retick_world** world) {
    return guarded([&] { hand_out_world(world, sound_world_at(source)); });
}

retick_status retick_world_assign(retick_world* world, const retick_world* source) {
    return guarded([&] { world_to_fill_at(world) = sound_world_at(source); });
}

retick_status retick_world_free(retick_world* world) {
    return guarded(
        [&] { take_back<retick_world>(world, [](const auto& own) { require_no_loop(*own.owned); }); });
}

retick_status retick_world_tick(const retick_world* world, int64_t* tick) {
    return guarded([&] { need(tick, "the result") = world_at(world).tick().value; });
}

retick_status retick_world_set_tick(retick_world* world, int64_t tick) {
    return guarded([&] { world_at(world).set_tick({tick}); });
}

retick_status retick_world_count(const retick_world* world, const retick_filter* filter, uint32_t* count) {
    return guarded([&] {
        const World& own = world_at(world);
        need(count, "the result") =
            static_cast<std::uint32_t>(filter != nullptr ? find_filter(own, filter).count(own) : own.size());
    });
}

retick_status retick_create(retick_world* world, retick_entity* entity) {
    return guarded([&] {
        retick_entity& result = need(entity, "the result");
        result = to_c(require_room(world_at(world), world_at(world).create()));
    });
}

retick_status retick_clone(retick_world* world, retick_entity original, retick_entity* entity) {
    return guarded([&] {
        retick_entity& result = need(entity, "the result");
        result = to_c(require_room(world_at(world), clone(world_to_fill_at(world), to_entity(original))));
    });
}

retick_status retick_destroy(retick_world* world, retick_entity entity) {
    return guarded([&] { world_at(world).destroy(to_entity(entity)); });
}

retick_status retick_has(const retick_world* world, retick_entity entity, const retick_type* type) {
    return guarded([&] {
        const World& own = world_at(world);
        return type == nullptr ? own.alive(to_entity(entity))
                               : read_component(own, to_entity(entity), component_in(own, type)).has_value();
    });
}

retick_status retick_set(retick_world* world, retick_entity entity, const retick_type* type,
                         const void* value, size_t size) {
    return guarded([&] {
        const ComponentId id = component_in(world_at(world), type);
        value != nullptr || size != 0 ? require_size(*type, size) : void();
        const auto bytes = bytes_at(value, type->info.fields.empty() ? 0 : size, "the value");
        require_valid(*type, bytes);
        if (has_own_lists(world_at(world), to_entity(entity), *type, bytes)) {
            std::memmove(edit_component(world_at(world), to_entity(entity), id)->edit_bytes().data(), value,
                         size);
        } else if (!set_component(world_at(world), to_entity(entity), id, bytes)) {
            raise({ErrorCode::too_large, "the pool of " + std::string{type->info.name} + " is full"});
        }
    });
}

retick_status retick_remove(retick_world* world, retick_entity entity, const retick_type* type) {
    return guarded([&] {
        return remove_component(world_at(world), to_entity(entity), component_in(world_at(world), type));
    });
}

retick_status retick_read(const retick_world* world, retick_entity entity, const retick_type* type,
                          const void** value) {
    return guarded([&] {
        const World& own = world_at(world);
        const auto found = read_component(own, to_entity(entity), pool_in(own, to_entity(entity), type));
        lend_from(world);
        return give(value, found ? found->bytes().data() : nullptr);
    });
}

retick_status retick_edit(retick_world* world, retick_entity entity, const retick_type* type, void** value) {
    return guarded([&] {
        World& own = world_at(world);
        const auto found = edit_component(own, to_entity(entity), pool_in(own, to_entity(entity), type));
        lend_from(world, type->info.has_lists);
        return give(value, found ? found->edit_bytes().data() : nullptr);
    });
}

retick_status retick_read_singleton(const retick_world* world, const retick_type* type, const void** value) {
    return guarded([&] {
        give(value, read_singleton(world_at(world), singleton_in(world_at(world), type)).bytes().data());
        note_singleton(*type);
        lend_from(world);
    });
}

retick_status retick_edit_singleton(retick_world* world, const retick_type* type, void** value) {
    return guarded([&] {
        give(value, edit_singleton(world_at(world), singleton_in(world_at(world), type)).edit_bytes().data());
        note_singleton(*type);
        lend_from(world, type->info.has_lists);
    });
}
