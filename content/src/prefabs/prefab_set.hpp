// What lies behind Prefab and Prefabs.
#pragma once

#include "values/draft.hpp"
#include "values/prefab_names.hpp"

#include <retick/content/prefabs.hpp>
#include <retick/core/detail/ecs/blueprint.hpp>

namespace retick::detail {

struct CompiledPrefab {
    Schema schema;
    std::string name;
    Blueprint blueprint;
    std::uint64_t hash = 0;
    std::shared_ptr<const ContentManifest> manifest{}; // of the Prefabs that it comes from
};

struct PrefabSet {
    struct Bucket {
        PrefabId id;
        const Prefab* prefab = nullptr;
    };

    PrefabNames names;
    std::vector<Prefab> prefabs;     // in the order of `names`
    std::vector<DraftEntity> drafts; // the same, for a level's properties to be applied to
    std::vector<Bucket> by_id;       // a power of two of them, at most half in use, with linear probing
    std::shared_ptr<const ContentManifest> manifest = std::make_shared<const ContentManifest>();

    /// The bucket that has this id, or the empty one where it belongs.
    [[nodiscard]] std::size_t bucket_of(PrefabId id) const noexcept {
        auto position = static_cast<std::size_t>(id.value ^ id.value >> 32U) & (by_id.size() - 1);
        while (by_id[position].prefab != nullptr && by_id[position].id != id) {
            position = (position + 1) & (by_id.size() - 1);
        }
        return position;
    }
};

struct ContentAccess {
    [[nodiscard]] static Prefab make(std::shared_ptr<const CompiledPrefab> compiled) {
        return Prefab{std::move(compiled)};
    }
    [[nodiscard]] static Prefabs make(std::shared_ptr<const PrefabSet> set) {
        Prefabs prefabs;
        prefabs.set_ = std::move(set);
        return prefabs;
    }
    [[nodiscard]] static const CompiledPrefab& compiled(const Prefab& prefab) {
        require(prefab.compiled_ != nullptr, "an empty Prefab was used");
        return *prefab.compiled_;
    }
    [[nodiscard]] static const PrefabSet& set(const Prefabs& prefabs);
};

/// Fails for a link to a child that is not there. Links to a level's objects are left null.
Result<CompiledPrefab> compile_prefab(const Schema& schema, const DraftEntity& draft);

} // namespace retick::detail
