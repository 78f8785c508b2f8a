#include "rollback/saved_worlds.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/profiler.hpp>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace retick::detail {
namespace {

/// Beyond the window. With host migration, confirming trails by a round trip even in a healthy match, and
/// each tick whose world is not kept is simulated once more.
constexpr int extra_worlds = 10;
/// Beyond what a period needed, so that jitter does not free and allocate by turns.
constexpr int spare_worlds = 2;
constexpr int period_seconds = 5;

} // namespace

SavedWorlds::SavedWorlds(int window, int tick_rate)
    : depth_(std::max(window, 1)), period_(period_seconds * tick_rate) {
    slots_.reserve(static_cast<std::size_t>(depth_) + extra_worlds);
}

const World* SavedWorlds::find(Tick tick) const noexcept {
    const auto found = std::find_if(slots_.begin(), slots_.end(), [&](const Slot& slot) {
        return slot.is_kept && slot.world.tick() == tick;
    });
    return found != slots_.end() ? &found->world : nullptr;
}

const World& SavedWorlds::newest_up_to(Tick tick) const {
    const World* newest = nullptr;
    for (const Slot& slot : slots_) {
        if (slot.is_kept && slot.world.tick() <= tick &&
            (newest == nullptr || slot.world.tick() > newest->tick())) {
            newest = &slot.world;
        }
    }
    require(newest != nullptr, "a session looked for a world that it does not keep");
    return *newest;
}

/// Of the slots that may be taken, the one nearest in time, since a copy skips what is the same.
SavedWorlds::Slot* SavedWorlds::slot_for(Tick tick, Tick confirmed) {
    const auto nearest = [&](const auto& may_take) {
        Slot* best = nullptr;
        for (Slot& slot : slots_) {
            if (may_take(slot) && (best == nullptr || std::abs(slot.world.tick() - tick) <
                                                          std::abs(best->world.tick() - tick))) {
                best = &slot;
            }
        }
        return best;
    };
    Slot* const unneeded = nearest([&](const Slot& slot) { return !is_needed(slot, confirmed); });
    if (unneeded != nullptr || std::ssize(slots_) < depth_ + extra_worlds) {
        return unneeded;
    }
    Tick newest = tick;
    for (const Slot& slot : slots_) {
        newest = std::max(newest, slot.world.tick());
    }
    return nearest([&](const Slot& slot) {
        return slot.world.tick() > confirmed && slot.world.tick() < newest - depth_;
    });
}

void SavedWorlds::save(const World& world, Tick confirmed) {
    const ProfiledZone zone{Zone::save, "save"};
    if (Slot* const slot = slot_for(world.tick(), confirmed)) {
        slot->world = world;
        slot->is_kept = true;
    } else {
        slots_.push_back({Access::compact_copy(world)});
    }
}

void SavedWorlds::drop_after(Tick tick) noexcept {
    for (Slot& slot : slots_) {
        slot.is_kept = slot.is_kept && slot.world.tick() <= tick;
    }
}

void SavedWorlds::clear() noexcept {
    for (Slot& slot : slots_) {
        slot.is_kept = false;
    }
}

World& SavedWorlds::working_copy(const World& world) {
    const ProfiledZone zone{Zone::restore, "restore"};
    has_used_working_ = true;
    return *(working_ = world);
}

void SavedWorlds::on_step(Tick confirmed, bool saves_predictions) {
    const auto is_in_use = [&](const Slot& slot) { return is_needed(slot, confirmed); };
    most_needed_ = std::max(most_needed_, std::count_if(slots_.begin(), slots_.end(), is_in_use));
    if (++steps_ < period_) {
        return;
    }
    steps_ = 0;
    if (!std::exchange(has_used_working_, false)) {
        working_.reset();
    }
    const std::ptrdiff_t wanted =
        std::max<std::ptrdiff_t>(std::exchange(most_needed_, 0), saves_predictions ? depth_ : 1) +
        spare_worlds;
    if (std::ssize(slots_) > wanted) {
        std::partition(slots_.begin(), slots_.end(), is_in_use);
        slots_.erase(slots_.begin() + wanted, slots_.end());
    }
}

} // namespace retick::detail
