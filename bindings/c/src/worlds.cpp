// Worlds, and their entities and components by a type's id.
#include "worlds.hpp"

#include "types.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/hierarchy.hpp>
#include <retick/core/stable_id.hpp>

namespace retick::c {
namespace {

using detail::Access;
using detail::ComponentId;
using detail::PoolLookup;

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
    // A full world is an error status here, so the defaults count as chosen.
    SchemaOptions schema{.max_entities = detail::default_max_entities,
                         .pools = options.packed_pools ? PoolLayout::packed : PoolLayout::by_entity,
                         .max_list_bytes = detail::default_max_list_bytes};
    override_default(schema.max_entities, options.max_entities);
    override_default(schema.max_list_bytes, options.max_list_bytes);
    return builder.build(schema);
}

bool is_tag(const retick_type* type) {
    return type->component.role == detail::Role::tag;
}

ComponentId component_in(const World& world, const retick_type* type) {
    return Access::registry(world).layout().find(struct_at(type).component);
}

/// Null if the entity lacks it. `world` is const to only read.
template <class AnyWorld>
auto* value_of(AnyWorld& world, Entity entity, const retick_type* type) {
    const ComponentId pool = component_in(world, type);
    detail::require(!is_tag(type), "a tag has no value. Use retick_has");
    Access::registry(world).require_alive(entity, "get");
    const std::size_t position = Access::registry(world).lookup(pool).position(entity);
    if constexpr (std::is_const_v<AnyWorld>) {
        return position != PoolLookup::none
                   ? &Access::storage(world).bytes(values_column(pool))[position * type->info.size]
                   : nullptr;
    } else {
        return position != PoolLookup::none ? Access::storage(world)
                                                  .raw_column(values_column(pool))
                                                  .edit(static_cast<std::uint32_t>(position))
                                            : nullptr;
    }
}

detail::ColumnId singleton_in(const World& world, const retick_type* type) {
    return values_column(Access::registry(world).layout().find(struct_at(type).singleton));
}

void set_value(World& world, Entity entity, const retick_type& type, std::span<const std::byte> value) {
    require_valid(type, value);
    require_no_blocks(type.info, value);
    // It may lie in a pool that adding reorders.
    const std::vector<std::byte> copy = Access::storage(world).holds(value.data())
                                            ? copy_of({value.data(), value.size()}, "")
                                            : std::vector<std::byte>{};
    detail::Registry& registry = Access::registry(world);
    const ComponentId pool = component_in(world, &type);
    std::size_t position = registry.lookup(pool).position(entity);
    if (position == PoolLookup::none) {
        position = registry.add(entity, pool);
    } else {
        registry.release(entity, pool);
    }
    if (position == PoolLookup::none) {
        raise({ErrorCode::too_large, "the pool of " + std::string{type.info.name} + " is full"});
    }
    std::memcpy(registry.storage().raw_column(values_column(pool)).edit(static_cast<std::uint32_t>(position)),
                copy.empty() ? value.data() : copy.data(), value.size());
}

void hand_out_world(retick_world** out, std::unique_ptr<World> world) {
    World* const writable = world.get();
    hand_out(out, writable, nullptr, std::move(world));
}

} // namespace

void require_no_loop(const World& world) {
    if (Access::registry(world).loops().in_loop()) {
        misuse("a loop over this world is open. End one that is left early with retick_loop_end");
    }
}

} // namespace retick::c

using namespace retick;
using namespace retick::c;

retick_status retick_world_new(const retick_world_options* options, retick_world** world) {
    return guarded([&] {
        hand_out_world(world,
                       std::make_unique<World>(make_schema(read_options(options, "the world's options"))));
    });
}

retick_status retick_world_clone(const retick_world* source, retick_world** world) {
    return guarded([&] { hand_out_world(world, std::make_unique<World>(world_at(source))); });
}

retick_status retick_world_assign(retick_world* world, const retick_world* source) {
    return guarded([&] { world_at(world) = world_at(source); });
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
        const detail::Storage& storage = Access::storage(world_at(world));
        need(count, "the result") = storage.counter(
            filter != nullptr ? storage.layout().find(find_filter(world_at(world), filter)).count
                              : detail::alive_counter);
    });
}

retick_status retick_create(retick_world* world, retick_entity* entity) {
    return guarded([&] {
        retick_entity& result = need(entity, "the result");
        const Entity made = world_at(world).create();
        if (!made) {
            raise({ErrorCode::too_large, "the world is full: max_entities is " +
                                             std::to_string(world_at(world).schema().max_entities())});
        }
        result = to_c(made);
    });
}

retick_status retick_destroy(retick_world* world, retick_entity entity) {
    return guarded([&] { world_at(world).destroy(to_entity(entity)); });
}

retick_status retick_has(const retick_world* world, retick_entity entity, const retick_type* type) {
    return guarded([&] {
        const detail::Registry& registry = Access::registry(world_at(world));
        if (type == nullptr) {
            return registry.alive(to_entity(entity));
        }
        const ComponentId id = component_in(world_at(world), type);
        return is_tag(type) ? registry.has_tag(to_entity(entity), id)
                            : registry.lookup(id).position(to_entity(entity)) != PoolLookup::none;
    });
}

retick_status retick_set(retick_world* world, retick_entity entity, const retick_type* type,
                         const void* value, size_t size) {
    return guarded([&] {
        const ComponentId id = component_in(world_at(world), type);
        require_size(*type, size);
        Access::registry(world_at(world)).require_alive(to_entity(entity), "set");
        is_tag(type) ? void(Access::registry(world_at(world)).set_tag<true>(to_entity(entity), id))
                     : set_value(world_at(world), to_entity(entity), *type,
                                 bytes_at(value, type->info.size, "the value"));
    });
}

retick_status retick_remove(retick_world* world, retick_entity entity, const retick_type* type) {
    return guarded([&] {
        const ComponentId id = component_in(world_at(world), type);
        detail::Registry& registry = Access::registry(world_at(world));
        return is_tag(type) ? registry.set_tag<false>(to_entity(entity), id)
                            : registry.remove(to_entity(entity), id);
    });
}

retick_status retick_read(const retick_world* world, retick_entity entity, const retick_type* type,
                          const void** value) {
    return guarded([&] { return give(value, value_of(world_at(world), to_entity(entity), type)); });
}

retick_status retick_edit(retick_world* world, retick_entity entity, const retick_type* type, void** value) {
    return guarded([&] { return give(value, value_of(world_at(world), to_entity(entity), type)); });
}

retick_status retick_read_singleton(const retick_world* world, const retick_type* type, const void** value) {
    return guarded([&] {
        give(value, Access::storage(world_at(world)).bytes(singleton_in(world_at(world), type)).data());
    });
}

retick_status retick_edit_singleton(retick_world* world, const retick_type* type, void** value) {
    return guarded([&] {
        give(value, Access::storage(world_at(world)).raw_column(singleton_in(world_at(world), type)).edit(0));
    });
}
