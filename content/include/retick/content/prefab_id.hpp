// A reference to a prefab that can be kept in a component.
#pragma once

#include <retick/core/component.hpp>
#include <retick/core/detail/reflect/component_info.hpp>

namespace retick {

/// It is a hash of the prefab's name. So it means the same on every peer and in every save, whatever prefabs
/// are added or reordered. In a file it is written as the name. The default id is null.
struct PrefabId {
    std::uint64_t value = 0;

    [[nodiscard]] static constexpr PrefabId of(std::string_view name) noexcept {
        return {detail::hash_name(name)};
    }

    explicit constexpr operator bool() const noexcept { return value != 0; }
    friend constexpr auto operator<=>(PrefabId, PrefabId) = default;
};
RETICK_STRUCT(retick::PrefabId, value);

} // namespace retick
