#include "tiled/object_prefabs.hpp"

#include "prefabs/component_reader.hpp"
#include "prefabs/prefab_set.hpp"

#include <retick/core/detail/reflect/scalar_text.hpp>

#include <set>

namespace retick::detail {
namespace {

/// Applies one object's properties to a copy of its prefab.
class OverrideReader {
public:
    OverrideReader(Load& load, const PrefabSet& set, const Schema& schema, DraftEntity& draft)
        : load_(load), set_(set), schema_(schema), draft_(draft) {}

    Result<> apply(std::string_view name, const Node& value, const Trail& object) {
        const Trail trail{&object, {name}};
        const std::string_view head = name.substr(0, name.find_first_of(".["));
        std::string_view path = name.substr(
            std::min(head.size() + (name.substr(head.size()).starts_with('.') ? 1 : 0), name.size()));
        Result<ComponentType> component = find_prefab_component(schema_, head);
        // `door` is rather a field of that name than the component Door.
        if (!component || !component->type.name().ends_with(head)) {
            if (Result<ComponentType> owner = component_with_field(head);
                owner || owner.error().code != ErrorCode::not_found ||
                (!component && component.error().code == ErrorCode::not_found)) {
                component = std::move(owner);
                path = name;
            }
        }
        if (!component) {
            return trail.error(value, component.error());
        }
        if (has_no_values(*component) && path.empty()) {
            return read_presence(value, draft_, schema_, component->id, trail);
        }
        const Result<Slot> whole = slot_of(load_, draft_, schema_, component->id, value.place);
        std::vector<std::size_t> parts{number(component->id)};
        const Result<Slot> slot = whole ? whole->at(path, parts) : whole;
        const Result<> claimed = slot ? claim(parts, name) : slot.error();
        return claimed ? write(value, *slot, *whole, trail) : trail.error(value, claimed.error());
    }

    /// Those that follow may change what those before have set.
    void begin_next_owner() { claimed_.clear(); }

private:
    /// One owner's properties have no order, so no two may set the same field.
    Result<> claim(const std::vector<std::size_t>& parts, std::string_view name) {
        const auto after = claimed_.lower_bound(parts);
        for (const auto other : {after, after != claimed_.begin() ? std::prev(after) : claimed_.end()}) {
            if (other != claimed_.end() &&
                std::equal(parts.begin(),
                           parts.begin() + std::min(std::ssize(parts), std::ssize(other->first)),
                           other->first.begin())) {
                return Error{ErrorCode::invalid_argument,
                             "the property " + in_quotes(other->second) + " sets this too"};
            }
        }
        claimed_.emplace(parts, name);
        return {};
    }

    /// A field's name alone will do, if only one of the prefab's components has it.
    Result<ComponentType> component_with_field(std::string_view field) const {
        std::vector<ComponentType> owners;
        std::vector<std::string_view> names;
        for (const ComponentType& component : components_of(schema_)) {
            names.push_back(component.type.name());
            if (draft_.components.contains(component.id)) {
                for (const Type::Field& own : component.type.fields()) {
                    names.push_back(own.name);
                    if (lower_case(own.name) == lower_case(field)) {
                        owners.push_back(component);
                    }
                }
            }
        }
        if (owners.size() > 1) {
            return Error{ErrorCode::invalid_argument,
                         "both " + std::string{owners[0].type.name()} + " and " +
                             std::string{owners[1].type.name()} +
                             " have this field. Write the component before it, with a dot"};
        }
        if (owners.empty()) {
            return Error{ErrorCode::not_found,
                         unknown_name(names, field, "component or field").message +
                             ". Start the name with _ if the property is for something else"};
        }
        return owners[0];
    }

    Result<> write(const Node& value, Slot slot, Slot component, const Trail& trail) {
        const std::size_t start = value.text.find_first_not_of(" \t\r\n");
        const bool is_json =
            start != std::string::npos && (value.text[start] == '[' || value.text[start] == '{');
        while (!is_json && slot.type->fields.size() == 1 && !is_prefab_id(*slot.type)) {
            slot = slot[0];
        }
        if (std::uint32_t object = 0;
            slot.type->kind == TypeKind::entity && ValueEditor::of(object).parse(value.text)) {
            if (slot.value != component.value) {
                return trail.error(value, "an element of a List cannot name an object");
            }
            slot.value->links.erase(slot.offset);
            if (object != 0) {
                slot.value->links[slot.offset] = {.object = object,
                                                  .origin = value.place.text() + ": " + trail.text()};
            }
            return {};
        }
        if (value.text.empty() && slot.type->kind < TypeKind::entity) {
            return {}; // a colour that is not set
        }
        const ValueReader reader{load_, set_.names, 0};
        if (!is_json || is_scalar(*slot.type)) {
            return reader.read({Node::Kind::string, value.place, {}, value.text}, slot, trail);
        }
        const Result<Node> parsed = parse_json(load_, value.text, value.place);
        return parsed ? reader.read(*parsed, slot, trail) : parsed.error();
    }

