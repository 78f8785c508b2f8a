// Applies what a file says of one component to an entity.
#pragma once

#include "values/value_reader.hpp"

#include <retick/core/reflection.hpp>

namespace retick::detail {

/// It refuses those that no prefab can have.
Result<ComponentType> find_prefab_component(const Schema& schema, std::string_view name);

/// Gives the entity the component's default value, unless it has one.
Result<Slot> slot_of(Load& load, DraftEntity& entity, const Schema& schema, ComponentId component,
                     Place place);

/// For a tag or a StableId, which an entity only has or lacks.
[[nodiscard]] bool has_no_values(const ComponentType& component);
Result<> read_presence(const Node& node, DraftEntity& entity, const Schema& schema, ComponentId component,
                       const Trail& trail);

} // namespace retick::detail
