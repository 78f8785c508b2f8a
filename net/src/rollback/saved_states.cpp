#include "rollback/saved_states.hpp"

#include <retick/core/detail/ecs/access.hpp>

#include <algorithm>

namespace retick::detail {
namespace {

constexpr std::size_t max_extra_states = 1024;

std::unique_ptr<World> stored_copy(const World& world) {
    return std::make_unique<World>(Access::compact_copy(world));
}

/// A copy reserves a little more than is live, and keeps change stamps and hashes beside it.
std::size_t stored_size(const World& world) {
    return world.live_bytes() + world.live_bytes() / 3 + 4096;
}

} // namespace

void StateStore::save(const World& world) {
    const Tick tick = world.tick();
    if (states_.contains(tick)) {
        recycle(tick + 1, states_.end());
        states_.drop_from(tick + 1);
    } else if (spares_.empty()) {
        states_.push() = stored_copy(world);
        return;
    } else {
        states_.push() = std::move(spares_.back());
        spares_.pop_back();
    }
    *states_[tick] = world;
}

void StateStore::restart(const World& world) {
    recycle(states_.begin(), states_.end());
    states_.restart(world.tick());
    save(world);
}

void StateStore::trim(Tick needed, Tick wanted, std::size_t budget) {
    const std::size_t room = std::min(budget / stored_size(at(states_.end() - 1)), max_extra_states);
    const Tick keep =
        std::max(std::clamp(wanted, needed - static_cast<std::int64_t>(room), needed), oldest());
    recycle(oldest(), keep);
    states_.drop_before(keep);

    // A world that has grown leaves room for fewer copies than were made of it.
    most_needed_ = std::max(most_needed_, static_cast<std::size_t>(states_.end() - needed) + 1);
    const auto held = static_cast<std::size_t>(states_.end() - states_.begin());
    spares_.resize(std::min(spares_.size(), room + most_needed_ - held));
}

StateStore StateStore::split_off(Tick needed, Tick last) {
    StateStore part{oldest()};
    for (Tick tick = oldest(); tick <= last; ++tick) {
        part.states_.push() = tick < needed ? std::move(states_[tick]) : stored_copy(at(tick));
    }
    states_.drop_before(needed);
    return part;
}

void StateStore::recycle(Tick first, Tick end) {
    // The earliest goes on top: a rollback saves that tick again first, and then copies the least.
    while (end > first) {
        spares_.push_back(std::move(states_[--end]));
    }
}

} // namespace retick::detail