    Load& load_;
    const PrefabSet& set_;
    const Schema& schema_;
    DraftEntity& draft_;
    std::map<std::vector<std::size_t>, std::string_view>
        claimed_; // by a component's id, and the parts within it
};

class PrefabAssigner {
public:
    PrefabAssigner(Load& load, const Prefabs& prefabs, const LevelOptions& options, Level& level)
        : load_(load), set_(ContentAccess::set(prefabs)), options_(options), level_(level) {}

    Result<> assign(std::span<const ObjectSource> sources) {
        for (const LevelObject& object : level_.objects) {
            if (is_prefab(object)) {
                prefab_objects_.insert(object.id);
            }
        }
        for (std::size_t i = 0; i < sources.size(); ++i) {
            if (const LevelObject& object = level_.objects[i];
                object.type.empty() && set_.names.has(object.name)) {
                return sources[i].node->place.error(
                    ErrorCode::invalid_argument,
                    "object " + std::to_string(object.id) + " has no class, but is named like the prefab " +
                        in_quotes(object.name) + ". Give it a class, or another name");
            }
            if (Result<> result =
                    is_prefab(level_.objects[i]) ? assign(sources[i], level_.objects[i]) : Result<>{};
                !result) {
                return result;
            }
        }
        return {};
    }

private:
    [[nodiscard]] bool is_prefab(const LevelObject& object) const {
        return !set_.by_id.empty() && !object.type.empty() &&
               std::none_of(
                   options_.shape_classes.begin(), options_.shape_classes.end(),
                   [&](const std::string& name) { return lower_case(name) == lower_case(object.type); });
    }

    Result<> assign(const ObjectSource& source, LevelObject& object) {
        const std::string name = "object " + std::to_string(object.id);
        const Trail trail{nullptr, {name}};
        const Result<std::size_t> base = set_.names.find(object.type);
        if (!base) {
            return trail.error(*source.node,
                               base.error().message +
                                   ". If the class is for shapes, put it in LevelOptions::shape_classes");
        }
        object.prefab = set_.prefabs[*base];
        const auto is_override = [](const auto& property) { return !property.first.starts_with('_'); };
        if (std::none_of(source.properties.begin(), source.properties.end(), is_override)) {
            return {};
        }
        if (Result<> spent = load_.spend(set_.drafts[*base].weight(), source.node->place); !spent) {
            return spent;
        }
        const CompiledPrefab& original = ContentAccess::compiled(set_.prefabs[*base]);
        DraftEntity draft = set_.drafts[*base];
        OverrideReader reader{load_, set_, original.schema, draft};
        for (const PropertyOwner owner :
             {PropertyOwner::tile, PropertyOwner::object_template, PropertyOwner::object}) {
            reader.begin_next_owner();
            for (const auto& property : source.properties) {
                const bool applies = property.second.owner == owner && is_override(property);
                if (Result<> result =
                        applies ? reader.apply(property.first, *property.second.value, trail) : Result<>{};
                    !result) {
                    return result;
                }
            }
        }
        Result<CompiledPrefab> compiled = compile_prefab(original.schema, draft);
        if (!compiled) {
            return compiled.error();
        }
        compiled->manifest = original.manifest;
        object.prefab = ContentAccess::make(std::make_shared<const CompiledPrefab>(*std::move(compiled)));
        return add_links(draft, object);
    }

    Result<> add_links(const DraftEntity& draft, LevelObject& object) const {
        for (const auto& [component, value] : draft.components) {
            for (const auto& [offset, link] : value.links) {
                if (link.object && prefab_objects_.contains(*link.object)) {
                    object.links.push_back({component, offset, *link.object});
                } else if (link.object) {
                    return Error{ErrorCode::invalid_argument, link.origin + ": the map has no object " +
                                                                  std::to_string(*link.object) +
                                                                  " that is a prefab"};
                }
            }
        }
        return {};
    }

    Load& load_;
    const PrefabSet& set_;
    const LevelOptions& options_;
    Level& level_;
    std::set<std::uint32_t> prefab_objects_; // their ids
};

} // namespace

Result<> assign_prefabs(Load& load, const Prefabs& prefabs, const LevelOptions& options,
                        std::span<const ObjectSource> sources, Level& level) {
    return PrefabAssigner{load, prefabs, options, level}.assign(sources);
}

} // namespace retick::detail
