#include "prefabs/prefab_set.hpp"

#include <retick/core/detail/base/escape.hpp>

#include <algorithm>
#include <cstring>

namespace retick {

const detail::PrefabSet& detail::ContentAccess::set(const Prefabs& prefabs) {
    static const PrefabSet none;
    return prefabs.set_ != nullptr ? *prefabs.set_ : none;
}

std::string_view Prefab::name() const {
    return detail::ContentAccess::compiled(*this).name;
}

PrefabId Prefab::id() const {
    return PrefabId::of(name());
}

bool Prefab::copy_value(const detail::ComponentInfo& component, void* value) const {
    const ComponentId id =
        detail::Access::layout(detail::ContentAccess::compiled(*this).schema).find(component);
    const detail::Blueprint::Node& root = compiled_->blueprint.nodes[0];
    for (const detail::Blueprint::Value& own : root.values) {
        if (own.component == id) {
            std::memcpy(value, &compiled_->blueprint.bytes[own.offset], own.size);
        }
    }
    return std::find(root.components.begin(), root.components.end(), id) != root.components.end();
}

const detail::ContentManifest& Prefab::retick_manifest() const noexcept {
    return compiled_ != nullptr ? *compiled_->manifest : Prefabs{}.retick_manifest();
}

const Prefab* Prefabs::find(PrefabId id) const noexcept {
    return set_ != nullptr ? set_->by_id[set_->bucket_of(id)].prefab : nullptr;
}

const Prefab& Prefabs::operator[](std::string_view name) const {
    const Prefab* const prefab = find(PrefabId::of(name));
    if (prefab == nullptr) [[unlikely]] {
        detail::fail(detail::ContentAccess::set(*this).names.unknown(name).message);
    }
    return *prefab;
}

const Prefab& Prefabs::operator[](PrefabId id) const {
    const Prefab* const prefab = find(id);
    if (prefab == nullptr) [[unlikely]] {
        detail::fail(id ? "no prefab has the id " + detail::hex_digits(id.value, 16) +
                              ". It may have been renamed or removed: ask with Prefabs::find"
                        : "a prefab was looked up by the null PrefabId");
    }
    return *prefab;
}

std::span<const Prefab> Prefabs::all() const noexcept {
    return detail::ContentAccess::set(*this).prefabs;
}

const detail::ContentManifest& Prefabs::retick_manifest() const noexcept {
    return *detail::ContentAccess::set(*this).manifest;
}

Entity detail::spawn_prefab(World& world, const Prefab& prefab, std::span<const NewValue> overrides) {
    const CompiledPrefab& compiled = ContentAccess::compiled(prefab);
    const Registry& registry = Access::registry(world);
    registry.tasks().require_no_tasks("spawn");
    if (registry.layout().components_key != Access::layout(compiled.schema).components_key) [[unlikely]] {
        fail("the prefab " + in_quotes(compiled.name) +
             " was loaded for a schema with other components than this world's");
    }
    require_in_assets(compiled.manifest->hash, "prefab", compiled.name);
    return instantiate(world, compiled.blueprint, overrides);
}

} // namespace retick
