// Kinds of entities that a designer describes in JSON. docs/guide/content.md has the format.
#pragma once

#include <retick/content/prefab_id.hpp>
#include <retick/content/source.hpp>
#include <retick/core/detail/ecs/new_value.hpp>
#include <retick/core/detail/reflect/content_manifest.hpp>
#include <retick/core/reflection.hpp>

namespace retick {
namespace detail {
struct CompiledPrefab;
struct ContentAccess;
struct PrefabSet;
} // namespace detail

/// An entity and its children, ready to be spawned. It is immutable, and a copy is cheap.
class Prefab {
public:
    /// None yet. Using it is misuse.
    Prefab() = default;

    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] PrefabId id() const;

    /// A component of its root, such as a price for a shop, without spawning it. Any Entity in it is null.
    template <class T>
    [[nodiscard]] std::optional<T> find() const {
        static_assert(!detail::type_info_of<T>.has_lists, "retick: a List can be read only in a world");
        std::optional<T> value; // filled in place, since T may be large
        if (!copy_value(detail::component_info<T>, &value.emplace())) {
            value.reset();
        }
        return value;
    }

    [[nodiscard]] const detail::ContentManifest& retick_manifest() const noexcept;

private:
    friend detail::ContentAccess;
    explicit Prefab(std::shared_ptr<const detail::CompiledPrefab> compiled) noexcept
        : compiled_(std::move(compiled)) {}

    bool copy_value(const detail::ComponentInfo& component, void* value) const;

    std::shared_ptr<const detail::CompiledPrefab> compiled_;
};

/// The result of `load_prefabs`. It is immutable, and a copy is cheap. Make it the step's assets, or a field
/// of them: a session then compares it with its peers', and a replay names the prefabs that have changed.
class Prefabs {
public:
    /// None.
    Prefabs() = default;

    /// One that is not there is misuse.
    [[nodiscard]] const Prefab& operator[](std::string_view name) const;
    [[nodiscard]] const Prefab& operator[](PrefabId id) const;
    /// Null if there is none. Use it for an id from a command, or from the save of an earlier version.
    [[nodiscard]] const Prefab* find(PrefabId id) const noexcept;
    /// In the order of their names.
    [[nodiscard]] std::span<const Prefab> all() const noexcept;

    [[nodiscard]] const detail::ContentManifest& retick_manifest() const noexcept;

private:
    friend detail::ContentAccess;

    std::shared_ptr<const detail::PrefabSet> set_;
};

/// Reads one file, or each `.json` and `.jsonc` file in a folder and below it. The prefabs can be spawned in
/// any world whose schema has the same components. An error gives the file, the line and the field.
[[nodiscard]] Result<Prefabs> load_prefabs(const ContentSource& source, const Schema& schema);

namespace detail {
Entity spawn_prefab(World& world, const Prefab& prefab, std::span<const NewValue> overrides);

/// A component that says where an entity is can take the entity's children along.
template <class T>
void move_children(World& world, const Prefab& prefab, Entity root) {
    if constexpr (requires { &T::retick_move_children; }) {
        if (root) {
            T::retick_move_children(world, root, prefab.find<T>().value_or(T{}));
        }
    }
}
} // namespace detail

/// Makes the prefab's entities, and returns the root. Each of `overrides` is a whole component, which takes
/// the place of the root's own or adds to them. It returns the null handle, and leaves no entity, if a
/// capacity that the game has set is used up.
///
/// In a step, the prefabs must be among that step's assets. Otherwise no peer could compare them, so it is
/// misuse.
template <class... Overrides>
Entity spawn(World& world, const Prefab& prefab, const Overrides&... overrides) {
    static_assert(detail::all_distinct<Overrides...>,
                  "retick: an entity cannot have two components of one name");
    const Entity root = detail::spawn_prefab(
        world, prefab,
        std::array<detail::NewValue, sizeof...(Overrides)>{detail::NewValue{world, overrides}...});
    (detail::move_children<Overrides>(world, prefab, root), ...);
    return root;
}

/// The text of a file with one prefab, which makes the entity and its subtree as they are now. A handle that
/// names an entity outside those becomes null, with a comment. It fails for a PrefabId that `prefabs` lacks,
/// and for a string that is not UTF-8. A stale handle is misuse.
[[nodiscard]] Result<std::string> to_prefab_text(const World& world, Entity entity, std::string_view name,
                                                 const Prefabs& prefabs = {});

} // namespace retick
