#include "agents/crowd.hpp"

#include "agents/orca.hpp"
#include "grid/walls.hpp"

#include <retick/core/scheduler.hpp>

#include <numeric>

namespace retick::detail {

/// One agent's.
class Crowd::Steering {
public:
    Steering(const Crowd& crowd, Walker& walker, std::uint32_t index, int tick_rate)
        : crowd_(crowd), own_(walker), index_(index), horizon_(std::max(tick_rate / 2, 2)),
          is_standing_(walker.wanted == Spot{}),
          // One that is held up stops looking ahead, and pushes.
          looks_ahead_(walker.agent.avoidance == Avoidance::orca && !is_standing_ &&
                       walker.agent.memory.squeeze == 0),
          velocity_(walker.wanted) {}

    void run() {
        if (own_.agent.avoidance != Avoidance::none) {
            each_neighbour();
        }
        own_.is_jostled = touched_count_ != 0;
        // One that meets those who have arrived goes round them, until it finds room near enough to the goal.
        if (own_.is_near_arrived && !own_.is_in_huddle()) {
            velocity_ = (velocity_ / 2 + (own_.entity.index % 2 == 0 ? velocity_ : -velocity_).turned())
                            .limited_to(own_.pace);
        }
        for (const Member* const other : std::span{touched_}.first(touched_count_)) {
            give_way(*other);
        }
        velocity_ = looks_ahead_ && nearest_count_ != 0 ? avoid() : velocity_;
        const Spot move = (velocity_ + push_).limited_to(own_.pace);
        // What stands ignores a slight push, so that a crowd comes to rest.
        own_.move =
            !own_.is_free || (is_standing_ && move.is_within(std::min(own_.pace, own_.radius / 4) / 32))
                ? Spot{}
            : own_.is_in_the_open
                ? move
                : slid(own_.layer->cells().open(), own_.at, move, own_.wall_radius) - own_.at;
    }

private:
    struct Near {
        std::int64_t square;
        const Member* member;
    };

    void each_neighbour() {
        // However many are piled on one spot, it looks at only so many of a row of buckets.
        constexpr std::uint32_t most_in_row = 48;
        const std::int64_t radii = own_.radius + crowd_.largest_radius_;
        const std::int64_t range =
            looks_ahead_ ? std::min(radii + 2 * own_.pace * horizon_, 2 * crowd_.square_)
                         : std::min(radii * (own_.has_stopped() ? 12 : 9) / 8, 2 * crowd_.square_);
        const std::int64_t first = crowd_.square_at(own_.at.x - range);
        const std::int64_t last = crowd_.square_at(own_.at.x + range);
        const Spot at = own_.at;
        std::array<std::uint32_t, std::size_t{12} * most_in_row + 1> found; // for six rows, each in two parts
        std::size_t found_count = 0;
        const auto visit = [&](std::uint32_t first_bucket, std::uint32_t last_bucket) {
            const std::uint32_t begin = crowd_.ends_[first_bucket];
            const std::uint32_t count = crowd_.ends_[last_bucket + 1] - begin;
            const std::uint32_t stride = count < most_in_row ? 1 : count / most_in_row + 1;
            // Which are in range cannot be foreseen, so that is no branch.
            for (std::uint32_t i = begin + (stride > 1 ? index_ % stride : 0); i < begin + count;
                 i += stride) {
                const auto [x, y] = crowd_.places_[i];
                found[found_count] = i;
                found_count += static_cast<std::size_t>(Spot{x - at.x, y - at.y}.is_within(range));
            }
        };
        for (std::int64_t row = crowd_.square_at(own_.at.y - range);
             row <= crowd_.square_at(own_.at.y + range); ++row) {
            const std::uint32_t from = crowd_.bucket_of(first, row);
            const std::uint32_t to = crowd_.bucket_of(last, row);
            visit(from <= to ? from : crowd_.bucket_of(0, row), to);
            if (from > to) {
                visit(from, crowd_.bucket_of(-1, row));
            }
        }
        for (const std::uint32_t i : std::span{found}.first(found_count)) {
            if (const Member& other = crowd_.members_[i]; other.walker != index_) {
                meet(other, Spot{other.x, other.y} - at);
            }
        }
    }

