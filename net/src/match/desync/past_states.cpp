#include "match/desync/past_states.hpp"

#include <retick/core/detail/ecs/access.hpp>

#include <algorithm>

namespace retick::detail {
namespace {

/// Bounds the work of one search, whatever the budget.
constexpr std::int64_t max_past_ticks = 1024;

} // namespace

void PastStates::add(const ConfirmedStep& step) {
    const Tick tick = step.before.tick();
    if (tick != offsets_.end()) {
        clear();
        offsets_.restart(tick);
    }
    drop_before(tick + 1 - max_past_ticks);

    // The queue's first and last blocks may be nearly empty, and the lists of blocks and ticks take memory
    // too.
    const std::size_t room = budget_ - std::min(budget_, 2 * ByteQueue::block_size + budget_ / 32);
    const std::size_t size = room != 0 ? writer_.prepare(step.after, step.before) : 1;
    while (!offsets_.empty() && deltas_->end() - offsets_[offsets_.begin()] + size > room) {
        drop_before(offsets_.begin() + 1);
    }
    if (size <= room) {
        if (!deltas_) {
            deltas_.emplace(Access::allocator(step.before));
        }
        offsets_.push() = deltas_->end();
        writer_.write(step.before, *deltas_);
    }
}

void PastStates::drop_before(Tick tick) {
    offsets_.drop_before(tick);
    if (deltas_) {
        deltas_->drop_before(offsets_.empty() ? deltas_->end() : offsets_[offsets_.begin()]);
    }
}

void PastStates::undo_step(World& world) const {
    const Tick tick = world.tick();
    apply_delta(deltas_->read(offsets_[tick - 1], tick == offsets_.end() ? deltas_->end() : offsets_[tick]),
                world);
}

Tick PastStates::oldest(const World& newest) const {
    return offsets_.end() == newest.tick() ? offsets_.begin() : newest.tick();
}

std::optional<World> PastStates::world_at(Tick tick, const World& newest) const {
    if (tick < oldest(newest) || tick > newest.tick()) {
        return std::nullopt;
    }
    World world = newest;
    while (world.tick() > tick) {
        undo_step(world);
    }
    return world;
}

std::vector<Hash> PastStates::hashes(Tick first, std::size_t max_count, const World& newest) const {
    const Tick last = std::min(first + static_cast<std::int64_t>(max_count) - 1, newest.tick());
    if (last < first) {
        return {};
    }
    World world = *world_at(last, newest);
    std::vector<Hash> found{hash(world)};
    while (world.tick() > first) {
        undo_step(world);
        found.push_back(hash(world));
    }
    std::reverse(found.begin(), found.end());
    return found;
}

} // namespace retick::detail
