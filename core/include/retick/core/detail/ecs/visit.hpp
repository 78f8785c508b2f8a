// Runs a callback on each member of a filter or group.
#pragma once

#include <retick/core/detail/ecs/loop.hpp>

namespace retick::detail {

template <class Function, class... Ts>
RETICK_DETAIL_INLINE void call(Function& function, const Loop::Members& members, const std::uint32_t& index,
                               Ts&... values) {
    if constexpr (std::is_invocable_v<Function&, Entity, Ts&...>) {
        function(members.entity(index), values...);
    } else {
        static_assert(
            std::is_invocable_v<Function&, Ts&...>,
            "retick: the callback must take the filter's components in order, without its tags, after "
            "an optional Entity. One that is const in the filter, or in a const world, must be const");
        if constexpr (std::is_invocable_v<Function&, Ts&...>) {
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

template <class Function, class... Ts>
void visit_by_entity(const Loop& loop, Function& function, Ts* const... values) {
    const Loop::Members members = loop.members();
    std::size_t base = 0;
    for (std::uint64_t bits : loop.bits()) {
        if (bits == ~std::uint64_t{0} && members.is_unedited()) {
            for (std::size_t i = 0; i < 64; ++i) {
                const auto index = static_cast<std::uint32_t>(base + i);
                if (members.is_unedited() || members.is_member(index)) [[likely]] {
                    call(function, members, index, (values + base)[i]...);
                }
            }
        } else {
            for (; bits != 0; bits &= bits - 1) {
                const auto i = static_cast<std::uint32_t>(std::countr_zero(bits));
                const auto index = static_cast<std::uint32_t>(base + i);
                if (members.is_unedited() || members.is_member(index)) [[likely]] {
                    call(function, members, index, (values + base)[i]...);
                }
            }
        }
        base += 64;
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
    const std::span<const std::uint32_t> order = loop.order();
    const std::size_t count = order.size();
    // A loop of a few instructions runs at half speed where it straddles a cache line. Clang unrolls unasked.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC unroll 4
#endif
    for (std::size_t i = 0; i < count; ++i) {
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
