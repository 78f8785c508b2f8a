// The entities beside a group's spans.
#pragma once

#include <retick/core/detail/ecs/loops/loop.hpp>
#include <retick/core/failure.hpp>

namespace retick {

class GroupEntities;

namespace detail {
inline GroupEntities entities_of(const Loop& loop) noexcept;
[[noreturn]] void fail_past_group(std::size_t position, std::size_t size);
} // namespace detail

/// Says whose values lie at each position of the spans that `World::with_spans` hands out. It is valid as
/// long as they are.
class GroupEntities {
public:
    [[nodiscard]] std::size_t size() const noexcept { return order_.size(); }

    Entity operator[](std::size_t position) const {
        if (position >= size()) [[unlikely]] {
            detail::fail_past_group(position, size());
        }
        return members_.entity(order_[position]);
    }

private:
    friend GroupEntities detail::entities_of(const detail::Loop& loop) noexcept;
    explicit GroupEntities(const detail::Loop& loop) noexcept
        : order_(loop.order()), members_(loop.members()) {}

    std::span<const std::uint32_t> order_;
    detail::Loop::Members members_;
};

namespace detail {

inline GroupEntities entities_of(const Loop& loop) noexcept {
    return GroupEntities{loop};
}

template <class AnyRegistry, class Function, class... Ts>
void visit_spans(AnyRegistry& registry, FilterHandle group, Function& function, TypeList<Ts...> /*args*/) {
    const Loop loop{registry, group, true};
    require(loop.is_packed(),
            "with_spans: an enclosing loop changed the group's members, so they are not packed "
            "until it ends");
    if constexpr (std::is_invocable_v<Function&, GroupEntities, std::span<Ts>...>) {
        function(entities_of(loop), group_values<Ts>(registry, loop)...);
    } else {
        static_assert(
            std::is_invocable_v<Function&, std::span<Ts>...>,
            "retick: the callback must take a std::span of each of the group's components in order, "
            "without its tags, after an optional GroupEntities");
        function(group_values<Ts>(registry, loop)...);
    }
}

} // namespace detail
} // namespace retick
