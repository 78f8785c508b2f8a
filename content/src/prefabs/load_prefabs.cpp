// Reads files of prefabs. Each starts as a copy of the one that it extends, to which its own text is applied.
#include "prefabs/component_reader.hpp"
#include "prefabs/prefab_set.hpp"
#include "values/content_hash.hpp"

#include <retick/core/detail/ecs/subtree.hpp>

#include <set>

namespace retick {
namespace detail {
namespace {

Result<> check_entity_name(const Node& node, const char* what) {
    if (node.name.empty() || node.name.size() > max_content_name_size) {
        return node.place.error(ErrorCode::invalid_argument, std::string{"the name of a "} + what +
                                                                 " has 1 to 128 bytes, unlike " +
                                                                 in_quotes(node.name));
    }
    return {};
}

const Node* find_keyword(const Node& entity, std::string_view keyword) {
    const auto found = std::find_if(entity.items.begin(), entity.items.end(),
                                    [&](const Node& item) { return lower_case(item.name) == keyword; });
    return found != entity.items.end() ? &*found : nullptr;
}

class PrefabReader {
public:
    PrefabReader(Load& load, const Schema& schema, PrefabSet& set)
        : load_(load), schema_(schema), set_(set) {}

    /// Fills in the names and the drafts of the set.
    Result<> read(std::span<const Node> files) {
        if (Result<> listed = list_prefabs(files); !listed) {
            return listed;
        }
        set_.drafts.resize(sources_.size());
        heights_.resize(sources_.size());
        for (std::size_t prefab = 0; prefab < sources_.size(); ++prefab) {
            if (Result<> drafted = draft(prefab); !drafted) {
                return drafted;
            }
        }
        return {};
    }

private:
    /// A prefab that is being read. Its height counts the bases and the children below it, along the longest
    /// way.
    struct OpenPrefab {
        std::size_t prefab;
        std::size_t height = 1;
    };

    Result<> list_prefabs(std::span<const Node> files) {
        for (const Node& file : files) {
            if (file.kind != Node::Kind::object) {
                return file.place.error(ErrorCode::invalid_argument,
                                        "expected an object with a prefab for each name, not " +
                                            file.description());
            }
            for (const Node& prefab : file.items) {
                sources_.push_back(&prefab);
            }
        }
        std::stable_sort(sources_.begin(), sources_.end(),
                         [](const Node* a, const Node* b) { return a->name < b->name; });
        for (std::size_t prefab = 0; prefab < sources_.size(); ++prefab) {
            const Node& source = *sources_[prefab];
            if (Result<> checked = check_entity_name(source, "prefab"); !checked) {
                return checked;
            }
            if (const std::size_t first = set_.names.add(source.name); first != prefab) {
                return source.place.error(ErrorCode::invalid_argument,
                                          "the prefab " + in_quotes(source.name) + " is also at " +
                                              sources_[first]->place.text());
            }
        }
        return {};
    }

    Result<> draft(std::size_t prefab) {
        if (heights_[prefab] != 0) {
            return {};
        }
        const Node& source = *sources_[prefab];
        set_.drafts[prefab].name = source.name;
        open_.push_back({prefab});
        Result<> result = read_entity(source, set_.drafts[prefab], 0, {nullptr, {source.name}});
        heights_[prefab] = open_.back().height;
        open_.pop_back();
        return result;
    }

    Result<> read_entity(const Node& node, DraftEntity& entity, std::size_t depth, const Trail& trail) {
        if (node.kind != Node::Kind::object) {
            return trail.error(node, "expected an object of components, not " + node.description());
        }
        const Node* const base = find_keyword(node, "extends");
        const Node* const children = find_keyword(node, "children");
        Result<> result = grow_to(depth + 1, node, trail);
        if (result && base != nullptr) {
            result = extend(*base, entity, depth, trail);
        }
        std::set<ComponentId> given;
        for (auto item = node.items.begin(); result && item != node.items.end(); ++item) {
            if (&*item != base && &*item != children) {
                result = read_component(*item, entity, given, depth, trail);
            }
        }
        return result && children != nullptr ? read_children(*children, entity, depth + 1, trail) : result;
    }

    Result<> grow_to(std::size_t height, const Node& node, const Trail& trail) {
        open_.back().height = std::max(open_.back().height, height);
        if (height > max_content_depth || open_.size() + outer_depth_ > max_content_depth) {
            return trail.error(node,
                               {ErrorCode::too_large, "bases and children are nested more than 64 deep"});
        }
        return {};
    }

    Result<> extend(const Node& node, DraftEntity& entity, std::size_t depth, const Trail& trail) {
        if (node.kind != Node::Kind::string) {
            return trail.error(node, "\"extends\" takes the name of one prefab, not " + node.description());
        }
        const Result<std::size_t> base = set_.names.find(node.text);
        if (!base) {
            return trail.error(node, base.error());
        }
        std::string cycle;
        for (const OpenPrefab& open : open_) {
            cycle += open.prefab == *base || !cycle.empty()
                         ? in_quotes(sources_[open.prefab]->name) + " needs "
                         : "";
        }
        if (!cycle.empty()) {
            return trail.error(node, "this makes a cycle: " + cycle + in_quotes(sources_[*base]->name));
        }
        outer_depth_ += depth;
        Result<> result = draft(*base);
        outer_depth_ -= depth;
        result = result ? grow_to(depth + 1 + heights_[*base], node, trail) : result;
        result = result ? load_.spend(set_.drafts[*base].weight(), node.place) : result;
        if (result) {
            entity.components = set_.drafts[*base].components;
            entity.children = set_.drafts[*base].children;
        }
        return result;
    }