    void meet(const Member& other, Spot offset) {
        const std::int64_t radii = own_.radius + other.radius;
        if (other.has_stopped && has_same_goal(other) &&
            (own_.at + offset - own_.end).square() < (own_.at - own_.end).square()) {
            own_.touches_arrived = own_.touches_arrived || offset.is_within(radii * 9 / 8);
            own_.is_near_arrived = own_.is_near_arrived || offset.is_within(radii * 3 / 2);
        }
        if (looks_ahead_) {
            keep_if_near(other, offset);
        }
        if (offset.is_within(radii) && touched_count_ < touched_.size()) {
            touched_[touched_count_++] = &other;
        }
    }

    [[nodiscard]] bool has_same_goal(const Member& other) const {
        return (Spot{other.goal_x, other.goal_y} - own_.goal).is_within(own_.radius + other.radius);
    }

    void give_way(const Member& other) {
        const std::int64_t radii = own_.radius + other.radius;
        const Spot offset = Spot{other.x, other.y} - own_.at;
        const Spot its_wanted{other.wanted_x, other.wanted_y};
        const bool is_crossing =
            !has_same_goal(other) && its_wanted.x * own_.wanted.x + its_wanted.y * own_.wanted.y <= 0;
        // Those that hold each other up squeeze past, in the end through each other. In a queue they only
        // close up.
        const std::int64_t squeeze = std::max(own_.agent.memory.squeeze, other.squeeze);
        const bool both_stand = is_standing_ && its_wanted == Spot{};
        const std::int64_t room =
            both_stand ? radii * 7 / 8 : radii - radii * squeeze * (is_crossing ? 8 : 1) / (8 * full_squeeze);
        if (offset.square() >= room * room) {
            return;
        }
        const std::int64_t distance = offset.length();
        const Spot away = distance != 0 ? -offset.direction(distance) : way_apart(other.walker);
        // Of two that jam each other, as in a door, the later one backs off.
        if (own_.agent.memory.squeeze == full_squeeze && other.squeeze == full_squeeze && !is_crossing &&
            index_ < other.walker) {
            return;
        }
        push_ = push_ + away.times((room - distance) / 4);
        if (!looks_ahead_ && !is_standing_) {
            // It does not press on into one that is ahead, and passes one that comes towards it on a set
            // side.
            const std::int64_t retreat =
                std::clamp<std::int64_t>(-away.part_of({other.move_x, other.move_y}), 0, own_.pace);
            const std::int64_t excess = std::max<std::int64_t>(-away.part_of(velocity_) - retreat, 0);
            velocity_ =
                velocity_ + away.times(excess) + (is_crossing ? away.turned().times(excess / 2) : Spot{});
        }
    }

    /// For two on one spot.
    [[nodiscard]] Spot way_apart(std::uint32_t other) const {
        const std::uint64_t bits = stirred(stirred(0, std::min(index_, other)), std::max(index_, other));
        const Spot way{static_cast<std::int64_t>(bits % 1024) * 2 - 1023,
                       static_cast<std::int64_t>(bits >> 54U) * 2 - 1023};
        return (index_ < other ? way : -way).direction(way.length());
    }

    void keep_if_near(const Member& other, Spot offset) {
        const Near entry{offset.square(), &other};
        std::size_t place = nearest_count_;
        nearest_count_ = std::min(nearest_count_ + 1, Orca::most_neighbours);
        for (; place != 0 && entry.square < nearest_[place - 1].square; --place) {
            nearest_[place] = nearest_[place - 1];
        }
        nearest_[place] = entry;
    }

