// The assets are one stream of bytes, which is hashed a block at a time so that no copy of it is kept.
#include <retick/snapshot/hash_assets.hpp>

#include <array>

namespace retick::detail {
namespace {

constexpr std::size_t asset_block_size = 65'536;

std::uint64_t hash_after(std::uint64_t earlier, std::span<const std::byte> block) {
    const std::array parts{earlier, hash_bytes(block).value};
    return hash_bytes(std::as_bytes(std::span{parts})).value;
}

} // namespace

std::span<std::byte> AssetHasher::append(std::size_t size) {
    std::size_t done = 0;
    for (; pending_.size() - done >= asset_block_size; done += asset_block_size) {
        hash_ = hash_after(hash_, std::span{pending_}.subspan(done, asset_block_size));
    }
    pending_.erase(pending_.begin(), pending_.begin() + static_cast<std::ptrdiff_t>(done));
    pending_.resize(pending_.size() + size);
    return std::span{pending_}.last(size);
}

AssetSink AssetHasher::sink() noexcept {
    return {this, [](void* self, std::size_t size) { return static_cast<AssetHasher*>(self)->append(size); }};
}

Hash AssetHasher::finish() {
    append(0);
    return {hash_after(hash_, pending_)};
}

} // namespace retick::detail
