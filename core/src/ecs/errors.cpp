// The messages for misuse of a world, kept away from the code that has to be fast.
#include <retick/core/detail/ecs/registry.hpp>
#include <retick/core/detail/reflect/packing.hpp>
#include <retick/core/failure.hpp>
#include <retick/core/group_entities.hpp>

namespace retick::detail {

void Layout::fail_unknown(const ComponentInfo& component) const {
    const std::string name{component.type->name};
    const bool wants_singleton = component.role == Role::singleton;
    for (const ComponentLayout& known : components) {
        if (known.info.type->name != name) {
            continue;
        }
        if ((known.info.role == Role::singleton) != wants_singleton) {
            fail(name + (wants_singleton ? " is a component in this schema, not a singleton"
                                         : " is a singleton in this schema, not a component"));
        }
        fail("two types have the same name: the schema has " + signature(*known.info.type) + ", not " +
             signature(*component.type));
    }
    fail(name + " is not in this schema. Register it with SchemaBuilder::" +
         (wants_singleton ? "singletons<" : "components<") + name + ">()");
}

void Layout::fail_unknown(FilterHandle handle) {
    fail(handle == FilterHandle{}
             ? "a filter or group was never assigned. Get it from the SchemaBuilder"
             : "a filter or group belongs to another schema, or was declared after build()");
}

void Registry::fail_missing(std::uint32_t index, std::uint32_t generation, ComponentId component) const {
    const Entity entity{index, generation};
    const std::string name{layout()[component].info.type->name};
    require_alive(entity, ("get<" + name + ">").c_str());
    fail("get: " + to_string(entity) + " has no " + name + ". Use try_get where it may be missing");
}

void Registry::fail_present(Entity entity, ComponentId component) const {
    fail("add: " + to_string(entity) + " already has " + std::string{layout()[component].info.type->name} +
         ". Use set to add or overwrite");
}

void Registry::require_chosen_capacity(std::size_t count) const {
    if (layout().spec.has_default_max_entities && !entities_.has_room(count)) {
        fail("create: the world has no room for " + std::to_string(count) +
             " more, with the default capacity of " + std::to_string(layout().max_entities) +
             " entities. Set SchemaOptions::max_entities");
    }
}

void Registry::fail_access(const ComponentInfo& component, bool writes) const {
    static_cast<void>(layout().find(component)); // fails if the schema lacks it
    const std::string name{component.type->name};
    if (writes) {
        fail("the body of a parallel loop may not change " + name + " through the world. Ask for const " +
             name + " to read it, or use the loop's DeferredChanges");
    }
    fail("the body of a parallel loop that writes " + name +
         " may not look one up, since another thread may be "
         "writing it. Read in one loop, and write in the next");
}

void fail_past_group(std::size_t position, std::size_t size) {
    fail("position " + std::to_string(position) + " is past the end of the group, which has " +
         std::to_string(size) + " members");
}

} // namespace retick::detail