    [[nodiscard]] Spot avoid() const {
        // It need not look further ahead than it has to go.
        const std::int64_t ticks_left = (own_.end - own_.at).length() / std::max<std::int64_t>(own_.pace, 1);
        Orca orca{own_.last_move, std::clamp<std::int64_t>(ticks_left, 2, horizon_)};
        for (const Spot side :
             {Spot{one_cell, 0}, Spot{-one_cell, 0}, Spot{0, one_cell}, Spot{0, -one_cell}}) {
            if (const Spot probe = own_.at + side.times(own_.wall_radius + own_.pace);
                !own_.layer->cells().open().test(probe.cell())) {
                const std::int64_t depth = side.part_of(probe) & (one_cell - 1);
                orca.add_wall(-side, own_.pace - depth);
            }
        }
        bool is_opposed = false;
        for (const auto& [square, other] : std::span{nearest_}.first(nearest_count_)) {
            orca.add_neighbour(Spot{other->x, other->y} - own_.at, {other->move_x, other->move_y},
                               own_.radius + other->radius, other->avoids);
            const std::int64_t along = other->wanted_x * own_.wanted.x + other->wanted_y * own_.wanted.y;
            const std::int64_t across = other->wanted_x * own_.wanted.y - other->wanted_y * own_.wanted.x;
            is_opposed = is_opposed || (along < 2 * std::abs(across) && !has_same_goal(*other));
        }
        // All keep to the same side, and the more so the more they are slowed. That makes lanes, and
        // roundabouts.
        const std::int64_t lost =
            std::max<std::int64_t>(own_.pace - own_.last_move.length(), 0) * one_cell / own_.pace;
        const Spot aside = is_opposed ? velocity_.turned().times(one_cell / 4 + lost) : Spot{};
        return orca.choose((velocity_ + aside).limited_to(own_.pace), own_.pace);
    }

    const Crowd& crowd_;
    Walker& own_;
    std::uint32_t index_;
    std::int64_t horizon_;
    bool is_standing_, looks_ahead_;
    Spot velocity_;
    Spot push_;
    std::array<Near, Orca::most_neighbours + 1> nearest_;
    std::size_t nearest_count_ = 0;
    std::array<const Member*, 12> touched_;
    std::size_t touched_count_ = 0;
};

void Crowd::index(std::span<const Walker> walkers) {
    const auto is_seen = [](const Walker& walker) { return walker.agent.avoidance != Avoidance::none; };
    largest_radius_ = wall_slack;
    for (const Walker& walker : walkers) {
        largest_radius_ = std::max(largest_radius_, is_seen(walker) ? walker.radius : 0);
    }
    square_ = 3 * largest_radius_;
    per_square_ = (std::int64_t{1} << 40U) / square_;
    for (side_ = 8; side_ * side_ < 2 * std::ssize(walkers);) {
        side_ *= 2;
    }
    ends_.assign(static_cast<std::size_t>(side_ * side_) + 2, 0);
    buckets_.resize(walkers.size());
    for (std::size_t i = 0; i < walkers.size(); ++i) {
        buckets_[i] = bucket_of(square_at(walkers[i].at.x), square_at(walkers[i].at.y));
        ends_[buckets_[i] + 2] += is_seen(walkers[i]) ? 1U : 0U;
    }
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    members_.resize(std::max(members_.size(), walkers.size()));
    places_.resize(members_.size());
    const auto narrow = [](std::int64_t value) { return static_cast<std::int32_t>(value); };
    for (std::uint32_t i = 0; i < walkers.size(); ++i) {
        if (const Walker& own = walkers[i]; is_seen(own)) {
            places_[ends_[buckets_[i] + 1]] = {narrow(own.at.x), narrow(own.at.y)};
            members_[ends_[buckets_[i] + 1]++] = {narrow(own.at.x),
                                                  narrow(own.at.y),
                                                  narrow(own.radius),
                                                  narrow(own.last_move.x),
                                                  narrow(own.last_move.y),
                                                  narrow(own.wanted.x),
                                                  narrow(own.wanted.y),
                                                  narrow(own.goal.x),
                                                  narrow(own.goal.y),
                                                  i,
                                                  own.agent.memory.squeeze,
                                                  own.has_stopped(),
                                                  own.agent.avoidance == Avoidance::orca &&
                                                      own.wanted != Spot{}};
        }
    }
}

void Crowd::steer(std::span<Walker> walkers, Scheduler* scheduler, int tick_rate) {
    constexpr std::size_t task_size = 256;
    index(walkers);
    const auto task = [&](std::size_t number) {
        for (std::size_t i = number * task_size; i < std::min((number + 1) * task_size, walkers.size());
             ++i) {
            Steering{*this, walkers[i], static_cast<std::uint32_t>(i), tick_rate}.run();
        }
    };
    const std::size_t tasks = (walkers.size() + task_size - 1) / task_size;
    if (tasks > 1 && scheduler != nullptr) {
        return scheduler->run(tasks, std::cref(task));
    }
    for (std::size_t number = 0; number < tasks; ++number) {
        task(number);
    }
}

} // namespace retick::detail