    Result<> read_component(const Node& node, DraftEntity& entity, std::set<ComponentId>& given,
                            std::size_t depth, const Trail& outer) {
        const Result<ComponentType> component = find_prefab_component(schema_, node.name);
        if (!component) {
            return outer.error(node, component.error().code == ErrorCode::not_found ? unknown_key(node)
                                                                                    : component.error());
        }
        if (!given.insert(component->id).second) {
            return outer.error(node, in_quotes(node.name) + " is given twice");
        }
        const Trail trail{&outer, {node.name}};
        if (node.kind == Node::Kind::null) {
            entity.components.erase(component->id);
            return {};
        }
        if (has_no_values(*component)) {
            return read_presence(node, entity, schema_, component->id, trail);
        }
        const Result<Slot> slot = slot_of(load_, entity, schema_, component->id, node.place);
        return slot ? ValueReader{load_, set_.names, depth}.read(node, *slot, trail) : slot.error();
    }

    [[nodiscard]] Error unknown_key(const Node& node) const {
        std::vector<std::string_view> names{"extends", "children"};
        if (std::find(names.begin(), names.end(), lower_case(node.name)) != names.end()) {
            return {ErrorCode::invalid_argument, in_quotes(node.name) + " is given twice"};
        }
        for (const ComponentType& component : components_of(schema_)) {
            if (component.role != ComponentRole::singleton) {
                names.push_back(component.type.name());
            }
        }
        return unknown_name(names, node.name, "component");
    }

    Result<> read_children(const Node& node, DraftEntity& entity, std::size_t depth, const Trail& outer) {
        if (node.kind != Node::Kind::object) {
            return outer.error(node, "\"children\" takes an object with a child for each name, not " +
                                         node.description());
        }
        if (!node.items.empty() && !hierarchy_of(Access::layout(schema_))) {
            return outer.error(node, "children need the component retick::Hierarchy in the schema");
        }
        std::map<std::string, std::size_t> inherited;
        for (const DraftEntity& child : entity.children) {
            inherited.emplace(lower_case(child.name), inherited.size());
        }
        std::set<std::string> given;
        for (const Node& item : node.items) {
            Result<> result = check_entity_name(item, "child");
            if (result && (item.name == "." || item.name.find('/') != std::string::npos)) {
                result = outer.error(item,
                                     "a child cannot be named " + in_quotes(item.name) + ", which is a path");
            } else if (result && !given.insert(lower_case(item.name)).second) {
                result = outer.error(item, "the child " + in_quotes(item.name) + " is given twice");
            }
            const auto known = inherited.find(lower_case(item.name));
            if (result && item.kind == Node::Kind::null && known == inherited.end()) {
                result = outer.error(item, "there is no child " + in_quotes(item.name) + " to remove");
            } else if (result && item.kind == Node::Kind::null) {
                entity.children[known->second] = {};
            } else if (result) {
                DraftEntity& child = known != inherited.end() ? entity.children[known->second]
                                                              : entity.children.emplace_back();
                child.name = item.name;
                result = read_entity(item, child, depth, {&outer, {item.name}});
            }
            if (!result) {
                return result;
            }
        }
        std::erase_if(entity.children, [](const DraftEntity& child) { return child.name.empty(); });
        return {};
    }

    Load& load_;
    const Schema& schema_;
    PrefabSet& set_;
    std::vector<const Node*> sources_; // in the order of their names
    std::vector<std::size_t> heights_; // 0 until that prefab is read
    std::vector<OpenPrefab> open_;
    std::size_t outer_depth_ = 0; // the children that lie between the open prefabs
};

Result<> compile_set(const Schema& schema, PrefabSet& set) {
    std::vector<CompiledPrefab> compiled;
    std::vector<ContentEntry> entries;
    for (const DraftEntity& draft : set.drafts) {
        Result<CompiledPrefab> prefab = compile_prefab(schema, draft);
        if (!prefab) {
            return prefab.error();
        }
        // A name may be cut short, so the hash covers it too.
        entries.push_back({"prefab " + in_quotes(draft.name), hash_assets(draft.name, prefab->hash).value});
        compiled.push_back(*std::move(prefab));
    }
    set.manifest = std::make_shared<const ContentManifest>(make_manifest(std::move(entries)));
    for (CompiledPrefab& prefab : compiled) {
        prefab.manifest = set.manifest;
        set.prefabs.push_back(ContentAccess::make(std::make_shared<const CompiledPrefab>(std::move(prefab))));
    }
    set.by_id.resize(std::bit_ceil(2 * set.prefabs.size() + 1));
    for (const Prefab& prefab : set.prefabs) {
        PrefabSet::Bucket& bucket = set.by_id[set.bucket_of(prefab.id())];
        if (bucket.prefab != nullptr || !prefab.id()) {
            return Error{ErrorCode::invalid_argument,
                         "the id of the prefab " + in_quotes(prefab.name()) + " is taken. Rename it"};
        }
        bucket = {prefab.id(), &prefab};
    }
    return {};
}

} // namespace
} // namespace detail

Result<Prefabs> load_prefabs(const ContentSource& source, const Schema& schema) {
    detail::Load load{source};
    const auto paths = load.json_files(source.path);
    if (!paths) {
        return paths.error();
    }
    std::vector<detail::Node> files;
    for (const std::filesystem::path& path : *paths) {
        Result<detail::Node> file = read_json(load, path);
        if (!file) {
            return file.error();
        }
        files.push_back(*std::move(file));
    }
    auto set = std::make_shared<detail::PrefabSet>();
    Result<> result = detail::PrefabReader{load, schema, *set}.read(files);
    result = result ? detail::compile_set(schema, *set) : result;
    return result ? Result<Prefabs>{detail::ContentAccess::make(std::move(set))} : result.error();
}

} // namespace retick
