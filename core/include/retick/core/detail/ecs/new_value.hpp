// A component's value on its way to code that does not know its type.
#pragma once

#include <retick/core/detail/ecs/access.hpp>

namespace retick::detail {

struct NewValue {
    template <class T>
    NewValue(const World& world, const T& value)
        : component(Access::registry(world).find<T>(component_info<T>)), size(Tag<T> ? 0 : sizeof(T)),
          bytes(&value) {
        require_unowned(value);
    }
    NewValue(ComponentId id, std::span<const std::byte> value)
        : component(id), size(static_cast<std::uint32_t>(value.size())), bytes(value.data()) {}

    ComponentId component;
    std::uint32_t size;
    const void* bytes;
};

} // namespace retick::detail
