// A hash of a game's assets, for peers to compare before they play.
#pragma once

#include <retick/core/detail/reflect/asset_writer.hpp>
#include <retick/snapshot/hash.hpp>

namespace retick {
namespace detail {

class AssetHasher {
public:
    [[nodiscard]] AssetSink sink() noexcept;
    [[nodiscard]] Hash finish();

private:
    std::span<std::byte> append(std::size_t size);

    std::vector<std::byte> pending_;
    std::uint64_t hash_ = 0; // of the whole blocks before them
};

} // namespace detail

/// The same on every platform, if the numbers have fixed sizes. A session compares a step's assets by itself.
/// For any others, give this to `LocalOptions::game_version` with `to_string`.
///
/// An asset is anything that can be a field of a component, a string, or an ordered container, optional, pair
/// or tuple of assets. A struct that holds such things lists them in a member: `auto hashed_fields() const {
/// return std::tie(name, tiles); }`.
template <class... Assets>
[[nodiscard]] Hash hash_assets(const Assets&... assets) {
    detail::AssetHasher hasher;
    [[maybe_unused]] detail::AssetWriter<detail::AssetRule::everything> writer{hasher.sink()};
    (writer.add(assets), ...);
    return hasher.finish();
}

} // namespace retick
