// A loop whose members are spread over the game's threads.
#pragma once

#include <retick/core/deferred_changes.hpp>
#include <retick/core/detail/parallel/visit_task.hpp>
#include <retick/core/scheduler.hpp>
#include <retick/core/world.hpp>

namespace retick {

/// Calls `body(components&...)` for each member of a filter or group, in no set order, on the threads of the
/// world's Scheduler. Then it makes the deferred changes. The result is the same with any scheduler, and with
/// none. The body may also take the Entity first, and a `DeferredChanges&` last.
///
/// The body may write the components that it is handed, and read the rest of the world. Any other change to
/// the world is misuse. So is looking up a value of a type that the loop writes. The body must not throw.
///
/// Returns false if a deferred `create`, `add` or `set` found the world or a pool full. The other changes are
/// still made.
template <bool Packed, class... Ts, class Body>
bool parallel_each(World& world, detail::Selection<Packed, Ts...> selection, const Body& body) {
    return detail::write_in_parallel<Packed>(world, detail::SelectionAccess::handle(selection), body,
                                             detail::LoopArgs<detail::Registry, Ts...>{});
}

/// Hands out const references, and has no deferred changes. Other threads may read the world meanwhile.
template <bool Packed, class... Ts, class Body>
void parallel_each(const World& world, detail::Selection<Packed, Ts...> selection, const Body& body) {
    detail::read_in_parallel<Packed>(world, detail::SelectionAccess::handle(selection), body,
                                     detail::LoopArgs<const detail::Registry, Ts...>{});
}

} // namespace retick
