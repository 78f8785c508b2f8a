// Handles to the sets of entities that a world keeps up to date.
#pragma once

#include <cstdint>

namespace retick {

namespace detail {

struct FilterHandle {
    std::uint32_t index = 0;
    std::uint64_t key = 0; // of what the filter includes and excludes; exposes a handle from another schema

    friend constexpr bool operator==(FilterHandle, FilterHandle) = default;
};

/// What Filter and Group have in common.
template <bool Packed, class... Components>
class Selection {
public:
    friend constexpr bool operator==(Selection, Selection) = default;

private:
    friend struct SelectionAccess;
    FilterHandle handle_;
};

struct SelectionAccess {
    static constexpr auto& handle(auto& selection) { return selection.handle_; }
};

template <bool Required, class... Components>
struct Condition {};

} // namespace detail

/// Members must have these too, but a loop is not handed them.
template <class... Components>
inline constexpr detail::Condition<true, Components...> with{};

/// Members must have none of these.
template <class... Components>
inline constexpr detail::Condition<false, Components...> without{};

/// The entities that have all of `Components`, visited in the order of their indices. `SchemaBuilder::filter`
/// makes one. It is valid in every world of that schema.
///
/// A loop is handed the components that are not tags. Make `const` each one that it only reads: snapshots
/// then skip it.
template <class... Components>
class Filter : public detail::Selection<false, Components...> {};

/// A filter whose members lie at the front of its components' pools, in the same order in each, so that a
/// loop runs over plain arrays. `SchemaBuilder::group` makes one.
template <class... Components>
class Group : public detail::Selection<true, Components...> {};

} // namespace retick
