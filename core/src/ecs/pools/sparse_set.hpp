// A packed pool, which is a sparse set over its three columns.
#pragma once

#include <retick/core/detail/ecs/pools/pools.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace retick::detail {

/// The sparse entry of an index with no value. An entry that has `absent_bit` over a real position is a value
/// that was removed inside a loop, and still lies there.
inline constexpr std::uint32_t no_position = ~std::uint32_t{0};

class SparseSet {
public:
    explicit SparseSet(const PoolColumns& pool) : pool_(pool) {}

    [[nodiscard]] std::uint32_t entry(std::uint32_t index) const {
        return index < pool_.sparse.size() ? pool_.sparse[index] : no_position;
    }

    void set_entry(std::uint32_t index, std::uint32_t entry) const {
        if (index >= pool_.sparse.size()) [[unlikely]] {
            grow_to(pool_.sparse, index);
        }
        pool_.sparse.edit(index) = entry;
    }

    /// Leaves the value uninitialised.
    void append(std::uint32_t index) const {
        set_entry(index, pool_.entities.size());
        pool_.entities.push(index);
        pool_.values.grow();
    }

    /// The same for one entity or more, of a world that has `index_count` indices.
    void append(std::span<const Entity> added, std::uint32_t index_count) const {
        if (pool_.sparse.size() < index_count) {
            const auto by_index = [](Entity a, Entity b) { return a.index < b.index; };
            grow_to(pool_.sparse, std::max_element(added.begin(), added.end(), by_index)->index);
        }
        const auto count = static_cast<std::uint32_t>(added.size());
        const std::uint32_t first = pool_.entities.size();
        const std::span<std::uint32_t> indices = pool_.entities.grow(count);
        pool_.values.grow(count);
        for (std::uint32_t i = 0; i < count; ++i) {
            pool_.sparse.edit(indices[i] = added[i].index) = first + i;
        }
    }

    /// The last value takes the place of the erased one.
    void erase(std::uint32_t index) const {
        pool_.entities.pop();
        pool_.values.shrink();
        with_size([&](auto size) { fill_hole(index, pool_.entities.size(), size); });
    }

    /// Skips those that have no value.
    void erase(std::span<const Entity> removed) const {
        std::uint32_t left = pool_.entities.size();
        with_size([&](auto size) {
            for (const Entity entity : removed) {
                if (entry(entity.index) != no_position) {
                    fill_hole(entity.index, --left, size);
                }
            }
        });
        const std::uint32_t erased = pool_.entities.size() - left;
        pool_.values.shrink(erased);
        pool_.entities.shrink(erased);
    }

    /// Swaps the value of `index` with the one at `position`.
    void move_to(std::uint32_t index, std::uint32_t position) const {
        with_size([&](auto size) { swap(index, position, size); });
    }

    /// Moves each in turn: the first to `position`, and each next one `step` further.
    void move_to(std::span<const Entity> moved, std::uint32_t position, std::uint32_t step) const {
        with_size([&](auto size) {
            for (const Entity entity : moved) {
                swap(entity.index, position, size);
                position += step;
            }
        });
    }

private:
    static void grow_to(Column<std::uint32_t> sparse, std::uint32_t index) {
        sparse.extend(index + 1, no_position);
    }

    /// Moves the value at `last` into the place of that of `index`. The caller shortens the columns.
    void fill_hole(std::uint32_t index, std::uint32_t last, auto size) const {
        const std::uint32_t hole = std::exchange(pool_.sparse.edit(index), no_position);
        if (hole != last) {
            const std::uint32_t moved = pool_.entities[last];
            pool_.entities.edit(hole) = moved;
            pool_.sparse.edit(moved) = hole;
            std::memcpy(pool_.values.edit(hole), pool_.values.read(last), size);
        }
    }

    void swap(std::uint32_t index, std::uint32_t position, auto size) const {
        if (pool_.sparse[index] == position) {
            return;
        }
        const std::uint32_t old_position = std::exchange(pool_.sparse.edit(index), position);
        const std::uint32_t displaced = std::exchange(pool_.entities.edit(position), index);
        pool_.entities.edit(old_position) = displaced;
        pool_.sparse.edit(displaced) = old_position;
        swap_bytes(pool_.values.edit(position), pool_.values.edit(old_position), size);
    }

    /// Makes the commonest sizes known at compile time, so that moving such a value needs no call.
    template <class Function>
    void with_size(Function function) const {
        if (pool_.values.element_size() == 16) {
            function(std::integral_constant<std::size_t, 16>{});
        } else if (pool_.values.element_size() == 8) {
            function(std::integral_constant<std::size_t, 8>{});
        } else if (pool_.values.element_size() == 4) {
            function(std::integral_constant<std::size_t, 4>{});
        } else {
            function(std::size_t{pool_.values.element_size()});
        }
    }

    static void swap_bytes(std::byte* a, std::byte* b, auto size) {
        std::array<std::byte, 256> spare;
        for (std::size_t done = 0; done < size; done += spare.size()) {
            const std::size_t part = std::min(spare.size(), size - done);
            std::memcpy(spare.data(), a + done, part);
            std::memcpy(a + done, b + done, part);
            std::memcpy(b + done, spare.data(), part);
        }
    }

    const PoolColumns& pool_;
};

} // namespace retick::detail
