// Writes an entity as the text of a prefab.
#include "text/node.hpp"
#include "values/prefab_names.hpp"

#include <retick/content/prefabs.hpp>
#include <retick/core/culling.hpp>
#include <retick/core/detail/ecs/subtree.hpp>
#include <retick/core/detail/reflect/scalar_text.hpp>
#include <retick/core/detail/reflect/value_access.hpp>
#include <retick/core/hierarchy.hpp>
#include <retick/core/stable_id.hpp>

#include <unordered_map>

namespace retick {
namespace detail {
namespace {

/// Each child takes two levels of JSON, and its values need some more.
constexpr std::size_t max_written_depth = 24;

class PrefabWriter {
public:
    PrefabWriter(const World& world, const Prefabs& prefabs) : world_(world), prefabs_(prefabs) {}

    Result<std::string> write(Entity root, std::string_view name) {
        if (name.empty() || name.size() > max_content_name_size) {
            return Error{ErrorCode::invalid_argument,
                         "the name of a prefab has 1 to 128 bytes, unlike " + in_quotes(name)};
        }
        name_children(root, "", 0);
        if (!error_) {
            text_ = "{\n  ";
            write_string(name);
            text_ += ": ";
            write_entity(root, "  ");
        }
        return error_ ? Result<std::string>{*error_} : text_ + "\n}\n";
    }

private:
    [[nodiscard]] std::vector<Entity> children(Entity parent) const {
        std::vector<Entity> all;
        if (hierarchy_of(Access::layout(world_.schema()))) {
            for (const Entity child : children_of(world_, parent)) {
                all.push_back(child);
            }
        }
        return all;
    }

    void name_children(Entity entity, const std::string& path, std::size_t depth) {
        if (depth > max_written_depth) {
            error_ = Error{ErrorCode::too_large, "the entity's children are nested more than 24 deep"};
            return;
        }
        paths_[entity] = path.empty() ? "." : path;
        int number = 0;
        for (const Entity child : children(entity)) {
            name_children(child, path + (path.empty() ? "child" : "/child") + std::to_string(++number),
                          depth + 1);
        }
    }

    void write_entity(Entity entity, const std::string& indent) {
        const std::string inner = indent + "  ";
        const char* separator = "\n";
        const auto begin_member = [&](std::string_view name) {
            text_ += std::exchange(separator, ",\n") + inner;
            write_string(name);
            text_ += ": ";
        };
        text_ += '{';
        for (const ComponentType& component : components_of(world_, entity)) {
            if (component.type == Type::of<Hierarchy>() || component.type == Type::of<Culled>()) {
                continue;
            }
            begin_member(component_ = component.type.name());
            if (component.role == ComponentRole::tag || component.type == Type::of<StableId>()) {
                text_ += "true";
            } else {
                write_value(*read_component(world_, entity, component.id));
            }
        }
        if (const std::vector<Entity> own = children(entity); !own.empty()) {
            begin_member("children");
            for (std::size_t i = 0; i < own.size(); ++i) {
                text_ += (i == 0 ? "{\n" : ",\n") + inner + "  \"child" + std::to_string(i + 1) + "\": ";
                write_entity(own[i], inner + "  ");
            }
            text_ += "\n" + inner + "}";
        }
        text_ += "\n" + indent + "}";
    }

    void write_value(const ValueView& value) {
        const TypeInfo& type = ValueAccess::type(value);
        if (is_prefab_id(type)) {
            write_prefab_id(*value.as<PrefabId>());
        } else if (type.kind == TypeKind::entity) {
            write_handle(*value.as<Entity>());
        } else if (type.kind == TypeKind::string) {
            write_string(string_of(value.bytes()));
        } else if (const std::string_view name = enumerator_of(type, value.bytes()); !name.empty()) {
            write_string(name);
        } else if (is_scalar(type)) {
            const std::string number = scalar_text(type, value.bytes());
            number.find('n') != std::string::npos
                ? write_string(number.substr(0, number.find('('))) // inf or nan
                : void(text_ += number);
        } else {
            const bool is_struct = type.kind == TypeKind::structure;
            text_ += is_struct ? "{" : "[";
            for (std::size_t i = 0; i < value.size(); ++i) {
                text_ += i == 0 ? "" : ", ";
                text_ += is_struct ? '"' + std::string{type.fields[i].name} + "\": " : "";
                write_value(value[i]);
            }
            text_ += is_struct ? "}" : "]";
        }
    }

    void write_prefab_id(PrefabId id) {
        if (const Prefab* const prefab = prefabs_.find(id)) {
            write_string(prefab->name());
        } else if (id) {
            error_ = Error{ErrorCode::not_found,
                           std::string{component_} + " has a PrefabId that is not among the prefabs given"};
        } else {
            text_ += "null";
        }
    }

    void write_handle(Entity entity) {
        if (const auto path = paths_.find(entity); path != paths_.end()) {
            write_string(path->second);
        } else {
            text_ += entity ? "null /* " + to_string(entity) + " is outside the prefab */" : "null";
        }
    }

    void write_string(std::string_view words) {
        if (const std::optional<std::string> quoted = json_string(words)) {
            text_ += *quoted;
        } else {
            error_ = Error{ErrorCode::invalid_argument,
                           in_quotes(words) + " is not UTF-8, so JSON cannot hold it"};
        }
    }

    const World& world_;
    const Prefabs& prefabs_;
    std::unordered_map<Entity, std::string> paths_;
    std::string_view component_; // the one that is being written
    std::string text_;
    std::optional<Error> error_;
};

} // namespace
} // namespace detail

Result<std::string> to_prefab_text(const World& world, Entity entity, std::string_view name,
                                   const Prefabs& prefabs) {
    detail::Access::registry(world).require_alive(entity, "to_prefab_text");
    return detail::PrefabWriter{world, prefabs}.write(entity, name);
}

} // namespace retick
