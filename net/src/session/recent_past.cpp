#include "session/recent_past.hpp"

#include <retick/core/detail/ecs/access.hpp>

#include <algorithm>

namespace retick::detail {
namespace {

/// A replay begins on a kept world, so that it simulates nothing first. With more, it could begin nearer to
/// the tick that was asked for, at the cost of memory.
constexpr std::int64_t kept_worlds = 17;

} // namespace

RecentPast::RecentPast(const World& world, Time length, int tick_rate)
    : tick_rate_(tick_rate),
      interval_(std::max<std::int64_t>((ticks_in(length) + kept_worlds - 2) / (kept_worlds - 1), 1)),
      first_(world.tick()), newest_(first_), inputs_(static_cast<std::size_t>(kept_worlds * interval_)) {
    worlds_.reserve(kept_worlds);
    worlds_.push_back(Access::compact_copy(world));
}

std::int64_t RecentPast::ticks_in(Time length) const noexcept {
    const Time bounded = std::clamp<Time>(length, {}, std::chrono::hours{1});
    return std::chrono::ceil<std::chrono::seconds>(bounded * tick_rate_).count();
}

void RecentPast::add(const ConfirmedStep& step) {
    inputs_[static_cast<std::size_t>((newest_ - first_) % std::ssize(inputs_))] = step.inputs;
    ++newest_;
    if (const std::int64_t age = newest_ - first_; age % interval_ == 0) {
        if (std::ssize(worlds_) < kept_worlds) {
            worlds_.push_back(Access::compact_copy(step.after));
        } else {
            worlds_[static_cast<std::size_t>(age / interval_ % kept_worlds)] = step.after;
        }
    }
    std::erase_if(feeds_, [&](const std::weak_ptr<ReplayFeed>& weak) {
        const std::shared_ptr<ReplayFeed> feed = weak.lock();
        if (feed != nullptr) {
            feed->inputs.push_back(step.inputs);
        }
        return feed == nullptr || feed->available() == feed->end;
    });
}

void RecentPast::close_feeds() noexcept {
    for (const std::weak_ptr<ReplayFeed>& weak : feeds_) {
        if (const std::shared_ptr<ReplayFeed> feed = weak.lock()) {
            feed->end = feed->available();
        }
    }
    feeds_.clear();
}

InstantReplay RecentPast::play(Time length, Tick end, const Simulation& simulation) {
    const std::int64_t last = (newest_ - first_) / interval_;
    const std::int64_t number = std::clamp((end - first_ - ticks_in(length)) / interval_,
                                           std::max<std::int64_t>(last - (kept_worlds - 1), 0), last);
    const World& world = worlds_[static_cast<std::size_t>(number % kept_worlds)];
    auto feed = std::make_shared<ReplayFeed>(ReplayFeed{world.tick(), std::max(end, newest_)});
    feed->inputs.reserve(static_cast<std::size_t>(feed->end - feed->first));
    for (Tick tick = world.tick(); tick < newest_; ++tick) {
        feed->inputs.push_back(inputs_[static_cast<std::size_t>((tick - first_) % std::ssize(inputs_))]);
    }
    if (feed->available() < feed->end) {
        feeds_.push_back(feed);
    }
    return InstantReplay{std::make_unique<InstantReplay::State>(
        InstantReplay::State{world, world, simulation, tick_rate_, std::move(feed)})};
}

} // namespace retick::detail
