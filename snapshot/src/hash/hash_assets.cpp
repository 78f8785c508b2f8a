// The assets are one stream of bytes, which is hashed a block at a time so that no copy of it is kept.
#include <retick/snapshot/hash_assets.hpp>

#include <algorithm>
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

void AssetHasher::add_bytes(std::span<const std::byte> bytes) {
    for (std::size_t at = 0; at < bytes.size(); at += asset_block_size) {
        const auto block = bytes.subspan(at, std::min(asset_block_size, bytes.size() - at));
        std::copy(block.begin(), block.end(), append(block.size()).begin());
    }
}

Hash AssetHasher::finish() {
    append(0);
    return {hash_after(hash_, pending_)};
}

} // namespace retick::detail
