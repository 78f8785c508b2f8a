// A pool whose values lie at their entities' indices, over its two columns.
#pragma once

#include <retick/core/detail/base/inline.hpp>
#include <retick/core/detail/storage/storage.hpp>

namespace retick::detail {

/// No value ever moves, so nothing has to wait for a loop to end.
class ByEntityPool {
public:
    ByEntityPool(Storage& storage, ComponentId id) : storage_(storage), id_(id) {}

    /// Leaves the value for the caller to write, which marks its line dirty.
    RETICK_DETAIL_INLINE void insert(std::uint32_t index) const {
        if (index >= storage_.length(values_column(id_))) [[unlikely]] {
            grow_to(storage_, id_, index);
        }
        presence().edit(index / 64) |= std::uint64_t{1} << (index % 64);
    }

    /// The value's bytes stay, but are no longer state.
    RETICK_DETAIL_INLINE void erase(std::uint32_t index) const {
        presence().edit(index / 64) &= ~(std::uint64_t{1} << (index % 64));
        storage_.raw_column(values_column(id_)).mark_dirty(index);
    }

private:
    [[nodiscard]] Column<std::uint64_t> presence() const {
        return storage_.column<std::uint64_t>(entities_column(id_));
    }

    /// Touches none of the new values, so the pages of entities that lack the component stay out of memory.
    RETICK_DETAIL_COLD static void grow_to(Storage& storage, ComponentId id, std::uint32_t index) {
        const std::uint32_t page_shift = storage.layout()[values_column(id)].page_shift;
        const std::uint32_t length = blocks_for(index + 1, page_shift) << page_shift;
        const RawColumn values = storage.raw_column(values_column(id));
        values.grow(length - values.size());
        storage.column<std::uint64_t>(entities_column(id)).extend(blocks_for(length, 6), 0);
    }

    Storage& storage_;
    ComponentId id_;
};

} // namespace retick::detail
