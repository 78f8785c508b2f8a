// What a step may read besides its world.
#pragma once

#include "worlds.hpp"

#include <retick/navigation/navigation.hpp>
#include <retick/physics/physics.hpp>

#ifdef RETICK_WITH_CONTENT
#include <retick/content/level.hpp>
#endif

#include <variant>

namespace retick::c {

#ifdef RETICK_WITH_CONTENT
using Asset = std::shared_ptr<const std::variant<Physics, Navigation, Prefabs, Level>>;
#else
using Asset = std::shared_ptr<const std::variant<Physics, Navigation>>;
#endif

template <>
struct Object<retick_asset> {
    static constexpr const char* name = "the asset";

    Asset asset;
};

template <class Kind>
const Kind& asset_at(const retick_asset* asset, const char* kind) {
    const Kind* const found = std::get_if<Kind>(shared_at(asset).asset.get());
    if (found == nullptr) {
        misuse(std::string{"this asset is not "} + kind);
    }
    return *found;
}

template <class Kind>
void hand_out_asset(retick_asset** out, Kind asset) {
    hand_out(out, std::make_shared<Asset::element_type>(std::move(asset)));
}

/// Writes a `std::vector<Asset>` as C++ would a struct of them.
void write_assets(const void* assets, detail::AssetSink sink);

/// These two are errors in a build without content.
TerrainPlan terrain_of(const retick_asset* level, const char* layer);
NavigationGrid grid_of(const retick_asset* level, const char* layer, Fixed cell_size);

Shape to_shape(const retick_shape* shape);

} // namespace retick::c
