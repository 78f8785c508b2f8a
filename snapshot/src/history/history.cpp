#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/profiler.hpp>
#include <retick/snapshot/history.hpp>

#include <algorithm>

namespace retick {

History::History(std::size_t slots) : slots_(slots) {
    detail::require(slots != 0, "a History needs at least one slot");
}

void History::save(const World& world) {
    const detail::ProfiledZone zone{Zone::save, "save"};
    const Tick tick = world.tick();
    if (newest_ > tick) {
        for (Slot& slot : slots_) {
            slot.is_kept = slot.is_kept && slot.world->tick() <= tick;
        }
    }
    Slot& slot = slots_[slot_of(tick)];
    if (slot.world) {
        *slot.world = world;
    } else {
        slot.world = detail::Access::compact_copy(world);
    }
    slot.is_kept = true;
    newest_ = tick;
}

Result<> History::restore(Tick tick, World& world) const {
    const World* saved = find(tick);
    if (saved == nullptr) {
        return missing(tick);
    }
    world = *saved;
    return {};
}

const World* History::find(Tick tick) const noexcept {
    const Slot& slot = slots_[slot_of(tick)];
    return slot.is_kept && slot.world->tick() == tick ? &*slot.world : nullptr;
}

void History::clear() noexcept {
    for (Slot& slot : slots_) {
        slot.is_kept = false;
    }
    newest_.reset();
}

std::size_t History::slot_of(Tick tick) const noexcept {
    detail::require(!slots_.empty(), "a History was used after it was moved from");
    const auto count = static_cast<std::int64_t>(slots_.size());
    const std::int64_t remainder = tick.value % count;
    return static_cast<std::size_t>(remainder < 0 ? remainder + count : remainder);
}

Error History::missing(Tick tick) const {
    const std::string subject = "tick " + std::to_string(tick.value);
    if (!newest_) {
        return {ErrorCode::not_found, subject + " is not in the history, which is empty"};
    }
    Tick oldest = *newest_;
    for (const Slot& slot : slots_) {
        oldest = slot.is_kept ? std::min(oldest, slot.world->tick()) : oldest;
    }
    return {ErrorCode::not_found, subject + (tick < oldest ? " has left" : " is not in") +
                                      " the history, whose " + std::to_string(slots_.size()) +
                                      " slots reach from tick " + std::to_string(oldest.value) + " to tick " +
                                      std::to_string(newest_->value)};
}

} // namespace retick
