// One pass over the members of a filter or group.
#pragma once

#include <retick/core/detail/ecs/registry.hpp>

#include <tuple>

namespace retick::detail {

/// While one exists, its registry moves no value. It knows who was a member when it began.
class Loop {
public:
    /// With `packed`, it follows the group's order, unless that is waiting for an outer loop to end.
    Loop(const Registry& registry, FilterHandle filter, bool packed);
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;
    ~Loop();

    [[nodiscard]] bool is_packed() const { return packed_; }
    /// The members at the start: their indices if the loop is packed, and else their bits.
    [[nodiscard]] std::span<const std::uint32_t> order() const { return order_; }
    [[nodiscard]] std::span<const std::uint64_t> bits() const { return bits_; }

    /// What is read for each member. It is small, so a copy stays in registers.
    struct Members {
        const Edited* edited = nullptr;
        const std::uint64_t* bits = nullptr;
        const std::uint32_t* generations = nullptr;

        /// For an index that was a member at the start.
        [[nodiscard]] bool is_member(std::uint32_t index) const {
            return (bits[index / 64] >> (index % 64) & 1U) != 0;
        }
        [[nodiscard]] Entity entity(std::uint32_t index) const {
            return {index, generations[index] & ~dead_bit};
        }
    };
    [[nodiscard]] Members members() const { return members_; }

    static constexpr std::uint32_t end = ~std::uint32_t{0};

    /// The index of the next member to visit, or `end`. `cursor` starts at zero, or at a position in
    /// `order()`.
    [[nodiscard]] std::uint32_t next(std::uint32_t& cursor) const {
        while (cursor < order_.size()) {
            if (const std::uint32_t index = order_[cursor++]; members_.is_member(index)) {
                return index;
            }
        }
        for (; cursor / 64 < bits_.size(); cursor = (cursor | 63U) + 1) {
            if (const std::uint64_t rest =
                    (bits_[cursor / 64] & members_.bits[cursor / 64]) >> (cursor % 64)) {
                cursor += static_cast<std::uint32_t>(std::countr_zero(rest));
                return cursor++;
            }
        }
        return end;
    }

private:
    const Registry* registry_;
    Members members_;
    std::span<const std::uint32_t> order_;
    Vector<std::uint64_t> bits_;
    bool packed_ = false;
};

/// A pool as a loop reads it. `T` is const for one that is only read.
template <class T>
struct PoolCursor {
    const std::uint32_t* sparse;
    Column<T> values;

    template <class AnyRegistry>
    explicit PoolCursor(AnyRegistry& registry)
        : PoolCursor(registry.storage(), registry.layout().find(component_info<T>)) {}

    template <class AnyStorage>
    PoolCursor(AnyStorage& storage, ComponentId pool)
        : sparse(storage.template column<std::uint32_t>(sparse_column(pool)).data()),
          values(storage.template column<T>(values_column(pool))) {}

    T& operator[](std::uint32_t index) const { return values.edit(sparse[index]); }
    /// The same for a value that may have been removed during the loop, and is then still in its place.
    [[nodiscard]] T& even_if_removed(std::uint32_t index) const {
        return values.edit(sparse[index] & ~absent_bit);
    }
};

template <class... Ts>
struct TypeList {
    template <class... Us>
    TypeList<Ts..., Us...> operator+(TypeList<Us...>) const;
};

/// The components that a loop passes to its body: no tags, and all const if the registry is.
template <class AnyRegistry, class... Components>
using LoopArgs = decltype((
    TypeList<>{} + ... +
    std::conditional_t<
        Tag<Components>, TypeList<>,
        TypeList<std::conditional_t<std::is_const_v<AnyRegistry>, const Components, Components>>>{}));

template <class Function, class... Ts>
void call(Function& function, const Loop::Members& members, const std::uint32_t& index, Ts&... values) {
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
void visit_in_entity_order(const Loop& loop, Function& function, const PoolCursor<Ts>... pools) {
    const Loop::Members members = loop.members();
    std::uint32_t base = 0;
    for (std::uint64_t bits : loop.bits()) {
        for (; bits != 0; bits &= bits - 1) {
            const std::uint32_t index = base + static_cast<std::uint32_t>(std::countr_zero(bits));
            if (*members.edited == Edited::no || members.is_member(index)) [[likely]] {
                call(function, members, index, pools[index]...);
            }
        }
        base += 64;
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
        if (*members.edited == Edited::no || members.is_member(order[i])) [[likely]] {
            call(function, members, order[i], values[i]...);
        }
    }
}

template <bool Packed, class AnyRegistry, class Function, class... Ts>
void visit(AnyRegistry& registry, FilterHandle filter, Function& function, TypeList<Ts...> /*args*/) {
    const Loop loop{registry, filter, Packed};
    if constexpr (Packed) {
        if (loop.is_packed()) [[likely]] {
            const auto count = static_cast<std::uint32_t>(loop.order().size());
            visit_arrays(loop, function, PoolCursor<Ts>{registry}.values.edit(0, count).data()...);
            return;
        }
    }
    visit_in_entity_order(loop, function, PoolCursor<Ts>{registry}...);
}

template <class List>
class Range;

/// What a range-for runs over. The loop lasts as long as this object.
template <class... Ts>
class Range<TypeList<Ts...>> {
public:
    struct Sentinel {};

    class Iterator {
    public:
        using value_type = std::tuple<Entity, Ts&...>;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        explicit Iterator(const Range& range) : range_(&range) { ++*this; }

        value_type operator*() const {
            return {range_->loop_.members().entity(index_),
                    std::get<PoolCursor<Ts>>(range_->pools_).even_if_removed(index_)...};
        }
        Iterator& operator++() {
            index_ = range_->loop_.next(cursor_);
            return *this;
        }
        void operator++(int) { ++*this; }
        bool operator==(Sentinel /*end*/) const { return index_ == Loop::end; }

    private:
        const Range* range_ = nullptr;
        std::uint32_t cursor_ = 0;
        std::uint32_t index_ = Loop::end;
    };

    template <class AnyRegistry>
    Range(AnyRegistry& registry, FilterHandle filter, bool packed)
        : loop_(registry, filter, packed), pools_(PoolCursor<Ts>{registry}...) {}

    [[nodiscard]] Iterator begin() const { return Iterator{*this}; }
    [[nodiscard]] Sentinel end() const { return {}; }

private:
    Loop loop_;
    std::tuple<PoolCursor<Ts>...> pools_;
};

} // namespace retick::detail
