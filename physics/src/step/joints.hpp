// A world's joints, as a step needs them.
#pragma once

#include "step/roster.hpp"

#include <functional>

namespace retick::detail {

class Joints {
public:
    /// Lists the joints, and removes those that have lost a body.
    void update(World& world);
    /// Calls `wake(body)` for each body that a joint has reason to wake.
    void find_sleepers_to_wake(World& world, const Roster& roster,
                               const std::function<void(Entity)>& wake) const;
    [[nodiscard]] bool keeps_apart(Entity a, Entity b) const {
        return !apart_.empty() &&
               std::binary_search(apart_.begin(), apart_.end(), std::pair<Entity, Entity>{std::minmax(a, b)});
    }

    /// Those that have a dynamic mover.
    std::span<SolverJoint> load(const World& world, const Roster& roster);
    [[nodiscard]] std::span<const SolverJoint> loaded() const { return loaded_; }
    void store(World& world) const;

private:
    ChangeWatcher watcher_ = ChangeWatcher::of<Joint>();
    std::vector<Entity> by_index_;
    IndexSet members_;
    std::vector<Entity> all_;
    std::vector<std::pair<Entity, Entity>> apart_; // the bodies that are not to collide, sorted
    std::vector<SolverJoint> loaded_;
    std::vector<Entity> owners_; // of those
};

} // namespace retick::detail
