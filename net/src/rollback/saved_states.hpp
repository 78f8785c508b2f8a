// The worlds of consecutive ticks: those to roll back to, and older ones in which to seek a desync.
#pragma once

#include "rollback/tick_ring.hpp"

#include <retick/core/world.hpp>

#include <memory>
#include <vector>

namespace retick::detail {

/// Unlike a History it has no fixed length: it holds as many ticks as are wanted and as fit a budget.
class StateStore {
public:
    explicit StateStore(Tick first) : states_(first) {}

    [[nodiscard]] Tick oldest() const noexcept { return states_.begin(); }
    [[nodiscard]] const World& at(Tick tick) const { return *states_[tick]; }
    [[nodiscard]] const World* find(Tick tick) const { return states_.contains(tick) ? &at(tick) : nullptr; }

    /// Forgets later ticks. There must be no gap before the world's tick.
    void save(const World& world);
    void restart(const World& world);

    /// Keeps the ticks from `needed` on, and of those from `wanted` on the latest that fit in `budget` bytes.
    void trim(Tick needed, Tick wanted, std::size_t budget);

    /// Hands over the ticks through `last`. Those from `needed` on are copied, and the rest are moved.
    [[nodiscard]] StateStore split_off(Tick needed, Tick last);

private:
    void recycle(Tick first, Tick end);

    Ring<std::unique_ptr<World>> states_;
    std::vector<std::unique_ptr<World>> spares_;
    std::size_t most_needed_ = 0; ///< The most states that were ever needed at once.
};

} // namespace retick::detail
