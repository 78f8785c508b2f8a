#include "prefabs/component_reader.hpp"

#include <retick/core/hierarchy.hpp>
#include <retick/core/stable_id.hpp>

namespace retick::detail {

Result<ComponentType> find_prefab_component(const Schema& schema, std::string_view name) {
    Result<ComponentType> component = find_component(schema, name);
    if (component && component->role == ComponentRole::singleton) {
        return Error{ErrorCode::invalid_argument,
                     in_quotes(name) + " is a singleton, which no entity can have"};
    }
    if (component && component->type.name() == Type::of<Hierarchy>().name()) {
        return Error{ErrorCode::invalid_argument, "a Hierarchy is written as \"children\""};
    }
    return component;
}

Result<Slot> slot_of(Load& load, DraftEntity& entity, const Schema& schema, ComponentId component,
                     Place place) {
    const TypeInfo& type = *Access::layout(schema)[component].info.type;
    if (!entity.components.contains(component)) {
        if (const Result<> spent = load.spend(part_overhead + type.size, place); !spent) {
            return spent.error();
        }
        entity.components.emplace(component, DraftValue::default_of(type));
    }
    return Slot{&entity.components[component], &type};
}

bool has_no_values(const ComponentType& component) {
    return component.role == ComponentRole::tag || component.type.name() == Type::of<StableId>().name();
}

Result<> read_presence(const Node& node, DraftEntity& entity, const Schema& schema, ComponentId component,
                       const Trail& trail) {
    bool is_present = node.kind == Node::Kind::object && node.items.empty();
    if (!is_present && !(node.is_scalar() && ValueEditor::of(is_present).parse(node.text))) {
        return trail.error(node, "it takes no value, so write true or false, not " + node.description());
    }
    entity.components.erase(component);
    if (is_present) {
        entity.components.emplace(component,
                                  DraftValue::default_of(*Access::layout(schema)[component].info.type));
    }
    return {};
}

} // namespace retick::detail
