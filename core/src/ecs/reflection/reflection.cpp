#include <retick/core/detail/base/names.hpp>
#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/ecs/component_view.hpp>
#include <retick/core/detail/reflect/value_access.hpp>
#include <retick/core/detail/reflect/value_parts.hpp>
#include <retick/core/hierarchy.hpp>
#include <retick/core/reflection.hpp>

#include <algorithm>
#include <cstring>

namespace retick {
namespace {

ComponentType component_type(const detail::Layout& layout, std::size_t number) {
    const detail::ComponentInfo& info = layout.components[number].info;
    return {ComponentId{static_cast<std::uint32_t>(number)}, info.role, Type{*info.type}};
}

/// It makes the checks of the typed calls too. `Use` is const for a call that only reads.
template <class Use>
const detail::ComponentInfo& checked_info(const World& world, ComponentId id, bool is_singleton) {
    const detail::Registry& registry = detail::Access::registry(world);
    detail::require_in_range("a component's id", number(id), 0, std::ssize(registry.layout().components) - 1);
    const detail::ComponentInfo& info = registry.layout()[id].info;
    if ((info.role == ComponentRole::singleton) != is_singleton) [[unlikely]] {
        detail::fail(std::string{info.type->name} +
                     (is_singleton ? " is no singleton" : " is a singleton, which no entity has"));
    }
    static_cast<void>(registry.find<Use>(info));
    return info;
}

void refuse_hierarchy(const detail::ComponentInfo& component) {
    detail::require(component.key != detail::component_info<Hierarchy>.key,
                    "a Hierarchy changes only by set_parent and clear_parent");
}

bool has_component(const World& world, Entity entity, ComponentId id) {
    return world.alive(entity) && detail::ComponentView{detail::Access::storage(world), id}.has(entity.index);
}

} // namespace

std::vector<ComponentType> components_of(const Schema& schema) {
    const detail::Layout& layout = detail::Access::layout(schema);
    std::vector<ComponentType> all;
    all.reserve(layout.components.size());
    for (std::size_t id = 0; id < layout.components.size(); ++id) {
        all.push_back(component_type(layout, id));
    }
    return all;
}

std::vector<ComponentType> components_of(const World& world, Entity entity) {
    std::vector<ComponentType> own = components_of(world.schema());
    std::erase_if(own, [&](const ComponentType& component) {
        return component.role == ComponentRole::singleton || !has_component(world, entity, component.id);
    });
    return own;
}

Result<ComponentType> find_component(const Schema& schema, std::string_view name) {
    const detail::Layout& layout = detail::Access::layout(schema);
    const Result<std::size_t> found = detail::match_name(
        layout.components, [](const detail::ComponentLayout& each) { return each.info.type->name; }, name,
        "component");
    return found ? Result<ComponentType>{component_type(layout, *found)} : found.error();
}

std::vector<Entity> entities_with(const World& world, const std::vector<ComponentId>& required,
                                  const std::vector<ComponentId>& excluded) {
    for (const auto* ids : {&required, &excluded}) {
        for (const ComponentId id : *ids) {
            checked_info<const void>(world, id, false);
        }
    }
    const auto generations = detail::Access::storage(world).column<std::uint32_t>(detail::generations_column);
    std::vector<Entity> entities;
    for (std::uint32_t index = 0; index < generations.size(); ++index) {
        const Entity entity{index, generations[index] & ~detail::dead_bit};
        const auto has = [&](ComponentId id) { return has_component(world, entity, id); };
        if (world.alive(entity) && std::all_of(required.begin(), required.end(), has) &&
            std::none_of(excluded.begin(), excluded.end(), has)) {
            entities.push_back(entity);
        }
    }
    return entities;
}

std::optional<ValueView> read_component(const World& world, Entity entity, ComponentId component) {
    const detail::ComponentInfo& info = checked_info<const void>(world, component, false);
    if (!has_component(world, entity, component)) {
        return std::nullopt;
    }
    const detail::Registry& registry = detail::Access::registry(world);
    const std::byte* const value =
        info.role == ComponentRole::tag
            ? nullptr
            : &registry.storage().bytes(
                  values_column(component))[registry.lookup(component).position(entity) * info.type->size];
    return detail::ValueAccess::view(*info.type, value, registry);
}

std::optional<ValueEditor> edit_component(World& world, Entity entity, ComponentId component) {
    const detail::ComponentInfo& info = checked_info<void>(world, component, false);
    refuse_hierarchy(info);
    if (!has_component(world, entity, component)) {
        return std::nullopt;
    }
    detail::Registry& registry = detail::Access::registry(world);
    std::byte* const value = info.role == ComponentRole::tag
                                 ? nullptr
                                 : registry.storage()
                                       .raw_column(values_column(component))
                                       .edit(value_position(registry.storage(), component, entity.index));
    return detail::ValueAccess::editor(*info.type, value, registry);
}

bool set_component(World& world, Entity entity, ComponentId component, std::span<const std::byte> value) {
    const detail::ComponentInfo& info = checked_info<void>(world, component, false);
    detail::Registry& registry = detail::Access::registry(world);
    registry.require_alive(entity, "set");
    if (info.role == ComponentRole::tag) {
        registry.set_tag<true>(entity, component);
        return true;
    }
    if (!value.empty()) {
        refuse_hierarchy(info);
        detail::require_in_range("the size of the value", std::ssize(value), info.type->size,
                                 info.type->size);
        require_no_blocks(*info.type, value);
    }
    std::vector<std::byte> copy;
    if (registry.storage().holds(value.data())) { // adding may reorder its pool
        copy.assign(value.begin(), value.end());
        value = copy;
    }
    std::size_t position = registry.lookup(component).position(entity);
    if (position == detail::PoolLookup::none) {
        position = registry.add(entity, component);
    } else {
        registry.release(entity, component);
    }
    if (position == detail::PoolLookup::none) {
        return false;
    }
    std::byte* const target =
        registry.storage().raw_column(values_column(component)).edit(static_cast<std::uint32_t>(position));
    value.empty() ? write_defaults(*info.type, {target, info.type->size})
                  : void(std::memcpy(target, value.data(), value.size()));
    return true;
}

bool remove_component(World& world, Entity entity, ComponentId component) {
    detail::Registry& registry = detail::Access::registry(world);
    return checked_info<void>(world, component, false).role == ComponentRole::tag
               ? registry.set_tag<false>(entity, component)
               : registry.remove(entity, component);
}

ValueView read_singleton(const World& world, ComponentId singleton) {
    const detail::TypeInfo& type = *checked_info<const void>(world, singleton, true).type;
    const detail::Registry& registry = detail::Access::registry(world);
    return detail::ValueAccess::view(type, registry.storage().bytes(values_column(singleton)).data(),
                                     registry);
}

ValueEditor edit_singleton(World& world, ComponentId singleton) {
    const detail::TypeInfo& type = *checked_info<void>(world, singleton, true).type;
    detail::Registry& registry = detail::Access::registry(world);
    return detail::ValueAccess::editor(type, registry.storage().raw_column(values_column(singleton)).edit(0),
                                       registry);
}

} // namespace retick
