// Tells the code that draws which entities have entered or left a filter.
#pragma once

#include <retick/core/world.hpp>

#include <vector>

namespace retick {

/// Each is in the order of indices, and valid until the watcher's next update.
struct FilterChanges {
    std::span<const Entity> left; ///< Handle these first: a handle can be in both.
    std::span<const Entity> entered;
};

/// Remembers the members of a filter or group. It is no part of a world, so a step must not use one.
class FilterWatcher {
public:
    template <bool Packed, class... Ts>
    explicit FilterWatcher(detail::Selection<Packed, Ts...> selection)
        : filter_(detail::SelectionAccess::handle(selection)) {}

    /// How the members in `world` differ from those of the last call, which may have been on any world that
    /// has this filter. At first there were none. It takes a step for each member.
    ///
    /// A member among `replaced` leaves and enters again. In a session, pass `EntityChanges::replaced`.
    FilterChanges update(const World& world, std::span<const Entity> replaced = {});

private:
    detail::FilterHandle filter_;
    std::vector<Entity> members_;
    std::vector<Entity> before_;
    std::vector<Entity> replaced_;
    std::vector<Entity> left_;
    std::vector<Entity> entered_;
};

} // namespace retick
