#include <retick/core/detail/ecs/blueprint.hpp>
#include <retick/core/detail/lists/list_arena.hpp>
#include <retick/core/detail/lists/list_ops.hpp>
#include <retick/core/hierarchy.hpp>
#include <retick/core/stable_id.hpp>

#include <algorithm>

namespace retick::detail {
namespace {

/// The components of a blueprint's root, and those that the overrides add.
class RootComponents {
public:
    RootComponents(const Blueprint::Node& root, std::span<const NewValue> overrides) : all_(root.components) {
        for (const NewValue& value : overrides) {
            if (std::find(all_.begin(), all_.end(), value.component) == all_.end()) {
                if (all_.data() != room_.data()) {
                    std::copy(all_.begin(), all_.end(), room_.begin());
                }
                room_[all_.size()] = value.component;
                all_ = {room_.data(), all_.size() + 1};
            }
        }
    }
    RootComponents(const RootComponents&) = delete;

    [[nodiscard]] std::span<const ComponentId> all() const { return all_; }

private:
    std::span<const ComponentId> all_;
    std::array<ComponentId, max_component_types> room_;
};

void write_value(Storage& storage, Entity entity, ComponentId pool, const void* bytes, std::size_t size) {
    if (size != 0) {
        std::memcpy(storage.raw_column(values_column(pool)).edit(value_position(storage, pool, entity.index)),
                    bytes, size);
    }
}

void write_values(Storage& storage, Entity entity, const Blueprint::Node& node, const std::byte* bytes) {
    for (const Blueprint::Value& value : node.values) {
        write_value(storage, entity, value.component, bytes + value.offset, value.size);
    }
}

/// Makes what has lists, links or children. It fills those in on a copy of the bytes, in a buffer of the
/// world's.
class Instantiation {
public:
    Instantiation(World& world, const Blueprint& blueprint, std::span<const NewValue> overrides)
        : world_(world), registry_(Access::registry(world)), blueprint_(blueprint), overrides_(overrides),
          root_(blueprint.nodes[0], overrides), buffer_(registry_.loops().bitsets().borrow()) {
        std::size_t size = blueprint.bytes.size();
        for (const NewValue& value : overrides) {
            size += value.size;
        }
        buffer_.resize(std::max(buffer_.size(), blueprint.nodes.size() + size / sizeof(std::uint64_t) + 1));
        bytes_ = reinterpret_cast<std::byte*>(&buffer_[blueprint.nodes.size()]);
        std::byte* next = std::copy(blueprint.bytes.begin(), blueprint.bytes.end(), bytes_);
        for (const NewValue& value : overrides) {
            next = std::copy_n(static_cast<const std::byte*>(value.bytes), value.size, next);
        }
    }
    Instantiation(const Instantiation&) = delete;
    ~Instantiation() { registry_.loops().bitsets().give_back(std::move(buffer_)); }

    Entity run() {
        if (!has_room() || !reserve_lists()) {
            return {};
        }
        for (std::size_t node = 0; node < blueprint_.nodes.size(); ++node) {
            buffer_[node] = __builtin_bit_cast(std::uint64_t, registry_.create(components(node)));
        }
        write_all();
        for (std::size_t node = 1; node < blueprint_.nodes.size(); ++node) {
            static_cast<void>(set_parent(world_, entity(node), entity(blueprint_.nodes[node].parent)));
        }
        for (std::size_t node = 0; node < blueprint_.nodes.size(); ++node) {
            if (blueprint_.nodes[node].has_stable_id && !assign_stable_id(world_, entity(node))) {
                blueprint_.nodes.size() == 1 ? world_.destroy(entity(0)) : destroy_subtree(world_, entity(0));
                return {};
            }
        }
        return entity(0);
    }

private:
    [[nodiscard]] Entity entity(std::size_t node) const { return __builtin_bit_cast(Entity, buffer_[node]); }
    [[nodiscard]] std::span<const ComponentId> components(std::size_t node) const {
        return node == 0 ? root_.all() : blueprint_.nodes[node].components;
    }

