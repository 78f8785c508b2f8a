// The worlds that a simulation keeps to roll back to and to confirm, in memory that follows the window.
#pragma once

#include <retick/core/world.hpp>

#include <cstddef>
#include <optional>
#include <vector>

namespace retick::detail {

/// It always keeps the confirmed world, and those that it is given as far back as the window. Of those
/// between, it keeps only a few. The rest can be simulated again from an earlier one.
///
/// Memory that has not been needed for some seconds is given back, down to the window's worth if predictions
/// are being saved.
class SavedWorlds {
public:
    SavedWorlds(int window, int tick_rate);

    /// Null if it is not kept. It is valid until the next `save`.
    [[nodiscard]] const World* find(Tick tick) const noexcept;
    /// The newest that is kept, up to `tick`, which is not before the confirmed one.
    [[nodiscard]] const World& newest_up_to(Tick tick) const;

    /// Keeps a world whose tick is not kept. It may take the place of one before `confirmed`.
    void save(const World& world, Tick confirmed);
    /// Forgets the ticks of an abandoned timeline.
    void drop_after(Tick tick) noexcept;
    void clear() noexcept;

    /// A copy to simulate on. It is valid until the next `on_step`.
    [[nodiscard]] World& working_copy(const World& world);
    /// From now on, the world before the confirmed one is kept too.
    void keep_one_more() noexcept { kept_before_ = 1; }
    /// Is called once for each new tick.
    void on_step(Tick confirmed, bool saves_predictions);

private:
    struct Slot {
        World world;
        bool is_kept = true;
    };

    [[nodiscard]] bool is_needed(const Slot& slot, Tick confirmed) const noexcept {
        return slot.is_kept && slot.world.tick() >= confirmed - kept_before_;
    }
    /// Null if a new one is to be made.
    [[nodiscard]] Slot* slot_for(Tick tick, Tick confirmed);

    int depth_; ///< How far before the newest tick every world is kept.
    int period_;
    std::vector<Slot> slots_;
    std::optional<World> working_;

    // Of this period.
    int steps_ = 0;
    std::ptrdiff_t most_needed_ = 0;
    bool has_used_working_ = false;
    int kept_before_ = 0;
};

} // namespace retick::detail
