// A game's own data from JSON, such as a table of weapons.
#pragma once

#include <retick/content/prefabs.hpp>

#include <functional>

namespace retick {

template <class T>
class Asset;

/// `T` is a struct declared with RETICK_STRUCT, a `std::vector` of them, or a `std::map` from `std::string`
/// to them. A value is written as in a prefab, and a field that is left out has its default. `prefabs` are
/// those that a PrefabId may name.
template <class T>
[[nodiscard]] Result<Asset<T>> load_asset(const ContentSource& source, const Prefabs& prefabs = {});

/// An immutable value, which copies share. Make it a field of the step's assets: a session then compares it
/// with its peers', and a replay names the rows that have changed.
template <class T>
class Asset {
public:
    /// Holds `T{}`.
    Asset() : loaded_(std::make_shared<const Loaded>()) {}

    /// In a step, it is misuse unless this is among that step's assets.
    [[nodiscard]] const T& operator*() const {
        detail::require_in_assets(loaded_->manifest.hash, "asset", loaded_->name);
        return loaded_->value;
    }
    [[nodiscard]] const T* operator->() const { return &**this; }

    [[nodiscard]] const detail::ContentManifest& retick_manifest() const noexcept {
        return loaded_->manifest;
    }

private:
    friend Result<Asset> load_asset<T>(const ContentSource& source, const Prefabs& prefabs);

    struct Loaded {
        T value{};
        std::string name;
        detail::ContentManifest manifest;
    };

    explicit Asset(std::shared_ptr<const Loaded> loaded) noexcept : loaded_(std::move(loaded)) {}

    std::shared_ptr<const Loaded> loaded_;
};

namespace detail {

struct AssetTarget {
    enum class Shape : std::uint8_t { one, list, table };

    Shape shape;
    const TypeInfo& row;
    std::function<void*(const std::string& name)> add_row; // gives a row that has its default value
};

template <class T>
AssetTarget asset_target(T& value) {
    if constexpr (requires { typename T::mapped_type; }) {
        static_assert(
            !requires { typename T::hasher; },
            "retick: an unordered container differs between platforms. Use a std::map");
        return {AssetTarget::Shape::table, standalone_type<typename T::mapped_type>(),
                [&value](const std::string& name) { return &value[name]; }};
    } else if constexpr (requires { value.get_allocator(); }) {
        return {AssetTarget::Shape::list, standalone_type<typename T::value_type>(),
                [&value](const std::string& /*name*/) { return &value.emplace_back(); }};
    } else {
        return {AssetTarget::Shape::one, standalone_type<T>(),
                [&value](const std::string& /*name*/) { return &value; }};
    }
}

Result<> read_asset(const ContentSource& source, const Prefabs& prefabs, const AssetTarget& target,
                    std::string& name, ContentManifest& manifest);

} // namespace detail

template <class T>
Result<Asset<T>> load_asset(const ContentSource& source, const Prefabs& prefabs) {
    auto loaded = std::make_shared<typename Asset<T>::Loaded>();
    const Result<> read =
        read_asset(source, prefabs, detail::asset_target(loaded->value), loaded->name, loaded->manifest);
    return read ? Result<Asset<T>>{Asset<T>{std::move(loaded)}} : read.error();
}

} // namespace retick
