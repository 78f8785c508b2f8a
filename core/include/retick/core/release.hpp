// Lets a component clean up after itself when its value goes.
#pragma once

#include <retick/core/list.hpp>

namespace retick {

/// The world as a release hook sees it. A component declares the hook as a public static function:
///
///     static void retick_release(retick::ReleaseContext world, retick::Entity entity);
///
/// It runs just before an entity's value goes: when the component is removed, when `set` overwrites it, and
/// when the entity is destroyed. The entity is still alive, with all its components and their lists. The
/// hooks of one entity run in the order of their components' names. Copying, assigning, loading or destroying
/// a whole world runs none.
///
/// A hook may read and write values, but cannot create, destroy, add or remove. It is part of the simulation,
/// so it must be deterministic. In a schema that has a hook, `destroy_many` is no faster than `destroy`.
///
/// The functions here are as those of World.
class ReleaseContext {
public:
    [[nodiscard]] bool alive(Entity entity) const noexcept { return registry_->alive(entity); }

    template <class T>
    [[nodiscard]] bool has(Entity entity) const {
        return registry_->has<T>(entity);
    }
    template <class T>
    [[nodiscard]] T& get(Entity entity) const {
        return *detail::Registry::find_value<T, true>(*registry_, entity);
    }
    template <class T>
    [[nodiscard]] T* try_get(Entity entity) const {
        return detail::Registry::find_value<T, false>(*registry_, entity);
    }
    template <class T>
    [[nodiscard]] T& singleton() const {
        return registry_->storage().column<T>(registry_->singleton_column<T>()).edit(0);
    }
    template <class T>
    [[nodiscard]] ListEditor<T> edit(List<T>& list) const {
        return {*registry_, list};
    }

private:
    friend class detail::Registry;
    explicit ReleaseContext(detail::Registry& registry) noexcept : registry_(&registry) {}

    detail::Registry* registry_;
};

} // namespace retick
