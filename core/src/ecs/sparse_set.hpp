// A sparse set, over its three columns.
#pragma once

#include "base/prefetch.hpp"

#include <retick/core/detail/base/inline.hpp>
#include <retick/core/detail/storage/storage.hpp>
#include <retick/core/entity.hpp>

#include <algorithm>
#include <cstring>

namespace retick::detail {

/// The sparse entry of an index with no value. An entry that has `absent_bit` over a real position is a value
/// that was removed inside a loop, and still lies there.
inline constexpr std::uint32_t no_position = ~std::uint32_t{0};

class SparseSet {
public:
    SparseSet(Storage& storage, ComponentId id) : storage_(storage), id_(id) {}

    [[nodiscard]] std::uint32_t size() const { return entities().size(); }
    [[nodiscard]] std::uint32_t index_at(std::uint32_t position) const { return entities()[position]; }
    [[nodiscard]] std::uint32_t entry(std::uint32_t index) const {
        return index < sparse().size() ? sparse()[index] : no_position;
    }

    RETICK_DETAIL_INLINE void set_entry(std::uint32_t index, std::uint32_t entry) const {
        if (index >= sparse().size()) [[unlikely]] {
            grow_to(storage_, id_, index);
        }
        sparse().edit(index) = entry;
    }

    /// Leaves the value uninitialised.
    RETICK_DETAIL_INLINE void append(std::uint32_t index) const {
        set_entry(index, size());
        entities().push(index);
        values().grow();
    }

    /// The same for one entity or more.
    void append(std::span<const Entity> added) const {
        const Column<std::uint32_t> positions = sparse();
        if (positions.size() < storage_.length(generations_column)) {
            const auto by_index = [](Entity a, Entity b) { return a.index < b.index; };
            grow_to(storage_, id_, std::max_element(added.begin(), added.end(), by_index)->index);
        }
        const auto count = static_cast<std::uint32_t>(added.size());
        const std::uint32_t first = size();
        const std::span<std::uint32_t> indices = entities().grow(count);
        values().grow(count);
        for (std::uint32_t i = 0; i < count; ++i) {
            positions.edit(indices[i] = added[i].index) = first + i;
        }
    }

    /// The last value takes the place of the erased one.
    RETICK_DETAIL_INLINE void erase(std::uint32_t index) const {
        entities().pop();
        values().shrink();
        with_size(values(),
                  [&](auto bytes) { fill_hole(sparse(), entities(), values(), index, size(), bytes); });
    }

    /// Skips those that have no value.
    void erase(std::span<const Entity> removed) const {
        with_size(values(), [&, positions = sparse(), indices = entities(), column = values()](auto size) {
            const auto has_value = [&, extent = positions.size()](Entity entity) {
                return entity.index < extent && positions[entity.index] != no_position;
            };
            for (const Entity entity : removed) {
                if (has_value(entity)) {
                    prefetch(column.read(positions[entity.index]));
                    prefetch(&indices[positions[entity.index]]);
                }
            }
            std::uint32_t left = indices.size();
            for (const Entity entity : removed) {
                if (has_value(entity)) {
                    fill_hole(positions, indices, column, entity.index, --left, size);
                }
            }
            const std::uint32_t erased = indices.size() - left;
            column.shrink(erased);
            indices.shrink(erased);
        });
    }

    /// Swaps the value of `index` with the one at `position`.
    RETICK_DETAIL_INLINE void move_to(std::uint32_t index, std::uint32_t position) const {
        if (sparse()[index] != position) {
            with_size(values(),
                      [&](auto size) { swap(sparse(), entities(), values(), index, position, size); });
        }
    }

    /// Moves each in turn: the first to `position`, and each next one `step` further.
    void move_to(std::span<const Entity> moved, std::uint32_t position, std::uint32_t step) const {
        with_size(values(), [&, positions = sparse(), indices = entities(), column = values()](auto size) {
            // The values are scattered, so prefetch them first.
            for (const Entity entity : moved) {
                prefetch(column.read(positions[entity.index]));
                prefetch(&indices[positions[entity.index]]);
            }
            for (const Entity entity : moved) {
                if (positions[entity.index] != position) {
                    swap(positions, indices, column, entity.index, position, size);
                }
                position += step;
            }
        });
    }

private:
    [[nodiscard]] Column<std::uint32_t> sparse() const {
        return storage_.column<std::uint32_t>(sparse_column(id_));
    }
    [[nodiscard]] Column<std::uint32_t> entities() const {
        return storage_.column<std::uint32_t>(entities_column(id_));
    }
    [[nodiscard]] RawColumn values() const { return storage_.raw_column(values_column(id_)); }

    RETICK_DETAIL_COLD static void grow_to(Storage& storage, ComponentId id, std::uint32_t index) {
        storage.column<std::uint32_t>(sparse_column(id)).extend(index + 1, no_position);
    }

    /// Moves the value at `last` into the place of that of `index`. The caller shortens the columns.
    RETICK_DETAIL_INLINE static void fill_hole(Column<std::uint32_t> sparse, Column<std::uint32_t> entities,
                                               RawColumn values, std::uint32_t index, std::uint32_t last,
                                               auto size) {
        const std::uint32_t hole = std::exchange(sparse.edit(index), no_position);
        if (hole != last) {
            const std::uint32_t moved = entities[last];
            entities.edit(hole) = moved;
            sparse.edit(moved) = hole;
            std::memcpy(values.edit(hole), values.read(last), size);
        }
    }

    RETICK_DETAIL_INLINE static void swap(Column<std::uint32_t> sparse, Column<std::uint32_t> entities,
                                          RawColumn values, std::uint32_t index, std::uint32_t position,
                                          auto size) {
        const std::uint32_t old_position = std::exchange(sparse.edit(index), position);
        const std::uint32_t displaced = std::exchange(entities.edit(position), index);
        entities.edit(old_position) = displaced;
        sparse.edit(displaced) = old_position;
        swap_bytes(values.edit(position), values.edit(old_position), size);
    }

    /// Makes the commonest sizes known at compile time, so that moving such a value needs no call.
    template <class Function>
    RETICK_DETAIL_INLINE static void with_size(const RawColumn& column, Function function) {
        if (column.element_size() == 16) {
            function(std::integral_constant<std::size_t, 16>{});
        } else if (column.element_size() == 8) {
            function(std::integral_constant<std::size_t, 8>{});
        } else if (column.element_size() == 4) {
            function(std::integral_constant<std::size_t, 4>{});
        } else {
            function(std::size_t{column.element_size()});
        }
    }

    RETICK_DETAIL_INLINE static void swap_bytes(std::byte* a, std::byte* b, auto size) {
        std::array<std::byte, 256> spare;
        for (std::size_t done = 0; done < size; done += spare.size()) {
            const std::size_t part = std::min(spare.size(), size - done);
            std::memcpy(spare.data(), a + done, part);
            std::memcpy(a + done, b + done, part);
            std::memcpy(b + done, spare.data(), part);
        }
    }

    Storage& storage_;
    ComponentId id_;
};

} // namespace retick::detail
