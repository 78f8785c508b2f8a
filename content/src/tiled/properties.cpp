#include "tiled/properties.hpp"

#include <retick/core/detail/base/names.hpp>

namespace retick {
namespace detail {
namespace {

using PropertyValues = std::map<std::string, const Node*>;

void add_members(TiledReader& reader, const Node& group, const std::string& prefix,
                 PropertyValues& properties);

void add_property(TiledReader& reader, const std::string& name, const Node& value,
                  PropertyValues& properties) {
    if (!reader.spend(part_overhead + name.size(), value)) {
        return;
    }
    if (value.is_scalar()) {
        properties[name] = &value;
    } else {
        add_members(reader, value, name + '.', properties);
    }
}

/// JSON has an object for the members of a class, and otherwise there is an array of properties.
void add_members(TiledReader& reader, const Node& group, const std::string& prefix,
                 PropertyValues& properties) {
    for (auto item = group.items.begin(); reader.ok() && item != group.items.end(); ++item) {
        if (group.kind == Node::Kind::object) {
            add_property(reader, prefix + item->name, *item, properties);
            continue;
        }
        const std::string name = prefix + reader.get<std::string>(*item, "name");
        const auto type = reader.get<std::string>(*item, "type");
        const Node* const value = item->find("value");
        if (type == "list") {
            reader.refuse(*item,
                          "the property " + in_quotes(name) +
                              " is a list, which is not supported. Write its JSON in a string",
                          ErrorCode::unsupported);
        } else if (value == nullptr || name == prefix) {
            reader.refuse(*item, "a property needs a name and a value");
        } else if (type != "class" ||
                   !value->is_scalar()) { // XML leaves out the members of a class that has its defaults
            add_property(reader, name, *value, properties);
        }
    }
}

} // namespace

void read_properties(TiledReader& reader, const Node& node, PropertyOwner owner, PropertyNodes& properties) {
    PropertyValues own;
    if (const Node* const group = node.find("properties")) {
        add_members(reader, *group, "", own);
    }
    for (const auto& [name, value] : own) {
        properties[name] = {value, owner};
    }
}

Properties read_properties(TiledReader& reader, const Node& owner) {
    PropertyNodes nodes;
    read_properties(reader, owner, PropertyOwner::object, nodes);
    return copy_properties(reader, nodes, owner);
}

Properties copy_properties(TiledReader& reader, const PropertyNodes& properties, const Node& user) {
    Properties copy;
    for (const auto& [name, property] : properties) {
        if (reader.spend(part_overhead + name.size() + property.value->text.size(), user)) {
            copy.values.emplace(name, property.value->text);
        }
    }
    return copy;
}

} // namespace detail

Result<> Properties::parse(std::string_view name, const ValueEditor& value) const {
    const auto found = values.find(name);
    if (found == values.end()) {
        std::vector<std::string_view> names;
        names.reserve(values.size());
        for (const auto& [other, text] : values) {
            names.emplace_back(other);
        }
        return detail::unknown_name(names, name, "property");
    }
    const Result<> parsed = value.parse(found->second);
    return parsed ? parsed
                  : Error{parsed.error().code,
                          "the property " + detail::in_quotes(name) + ": " + parsed.error().message};
}

} // namespace retick
