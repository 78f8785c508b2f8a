// Works out which entities appeared, vanished or were replaced between two frames, rollbacks included.
#pragma once

#include "rollback/tick_ring.hpp"

#include <retick/net/session_reports.hpp>

#include <cstdint>
#include <vector>

namespace retick::detail {

/// Two entities count as the same if they have the same handle, and were born on the same tick with the same
/// components and values.
class EntityTracker {
public:
    explicit EntityTracker(const World& world);

    /// Takes the world after a step.
    void record(const World& world);
    /// Undoes the steps from `tick` on.
    void rewind(Tick tick);
    /// The steps before `tick` will not be undone.
    void confirm(Tick tick) { steps_.drop_before(tick); }
    /// Takes a world that came by no step. An entity keeps its identity if it keeps its handle.
    void restart(const World& world);

    /// Makes `changes` show what has happened since the last call.
    void publish();
    [[nodiscard]] EntityChanges changes() const noexcept { return {vanished_, appeared_, replaced_}; }

private:
    struct Birth {
        Tick tick;
        std::uint64_t values = 0;

        friend bool operator==(const Birth&, const Birth&) = default;
    };

    struct Occupant {
        std::uint32_t index = 0;
        std::uint32_t generation = 0; ///< As the world's column has it, so with `dead_bit` if there is none.
        Birth birth;
    };

    void scan(const World& world, std::vector<Occupant>& displaced);
    void place(const Occupant& occupant);

    // For each index. The generations lie apart so that they compare with the world's in bulk.
    std::vector<std::uint32_t> generations_;
    std::vector<Birth> births_;
    std::vector<bool> is_touched_;

    Ring<std::vector<Occupant>> steps_; ///< What each unconfirmed step displaced.
    std::vector<Occupant> shown_;       ///< What the touched indices held at the last `publish`.
    std::vector<Entity> vanished_;
    std::vector<Entity> appeared_;
    std::vector<Entity> replaced_;
};

} // namespace retick::detail
