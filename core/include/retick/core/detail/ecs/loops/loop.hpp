// One pass over the members of a filter or group.
#pragma once

#include <retick/core/detail/base/inline.hpp>
#include <retick/core/detail/ecs/registry.hpp>

namespace retick::detail {

/// While one exists, its registry moves no value. It knows who was a member when it began.
class Loop {
public:
    /// With `packed`, it follows the group's order, unless that is waiting for an outer loop to end.
    Loop(Registry& registry, FilterHandle filter, bool packed);
    /// Several threads may have one at once.
    Loop(const Registry& registry, FilterHandle filter, bool packed);
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;
    ~Loop();

    [[nodiscard]] bool is_packed() const { return packed_; }
    /// The members at the start: their indices if the loop is packed, and else their bits.
    [[nodiscard]] std::span<const std::uint32_t> order() const { return order_; }
    [[nodiscard]] std::span<const std::uint64_t> bits() const { return bits_; }

    [[nodiscard]] std::uint32_t count() const { return count_; }
    /// The indices of `bits`, in ascending order. Call it at most once.
    [[nodiscard]] std::span<const std::uint32_t> list_members();
    /// The memory of that list, for another order.
    [[nodiscard]] std::span<std::uint32_t> room_for_members();

    /// What is read for each member. It is small, so a copy stays in registers.
    struct Members {
        const Edited* edited = nullptr;
        const std::uint64_t* bits = nullptr;
        const std::uint32_t* generations = nullptr;

        /// For an index that was a member at the start.
        [[nodiscard]] RETICK_DETAIL_INLINE bool is_member(std::uint32_t index) const {
            return (bits[index / 64] >> (index % 64) & 1U) != 0;
        }
        [[nodiscard]] RETICK_DETAIL_INLINE bool is_unedited() const { return *edited == Edited::no; }
        [[nodiscard]] RETICK_DETAIL_INLINE std::size_t zero_if_edited(std::size_t count) const {
            return count & static_cast<std::size_t>(*edited);
        }
        [[nodiscard]] RETICK_DETAIL_INLINE Entity entity(std::uint32_t index) const {
            return {index, generations[index] & ~dead_bit};
        }
    };
    [[nodiscard]] Members members() const { return members_; }

    /// A cursor is a position in `order()` if the loop is packed, and else an index. This one is past them
    /// all.
    [[nodiscard]] std::uint32_t end() const {
        return static_cast<std::uint32_t>(packed_ ? order_.size() : bits_.size() * 64);
    }
    /// The first cursor from `cursor` on whose entity was a member at the start and still is, or `end()`.
    [[nodiscard]] RETICK_DETAIL_PURE std::uint32_t next_member(std::uint32_t cursor) const noexcept;

private:
    Loop(const Registry& registry, bool writes, FilterHandle filter, bool packed);

    const Registry* registry_;
    Members members_;
    std::span<const std::uint32_t> order_;
    std::span<const std::uint64_t> bits_;
    Vector<std::uint64_t> copied_bits_;
    Vector<std::uint32_t> list_;
    std::uint32_t count_ = 0;
    bool writes_;
    bool packed_ = false;
};

/// The first position in `list`, from `first` on, whose index is still among `members`, or the list's size.
[[nodiscard]] std::size_t next_remaining(const std::uint64_t* members, std::span<const std::uint32_t> list,
                                         std::size_t first) noexcept;

/// A pool as a loop in the order of indices reads it. `T` is const for one that is only read.
template <class T>
class PoolCursor {
public:
    PoolCursor() = default;
    /// Marks the values of all the loop's members as changed, if the pool is by entity.
    template <class AnyRegistry>
    PoolCursor(AnyRegistry& registry, const Loop& loop)
        : PoolCursor(registry.storage(), registry.template find<T>(component_info<T>), loop) {}

    /// The value of index 0 if the pool is by entity, and else null.
    [[nodiscard]] RETICK_DETAIL_INLINE T* by_entity() const { return by_entity_; }

    /// A value that was removed during the loop is still in its place.
    RETICK_DETAIL_INLINE T& operator[](std::uint32_t index) const {
        if (by_entity_ == nullptr) [[likely]] {
            return values_.edit(sparse_[index] & ~absent_bit);
        }
        return by_entity_[index];
    }

private:
    template <class AnyStorage>
    PoolCursor(AnyStorage& storage, ComponentId pool, const Loop& loop)
        : sparse_(storage.template column<std::uint32_t>(sparse_column(pool)).data()),
          values_(storage.template column<T>(values_column(pool))),
          by_entity_(storage.layout()[pool].store == Store::by_entity
                         ? values_.edit_where(loop.bits(), loop.count())
                         : nullptr) {}

    const std::uint32_t* sparse_ = nullptr;
    Column<T> values_;
    T* by_entity_ = nullptr;
};

/// The values of a group's members, marked as changed. There are none unless the loop is packed.
template <class T, class AnyRegistry>
std::span<T> group_values(AnyRegistry& registry, const Loop& loop) {
    const ColumnId values = values_column(registry.template find<T>(component_info<T>));
    return registry.storage().template column<T>(values).edit(
        0, static_cast<std::uint32_t>(loop.order().size()));
}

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

} // namespace retick::detail
