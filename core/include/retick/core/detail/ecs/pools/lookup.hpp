// Finds an entity's value in a pool of either layout.
#pragma once

#include <retick/core/detail/storage/storage.hpp>
#include <retick/core/entity.hpp>

namespace retick::detail {

/// Where the value of an entity that has one lies. A packed pool with a value has a sparse entry for it, so a
/// pool with no entries is by entity.
inline std::uint32_t value_position(const Storage& storage, ComponentId pool, std::uint32_t index) {
    const auto sparse = storage.column<std::uint32_t>(sparse_column(pool));
    return sparse.size() == 0 ? index : sparse[index];
}

class PoolLookup {
public:
    /// The position of an entity that is stale or has no value.
    static constexpr std::size_t none = ~std::size_t{0};

    PoolLookup(const Storage& storage, ComponentId pool)
        : generations_(storage.column<std::uint32_t>(generations_column).data()),
          sparse_(storage.column<std::uint32_t>(sparse_column(pool)).elements()),
          presence_(storage.bits(entities_column(pool))) {}

    /// Only a live entity has a bit or a position, so only its generation is left to compare.
    [[nodiscard]] std::size_t position(Entity entity) const {
        const std::size_t index = entity.index;
        if (sparse_.empty()) {
            if (index / 64 < presence_.size() && (presence_[index / 64] >> (index % 64) & 1U) != 0 &&
                generations_[index] == entity.generation) [[likely]] {
                return index;
            }
        } else if (index < sparse_.size() && generations_[index] == entity.generation &&
                   (sparse_[index] & absent_bit) == 0) [[likely]] {
            return sparse_[index];
        }
        return none;
    }

private:
    const std::uint32_t* generations_;
    std::span<const std::uint32_t> sparse_;
    std::span<const std::uint64_t> presence_; // read only if there are no sparse entries
};

} // namespace retick::detail
