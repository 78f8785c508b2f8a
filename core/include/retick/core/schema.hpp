// What a world can hold: its component types, filters, groups and capacity.
#pragma once

#include <retick/core/component.hpp>
#include <retick/core/component_mask.hpp>
#include <retick/core/detail/ecs/layout.hpp>
#include <retick/core/filter.hpp>

namespace retick {

namespace detail {
struct Access;
}

/// Immutable, and shared by every world made from it. A copy is cheap, and any thread may use one.
class Schema {
public:
    [[nodiscard]] std::uint32_t max_entities() const noexcept { return layout_->max_entities; }

    template <class... Components>
    [[nodiscard]] ComponentMask mask() const {
        ComponentMask result;
        (insert(result, layout_->find(detail::component_info<Components>)), ...);
        return result;
    }

    /// The filter that was declared to the builder with the same components and conditions, whichever of them
    /// are const. It takes a step for each filter of the schema. One that was not declared is misuse.
    template <class... Components, class... Conditions>
    [[nodiscard]] Filter<Components...> filter(Conditions... conditions) const {
        Filter<Components...> found;
        detail::SelectionAccess::handle(found) =
            find_filter((keys_of<true>(with<Components...>) + ... + keys_of<true>(conditions)),
                        (std::uint64_t{0} + ... + keys_of<false>(conditions)));
        return found;
    }

    /// The declared names of the components in `mask`, in ascending order.
    [[nodiscard]] std::vector<std::string_view> names(const ComponentMask& mask) const;

private:
    friend struct detail::Access;

    explicit Schema(std::shared_ptr<const detail::Layout> layout) noexcept;
    template <bool Wanted, bool Required, class... Components>
    static constexpr std::uint64_t keys_of(detail::Condition<Required, Components...> /*condition*/) {
        return Wanted == Required ? (std::uint64_t{0} + ... + detail::component_info<Components>.key) : 0;
    }
    [[nodiscard]] detail::FilterHandle find_filter(std::uint64_t included, std::uint64_t excluded) const;
    static void insert(ComponentMask& mask, detail::ComponentId component) noexcept;

    std::shared_ptr<const detail::Layout> layout_;
};

/// Where the values of a schema's components lie. Peers must agree on it, and it is part of a world's hash.
/// Saves load across layouts, and a replay plays in the one that it was recorded in.
enum class PoolLayout : std::uint8_t {
    /// Side by side, in the order that adding and removing gives them. It takes the least memory, but a
    /// filter's loop slows down as entities come and go, and each such change moves values.
    packed,
    /// Each at its entity's index. A filter's loop reads memory in order however old the world is, and a
    /// reference lasts as long as its component. Components that a group owns, or that have a `capacity`,
    /// stay packed.
    by_entity,
};

/// A game that sets a capacity is told by a null handle or by false when that is used up. Running out of a
/// default one is misuse, since the game is then unlikely to look.
struct SchemaOptions {
    /// From 1 to 16,777,216, and by default 65,536. Unused capacity takes address space, but no time and no
    /// resident memory.
    std::optional<std::uint32_t> max_entities{};
    PoolLayout pools = PoolLayout::by_entity;
    /// The room for the elements of all lists together: up to 2 GiB, and by default 32 MiB. Like
    /// `max_entities` it takes only address space, and not even that if no type has a List.
    std::optional<std::uint64_t> max_list_bytes{};
};

/// Collects declarations, in any order. Repeating one changes nothing, and a filter, a group or a capacity
/// also registers the components that it names.
class SchemaBuilder {
public:
    /// Registers components and tags.
    template <class... Components>
    SchemaBuilder& components() {
        (add(detail::component_info<Components>), ...);
        return *this;
    }

    /// Registers types of which every world has exactly one, starting from its default value.
    template <class... Singletons>
    SchemaBuilder& singletons() {
        (add(detail::singleton_info<Singletons>), ...);
        return *this;
    }

    /// Lets at most `count` entities have `Component`, to save address space on a large and rare one. Its
    /// pool is packed in every layout.
    template <class Component>
    SchemaBuilder& capacity(std::uint32_t count) {
        static_assert(!detail::Tag<Component>,
                      "retick: a tag takes one bit for each entity, and has no capacity");
        limit(detail::component_info<Component>, count);
        return *this;
    }

    /// The entities that have all of `Components` and meet the conditions, each a `with` or a `without`.
    /// Equal filters share their members. A filter is no part of the hash, so peers need not have the same
    /// ones.
    template <class... Components, class... Conditions>
    [[nodiscard]] Filter<Components...> filter(Conditions... conditions) {
        return select<Filter, Components...>(false, conditions...);
    }

    /// As `filter`, but it also owns the order of the pools of `Components`. A pool can have one owner; to
    /// only require a component, name it in a `with`. Peers must have the same groups.
    template <class... Components, class... Conditions>
    [[nodiscard]] Group<Components...> group(Conditions... conditions) {
        static_assert((false || ... || !detail::Tag<Components>),
                      "retick: a group needs a component with fields. For tags alone, use a filter");
        return select<Group, Components...>(true, conditions...);
    }

    /// Declarations that contradict each other, such as two groups that own one pool, are misuse.
    [[nodiscard]] Schema build(const SchemaOptions& options = {}) const;

private:
    friend struct detail::Access;

    template <template <class...> class Handle, class... Components, class... Conditions>
    Handle<Components...> select([[maybe_unused]] bool owning, Conditions... conditions) {
        static_assert(detail::all_distinct<Components...>,
                      "retick: a filter names two components of one name");
        detail::FilterSpec spec;
        (include(spec, detail::component_info<Components>, owning), ...);
        (constrain(spec, conditions), ...);
        Handle<Components...> selection;
        detail::SelectionAccess::handle(selection) = add(spec);
        return selection;
    }

    template <bool Required, class... Components>
    void constrain(detail::FilterSpec& spec, detail::Condition<Required, Components...> /*condition*/) {
        if constexpr (Required) {
            (include(spec, detail::component_info<Components>, false), ...);
        } else {
            (exclude(spec, detail::component_info<Components>), ...);
        }
    }

    detail::ComponentSpec& add(const detail::ComponentInfo& component);
    void limit(const detail::ComponentInfo& component, std::uint32_t capacity);
    detail::FilterHandle add(const detail::FilterSpec& filter);
    void include(detail::FilterSpec& filter, const detail::ComponentInfo& component, bool owning);
    void exclude(detail::FilterSpec& filter, const detail::ComponentInfo& component);

    detail::SchemaSpec spec_;
};

} // namespace retick
