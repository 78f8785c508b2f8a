// A sparse set, over its three columns.
#pragma once

#include <retick/core/detail/storage.hpp>

#include <algorithm>
#include <cstring>

namespace retick::detail {

/// The sparse entry of an index with no value. An entry that has `absent_bit` over a real position is a value
/// that was removed inside a loop, and still lies there.
inline constexpr std::uint32_t no_position = ~std::uint32_t{0};

class Pool {
public:
    Pool(Storage& storage, ComponentId id)
        : sparse_(storage.column<std::uint32_t>(sparse_column(id))),
          entities_(storage.column<std::uint32_t>(entities_column(id))),
          values_(storage.raw_column(values_column(id))) {}

    [[nodiscard]] std::uint32_t size() const { return entities_.size(); }
    [[nodiscard]] std::uint32_t index_at(std::uint32_t position) const { return entities_[position]; }
    [[nodiscard]] std::uint32_t entry(std::uint32_t index) const {
        return index < sparse_.size() ? sparse_[index] : no_position;
    }

    void set_entry(std::uint32_t index, std::uint32_t entry) const {
        sparse_.extend(index + 1, no_position);
        sparse_.edit(index) = entry;
    }

    /// Leaves the value uninitialised.
    void append(std::uint32_t index) const {
        set_entry(index, size());
        entities_.push(index);
        values_.grow();
    }

    /// The last value takes the place of the erased one.
    void erase(std::uint32_t index) const {
        const std::uint32_t hole = sparse_[index];
        const std::uint32_t moved = entities_.pop();
        if (moved != index) {
            place(moved, hole);
            with_value_size(
                [&](auto size) { std::memcpy(values_.edit(hole), values_.read(entities_.size()), size); });
        }
        sparse_.edit(index) = no_position;
        values_.shrink();
    }

    /// Swaps the value of `index` with the one at `position`.
    void move_to(std::uint32_t index, std::uint32_t position) const {
        const std::uint32_t old_position = sparse_[index];
        if (old_position == position) {
            return;
        }
        place(entities_[position], old_position);
        place(index, position);
        std::byte* const a = values_.edit(position);
        std::byte* const b = values_.edit(old_position);
        with_value_size([&](auto size) { swap_bytes(a, b, size); });
    }

private:
    void place(std::uint32_t index, std::uint32_t position) const {
        entities_.edit(position) = index;
        sparse_.edit(index) = position;
    }

    /// Makes the commonest sizes known at compile time, so that moving such a value needs no call.
    template <class Function>
    void with_value_size(Function function) const {
        switch (values_.element_size()) {
        case 4:
            return function(std::integral_constant<std::size_t, 4>{});
        case 8:
            return function(std::integral_constant<std::size_t, 8>{});
        case 16:
            return function(std::integral_constant<std::size_t, 16>{});
        default:
            return function(std::size_t{values_.element_size()});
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

    Column<std::uint32_t> sparse_;
    Column<std::uint32_t> entities_;
    RawColumn values_;
};

/// Moves an entity into or out of the front of a group's pools, by a swap with the one at the edge.
inline void regroup(Storage& storage, const FilterLayout& group, std::uint32_t index, bool member) {
    std::uint32_t& front = storage.counter(group.front);
    const std::uint32_t edge = member ? front++ : --front;
    for (const ComponentId pool : group.owned) {
        Pool{storage, pool}.move_to(index, edge);
    }
}

} // namespace retick::detail