    [[nodiscard]] bool has_room() const {
        if (!registry_.entities().has_room(blueprint_.nodes.size())) {
            registry_.require_chosen_capacity(blueprint_.nodes.size());
            return false;
        }
        if (registry_.layout().has_small_pools) {
            std::array<std::uint32_t, max_component_types> counts{};
            for (std::size_t node = 0; node < blueprint_.nodes.size(); ++node) {
                for (const ComponentId& id : components(node)) {
                    if (!registry_.pools().has_room(++counts[number(id)], {&id, 1})) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    [[nodiscard]] bool is_overridden(const Blueprint::Elements& list) const {
        return list.node == 0 &&
               std::any_of(overrides_.begin(), overrides_.end(),
                           [&](const NewValue& value) { return value.component == list.component; });
    }

    /// The arena has no state but the blocks in use, so giving them back leaves no trace.
    bool reserve_lists() {
        const bool fits =
            std::all_of(blueprint_.lists.begin(), blueprint_.lists.end(), [&](const auto& list) {
                ListHandle handle;
                if (!is_overridden(list) && reserve_list(registry_, *list.list, handle, list.count)) {
                    put_handle(bytes_ + list.handle, {list.count, handle.first, handle.lines});
                }
                return handle.lines != 0 || is_overridden(list);
            });
        if (!fits) {
            const ListArena arena{registry_.storage()};
            for (const Blueprint::Elements& list : blueprint_.lists) {
                arena.release(handle_at(bytes_ + list.handle));
            }
            arena.trim();
        }
        return fits;
    }

    void write_all() {
        Storage& storage = registry_.storage();
        for (const Blueprint::Link& link : blueprint_.links) {
            std::memcpy(bytes_ + link.offset, &buffer_[link.node], sizeof(Entity));
        }
        for (const Blueprint::Elements& list : blueprint_.lists) {
            if (const ListHandle handle = handle_at(bytes_ + list.handle); handle.size != 0) {
                const std::size_t size = std::size_t{list.count} * list.list->element->size;
                std::memcpy(ListArena{storage}.edit(handle, 0, size).data(), bytes_ + list.offset, size);
            }
        }
        for (std::size_t node = 0; node < blueprint_.nodes.size(); ++node) {
            write_values(storage, entity(node), blueprint_.nodes[node], bytes_);
        }
        const std::byte* next = bytes_ + blueprint_.bytes.size();
        for (const NewValue& value : overrides_) {
            write_value(storage, entity(0), value.component, std::exchange(next, next + value.size),
                        value.size);
        }
    }

    World& world_;
    Registry& registry_;
    const Blueprint& blueprint_;
    std::span<const NewValue> overrides_;
    RootComponents root_;
    Vector<std::uint64_t> buffer_; // each node's entity, the blueprint's bytes, and those of the overrides
    std::byte* bytes_;
};

} // namespace

std::size_t Blueprint::add_room(std::size_t size) {
    bytes.resize(bytes.size() + size);
    return bytes.size() - size;
}

std::size_t Blueprint::add_component(const Layout& layout, ComponentId component) {
    const ComponentInfo& info = layout[component].info;
    if (info.key == component_info<StableId>.key) {
        nodes.back().has_stable_id = true;
    } else {
        nodes.back().components.push_back(component);
        if (info.role != Role::tag) {
            nodes.back().values.push_back({component, info.type->size, bytes.size()});
        }
    }
    return add_room(info.type->size);
}

Entity instantiate(World& world, const Blueprint& blueprint, std::span<const NewValue> overrides) {
    Registry& registry = Access::registry(world);
    Storage& storage = registry.storage();
    const Blueprint::Node& root = blueprint.nodes[0];
    // Creating may move a value that lies in the world.
    if (blueprint.nodes.size() != 1 || root.has_stable_id || !blueprint.lists.empty() ||
        !blueprint.links.empty() ||
        std::any_of(overrides.begin(), overrides.end(),
                    [&](const NewValue& value) { return storage.holds(value.bytes); })) {
        return Instantiation{world, blueprint, overrides}.run();
    }
    const Entity entity = registry.create(RootComponents{root, overrides}.all());
    if (entity) {
        write_values(storage, entity, root, blueprint.bytes.data());
        for (const NewValue& value : overrides) {
            write_value(storage, entity, value.component, value.bytes, value.size);
        }
    }
    return entity;
}

} // namespace retick::detail
