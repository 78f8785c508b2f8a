// Runs a callback on each member of a filter or group.
#pragma once

#include <retick/core/detail/ecs/loops/callback.hpp>
#include <retick/core/detail/storage/bit_batches.hpp>

#include <bit>
#include <new>

namespace retick::detail {

template <class Function, class... Ts>
RETICK_DETAIL_INLINE void call(Function& function, const Loop::Members& members, const std::uint32_t& index,
                               Ts&... values) {
    if constexpr (std::is_invocable_v<Function&, Entity, Ts&...>) {
        static_assert(check_callback<Function, Entity, Ts&...>(TypeList<Ts...>{}));
        function(members.entity(index), values...);
    } else {
        static_assert(
            std::is_invocable_v<Function&, Ts&...>,
            "retick: the callback must take the filter's components in order, without its tags, after "
            "an optional Entity. One that is const in the filter, or in a const world, must be const");
        if constexpr (std::is_invocable_v<Function&, Ts&...>) {
            static_assert(check_callback<Function, Ts&...>(TypeList<Ts...>{}));
            function(values...);
        }
    }
}

template <class Function, class... Ts>
void visit_through_pools(const Loop& loop, Function& function, const PoolCursor<Ts>... pools) {
    const Loop::Members members = loop.members();
    std::uint32_t base = 0;
    for (std::uint64_t bits : loop.bits()) {
        for (; bits != 0; bits &= bits - 1) {
            const std::uint32_t index = base + static_cast<std::uint32_t>(std::countr_zero(bits));
            if (members.is_unedited() || members.is_member(index)) [[likely]] {
                call(function, members, index, pools[index]...);
            }
        }
        base += 64;
    }
}

/// Visits `count` members, a multiple of 64, whose values lie side by side. At -O2, g++ vectorises only a
/// loop with a fixed count. If the caller has just seen that nothing is edited, the compiler drops that test
/// from a body that only writes values.
template <class Indices, class Function, class... Ts>
RETICK_DETAIL_INLINE void visit_run(std::size_t count, const Loop::Members members, Indices indices,
                                    Function& function, Ts* const... values) {
    for (std::size_t first = 0; first != count; first += 64) {
        RETICK_DETAIL_UNROLL
        for (std::size_t i = 0; i < 64; ++i) {
            const std::uint32_t index = indices[first + i];
            if (members.is_unedited() || members.is_member(index)) [[likely]] {
                call(function, members, index, (values + first)[i]...);
            }
        }
    }
}

struct IndicesFrom {
    std::size_t first;

    RETICK_DETAIL_INLINE std::uint32_t operator[](std::size_t i) const {
        return static_cast<std::uint32_t>(first + i);
    }
};

template <class Function, class... Ts>
RETICK_DETAIL_INLINE void visit_list(const BitBatches& list, const Loop::Members members, Function& function,
                                     Ts* const... values) {
    const IndicesFrom indices{list.first()};
    const std::uint16_t* const offsets = list.offsets();
    const std::size_t count = list.size();
    RETICK_DETAIL_UNROLL
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t offset = offsets[i];
        if (members.is_unedited() || members.is_member(indices[offset])) [[likely]] {
            call(function, members, indices[offset], values[offset]...);
        }
    }
}

template <class Function, class... Ts>
void visit_by_entity(const Loop& loop, Function& function, Ts* const... values) {
    const Loop::Members members = loop.members();
    for (BitBatches batch{loop.bits(), loop.count()}; batch.next(members.is_unedited());) {
        if (batch.is_run() && members.is_unedited()) {
            visit_run(batch.size(), members, IndicesFrom{batch.first()}, function, values + batch.first()...);
        } else {
            // Unless it is laundered, g++ adds `first()` again for each member.
            visit_list(batch, members, function, std::launder(values + batch.first())...);
        }
    }
}

template <class Function, class... Ts>
void visit_in_entity_order(const Loop& loop, Function& function, const PoolCursor<Ts>... pools) {
    if ((true && ... && (pools.by_entity() != nullptr))) {
        visit_by_entity(loop, function, pools.by_entity()...);
    } else {
        visit_through_pools(loop, function, pools...);
    }
}

template <class Function, class... Ts>
void visit_arrays(const Loop& loop, Function& function, Ts* const... values) {
    const Loop::Members members = loop.members();
    const std::uint32_t* const order = loop.order().data();
    const std::size_t count = loop.order().size();
    std::size_t i = 0;
    if (members.is_unedited()) {
        i = count / 64 * 64;
        visit_run(i, members, order, function, values...);
    }
    for (; i < count; ++i) {
        if (members.is_unedited() || members.is_member(order[i])) [[likely]] {
            call(function, members, order[i], values[i]...);
        }
    }
}

template <bool Packed, class AnyRegistry, class Function, class... Ts>
void visit(AnyRegistry& registry, FilterHandle filter, Function& function, TypeList<Ts...> /*args*/) {
    const Loop loop{registry, filter, Packed};
    if constexpr (!Packed) {
        visit_in_entity_order(loop, function, PoolCursor<Ts>{registry, loop}...);
    } else if (loop.is_packed()) [[likely]] {
        visit_arrays(loop, function, group_values<Ts>(registry, loop).data()...);
    } else {
        visit_through_pools(loop, function, PoolCursor<Ts>{registry, loop}...);
    }
}

} // namespace retick::detail
