// What a range-for over a filter or group runs on.
#pragma once

#include <retick/core/detail/ecs/loops/loop.hpp>

#include <memory>
#include <tuple>

namespace retick::detail {

struct RangeEnd {};

/// Unlike an element of a tuple, this takes no call to reach in a debug build.
template <class T>
struct CurrentValue {
    T* value = nullptr;
};

/// An iterator holds a copy of all that it reads, which the compiler can then keep in registers. It walks a
/// list of the members, so that the loop is a plain counted one, as that of a callback is.
template <class... Ts>
class FilterIterator : private PoolCursor<Ts>..., private CurrentValue<Ts>... {
public:
    using value_type = std::tuple<Entity, Ts&...>;
    using difference_type = std::ptrdiff_t;

    FilterIterator() = default;
    template <class AnyRegistry>
    FilterIterator([[maybe_unused]] AnyRegistry& registry, Loop& loop)
        : PoolCursor<Ts>(registry, loop)..., members_(loop.members()), list_(loop.list_members().data()),
          end_(loop.count()),
          by_entity_end_((true && ... && (PoolCursor<Ts>::by_entity() != nullptr)) ? end_ : 0) {}

    RETICK_DETAIL_INLINE value_type operator*() const {
        return {members_.entity(index_), *CurrentValue<Ts>::value...};
    }
    RETICK_DETAIL_INLINE FilterIterator& operator++() {
        ++cursor_;
        skip_to_member();
        return *this;
    }
    void operator++(int) { ++*this; }
    RETICK_DETAIL_INLINE bool operator==(RangeEnd /*end*/) const { return is_done_; }

    /// One comparison stands for three tests: the end, the layout and an edit. g++ takes a constant test out
    /// of a loop only at -O3, and only if the body is tiny.
    RETICK_DETAIL_INLINE void skip_to_member() {
        if (cursor_ < members_.zero_if_edited(by_entity_end_)) [[likely]] {
            index_ = list_[cursor_];
            ((CurrentValue<Ts>::value = PoolCursor<Ts>::by_entity() + index_), ...);
            is_done_ = false;
            return;
        }
        if (!members_.is_unedited()) [[unlikely]] {
            cursor_ = next_remaining(members_.bits, {list_, end_}, cursor_);
        }
        if (cursor_ == end_) [[unlikely]] {
            is_done_ = true;
            return;
        }
        index_ = list_[cursor_];
        ((CurrentValue<Ts>::value = std::addressof(PoolCursor<Ts>::operator[](index_))), ...);
        is_done_ = false;
    }

private:
    Loop::Members members_;
    const std::uint32_t* list_ = nullptr;
    std::size_t cursor_ = 0;
    std::size_t end_ = 0;
    std::size_t by_entity_end_ = 0; // `end_` if all the pools are by entity, and else 0
    std::uint32_t index_ = 0;
    bool is_done_ = true;
};

/// While the loop is packed and nothing is added or removed, it only counts, so the loop can vectorise.
template <class... Ts>
class GroupIterator : private PoolCursor<Ts>... {
public:
    using value_type = std::tuple<Entity, Ts&...>;
    using difference_type = std::ptrdiff_t;

    GroupIterator() = default;
    template <class AnyRegistry>
    GroupIterator(AnyRegistry& registry, const Loop& loop)
        : PoolCursor<Ts>(registry, loop)..., loop_(&loop), members_(loop.members()),
          order_(loop.order().data()), end_(loop.end()), packed_(loop.is_packed()),
          arrays_(group_values<Ts>(registry, loop).data()...) {}

    RETICK_DETAIL_INLINE value_type operator*() const {
        if (packed_) [[likely]] {
            return {members_.entity(order_[cursor_]), std::get<Ts*>(arrays_)[cursor_]...};
        }
        const auto index = static_cast<std::uint32_t>(cursor_);
        return {members_.entity(index), PoolCursor<Ts>::operator[](index)...};
    }
    RETICK_DETAIL_INLINE GroupIterator& operator++() {
        ++cursor_;
        skip_to_member();
        return *this;
    }
    void operator++(int) { ++*this; }
    RETICK_DETAIL_INLINE bool operator==(RangeEnd /*end*/) const { return cursor_ >= end_; }

    RETICK_DETAIL_INLINE void skip_to_member() {
        if (!members_.is_unedited() || !packed_) [[unlikely]] {
            cursor_ = loop_->next_member(static_cast<std::uint32_t>(cursor_));
        }
    }

private:
    const Loop* loop_ = nullptr;
    Loop::Members members_;
    const std::uint32_t* order_ = nullptr;
    std::size_t cursor_ = 0;
    std::size_t end_ = 0;
    bool packed_ = false;
    std::tuple<Ts*...> arrays_;
};

template <bool Packed, class List>
class Range;

/// The loop lasts as long as this object.
template <bool Packed, class... Ts>
class Range<Packed, TypeList<Ts...>> {
public:
    using Iterator = std::conditional_t<Packed, GroupIterator<Ts...>, FilterIterator<Ts...>>;
    using Sentinel = RangeEnd;

    template <class AnyRegistry>
    Range(AnyRegistry& registry, FilterHandle filter)
        : loop_(registry, filter, Packed), first_(registry, loop_) {}

    [[nodiscard]] RETICK_DETAIL_INLINE Iterator begin() const {
        Iterator iterator = first_;
        iterator.skip_to_member();
        return iterator;
    }
    [[nodiscard]] Sentinel end() const { return {}; }

private:
    Loop loop_;
    Iterator first_;
};

} // namespace retick::detail
