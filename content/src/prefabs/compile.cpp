// Lays a draft out as a blueprint, and hashes it.
#include "prefabs/prefab_set.hpp"
#include "values/content_hash.hpp"

#include <retick/core/detail/ecs/subtree.hpp>

namespace retick::detail {
namespace {

class PrefabCompiler {
public:
    explicit PrefabCompiler(const Schema& schema)
        : layout_(Access::layout(schema)), prefab_{schema, {}, {}} {}

    Result<CompiledPrefab> compile(const DraftEntity& root) {
        list_nodes(root, 0);
        for (node_ = 0; node_ < nodes_.size(); ++node_) {
            add_node(nodes_[node_]);
        }
        if (error_) {
            return *error_;
        }
        prefab_.name = root.name;
        prefab_.hash = hasher_.finish();
        return std::move(prefab_);
    }

private:
    struct ListedNode {
        const DraftEntity* draft;
        std::size_t parent;
        std::map<std::string, std::size_t> children{}; // by their names in lower case
    };

    void list_nodes(const DraftEntity& draft, std::size_t parent) {
        const std::size_t own = nodes_.size();
        nodes_.push_back({&draft, parent});
        for (const DraftEntity& child : draft.children) {
            nodes_[own].children[lower_case(child.name)] = nodes_.size();
            list_nodes(child, own);
        }
    }

    void add_node(const ListedNode& node) {
        Blueprint& blueprint = prefab_.blueprint;
        blueprint.nodes.push_back({.parent = node.parent});
        hasher_.add(std::uint64_t{node.parent}, std::uint64_t{node.draft->components.size()});
        if (nodes_.size() > 1) {
            blueprint.add_component(layout_, *hierarchy_of(layout_));
        }
        for (const auto& [id, value] : node.draft->components) {
            const TypeInfo& type = *layout_[id].info.type;
            place_value(type, value, blueprint.add_component(layout_, id), id);
            hasher_.add(type.name);
            hasher_.add_value(type, value, [&](const DraftLink& link) {
                return link.object ? std::uint64_t{1} << 32U | *link.object : std::uint64_t{target_of(link)};
            });
        }
    }

    void place_value(const TypeInfo& type, const DraftValue& value, std::size_t offset,
                     ComponentId component) {
        Blueprint& blueprint = prefab_.blueprint;
        std::copy(value.bytes.begin(), value.bytes.end(), blueprint.bytes.data() + offset);
        for (const auto& [field, link] : value.links) {
            if (!link.object) {
                blueprint.links.push_back({offset + field, target_of(link)});
            }
        }
        for_each_list(type, std::span{value.bytes}, [&](const TypeInfo& list, const std::byte* handle) {
            const auto found = value.lists.find(static_cast<std::size_t>(handle - value.bytes.data()));
            if (found == value.lists.end()) {
                return;
            }
            const auto& [field, elements] = *found;
            const std::size_t first = blueprint.add_room(elements.size() * list.element->size);
            blueprint.lists.push_back({&list, offset + field, first,
                                       static_cast<std::uint32_t>(elements.size()), node_, component});
            for (std::size_t i = 0; i < elements.size(); ++i) {
                place_value(*list.element, elements[i], first + i * list.element->size, component);
            }
        });
    }

    std::size_t target_of(const DraftLink& link) {
        std::size_t node = node_;
        for (std::size_t i = 0; i < link.up; ++i) {
            node = nodes_[node].parent;
        }
        for (std::string_view path = link.path; !path.empty() && !error_;) {
            const std::string_view name = path.substr(0, path.find('/'));
            path.remove_prefix(std::min(name.size() + 1, path.size()));
            if (const auto child = nodes_[node].children.find(lower_case(name));
                child != nodes_[node].children.end()) {
                node = child->second;
            } else if (name != ".") {
                std::vector<std::string_view> names;
                for (const DraftEntity& other : nodes_[node].draft->children) {
                    names.emplace_back(other.name);
                }
                error_ = Error{ErrorCode::invalid_argument, link.origin + ": in " +
                                                                in_quotes(nodes_[0].draft->name) + " " +
                                                                unknown_name(names, name, "child").message};
            }
        }
        return node;
    }

    const Layout& layout_;
    CompiledPrefab prefab_;
    ContentHasher hasher_;
    std::vector<ListedNode> nodes_;
    std::size_t node_ = 0; // the one that is being added
    std::optional<Error> error_;
};

} // namespace

Result<CompiledPrefab> compile_prefab(const Schema& schema, const DraftEntity& draft) {
    return PrefabCompiler{schema}.compile(draft);
}

} // namespace retick::detail
