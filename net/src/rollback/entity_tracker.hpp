// Works out which entities appeared, vanished or were replaced between two frames, rollbacks included.
#pragma once

#include "rollback/tick_ring.hpp"

#include <retick/core/detail/ecs/entity_diff.hpp>
#include <retick/net/session_reports.hpp>

#include <cstdint>
#include <vector>

namespace retick::detail {

/// Two entities count as the same if they have the same handle, and were created on the same tick with the
/// same components and values, apart from the handles in those.
class EntityTracker {
public:
    explicit EntityTracker(const World& world);

    /// Records the changes that a step made. `world` is its result.
    void record(const World& world);
    /// Undoes the steps from `tick` on.
    void rewind(Tick tick);
    /// The steps before `tick` will not be undone.
    void confirm(Tick tick) { steps_.drop_before(tick); }
    /// Continues from a world that was loaded, not stepped. An entity keeps its identity if it keeps its
    /// handle.
    void restart(const World& world);

    /// Makes `changes` show what has happened since the last call.
    void publish();
    [[nodiscard]] EntityChanges changes() const noexcept { return {vanished_, appeared_, replaced_, moved_}; }
    /// Appends the entities that were alive at the last `publish`.
    void list_published(std::vector<Entity>& entities) const;

private:
    struct Creation {
        Tick tick;
        std::uint64_t values_hash = 0;

        friend auto operator<=>(const Creation&, const Creation&) = default;
    };

    /// All that is known about one index.
    struct Occupant {
        IndexState state;
        Creation creation;
        std::uint64_t stable_id = 0;
    };

    void catch_up_with(const World& world, std::vector<Occupant>& overwritten);
    [[nodiscard]] Occupant occupant(std::uint32_t index) const {
        return {diff_.remembered(index), creations_[index], stable_ids_[index]};
    }
    void set_occupant(const Occupant& next);
    void pair_moved(const auto& key_of);

    EntityDiff diff_;
    std::vector<Creation> creations_;       ///< For each index.
    std::vector<std::uint64_t> stable_ids_; ///< For each index: the one that it was created with.
    std::vector<bool> is_changed_;          ///< For each index: whether it is in `published_`.

    TickRing<std::vector<Occupant>> steps_; ///< What each unconfirmed step overwrote.
    std::vector<Occupant> published_;       ///< What the changed indices held at the last `publish`.
    std::vector<Entity> vanished_;
    std::vector<Entity> appeared_;
    std::vector<Entity> replaced_;
    std::vector<HandleChange> moved_;
    // Only `publish` uses these two.
    std::vector<Occupant> gone_;
    std::vector<Occupant> new_;
};

} // namespace retick::detail
