// An entity and its subtree outside any world, ready to be made any number of times.
#pragma once

#include <retick/core/detail/ecs/new_value.hpp>

namespace retick::detail {

/// Each offset is into `bytes`.
struct Blueprint {
    struct Value {
        ComponentId component;
        std::uint32_t size;
        std::size_t offset;
    };
    struct Node {
        std::size_t parent = 0;
        bool has_stable_id = false;
        std::vector<ComponentId> components; // with Hierarchy, if it has a parent or a child
        std::vector<Value> values;
    };
    /// A list that has elements. Its handle in `bytes` is empty.
    struct Elements {
        const TypeInfo* list;
        std::size_t handle;
        std::size_t offset;
        std::uint32_t count;
        std::size_t node;
        ComponentId component;
    };
    /// An Entity that is to name one of the nodes.
    struct Link {
        std::size_t offset;
        std::size_t node;
    };

    std::vector<Node> nodes; // the root, and then each node before its children and its later siblings
    std::vector<std::byte> bytes;
    std::vector<Elements> lists;
    std::vector<Link> links;

    /// Adds `size` zeros to `bytes`, and returns their offset.
    std::size_t add_room(std::size_t size);
    /// Gives the last node a component, and returns the offset of its value.
    std::size_t add_component(const Layout& layout, ComponentId component);
};

/// Makes the entities, and returns the root. `overrides` take the place of the root's values, or add to them.
/// They may lie anywhere. It returns the null handle, and leaves no entity, if a capacity that the game has
/// set is used up. No parallel loop may be running.
Entity instantiate(World& world, const Blueprint& blueprint, std::span<const NewValue> overrides);

} // namespace retick::detail
