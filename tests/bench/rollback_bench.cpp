// One frame of rollback netcode: restore, eight times step and save, and hash one saved tick.
#include "sides.hpp"

#ifdef RETICK_BENCH_ENTT
#include "entt_history.hpp"
#endif

#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>

namespace bench {
namespace {

constexpr std::int64_t depth = 8;
constexpr std::size_t slots = depth + 1;
constexpr Health full_health{100, 5};

std::size_t slot_of(std::int64_t tick) {
    return static_cast<std::size_t>(tick) % slots;
}

/// A generator cheap enough to stay out of the measurement: a 64-bit linear congruential one, folded.
struct Dice {
    std::uint64_t state;

    std::uint64_t next() {
        state = state * 6364136223846793005U + 1442695040888963407U;
        return state ^ (state >> 32U);
    }
};

template <class Side>
struct RetickRollback : Side {
    using Side::Side;
    using Side::world;

    void spawn(std::span<retick::Entity> entities, std::span<const Position> positions,
               std::span<const Velocity> velocities) {
        world.create_many(entities, Position{}, Velocity{}, full_health);
        for (std::size_t i = 0; i < entities.size(); ++i) {
            world.template get<Position>(entities[i]) = positions[i];
            world.template get<Velocity>(entities[i]) = velocities[i];
        }
    }

    void save(std::int64_t tick) {
        world.set_tick({tick});
        history.save(world);
    }
    void restore(std::int64_t tick) { static_cast<void>(history.restore({tick}, world)); }
    [[nodiscard]] retick::Hash hash(std::int64_t tick) const { return retick::hash(*history.find({tick})); }

    retick::History history{slots};
};

#ifdef RETICK_BENCH_ENTT

template <bool Grouped>
struct EnttRollback : EnttSide<Grouped> {
    explicit EnttRollback(std::uint32_t count) : EnttSide<Grouped>(count), history(slots, count) {
        this->template use<Health>();
    }

    void spawn(std::span<entt::entity> entities, std::span<const Position> positions,
               std::span<const Velocity> velocities) {
        this->registry.create(entities.begin(), entities.end());
        this->template storage<Position>().insert(entities.begin(), entities.end(), positions.begin());
        this->template storage<Velocity>().insert(entities.begin(), entities.end(), velocities.begin());
        this->template storage<Health>().insert(entities.begin(), entities.end(), full_health);
    }

    void save(std::int64_t tick) { history.save(tick, this->registry); }
    void restore(std::int64_t tick) { history.restore(tick, this->registry); }
    [[nodiscard]] retick::Hash hash(std::int64_t tick) const { return history.hash(tick); }

    EnttHistory<Position, Velocity, Health> history;
};

#endif

/// Each frame goes back seven ticks and ends one tick later than the last, as a match does.
template <class Side, std::uint32_t MovingPercent>
class RollbackFrame : public Workload {
public:
    explicit RollbackFrame(std::uint32_t count) : side_(count) {
        retick::Random random{1};
        while (still_.size() < std::uint64_t{count} * (100 - MovingPercent) / 100) {
            still_.push_back(side_.create(draw<Position>(random), full_health));
        }
        Dice dice{random.next()};
        movers_ = spawn(count - still_.size(), dice);
        for (constexpr std::int64_t age = 400; tick_ < age;) {
            step();
            if (tick_ > age - depth - 1) {
                side_.save(tick_);
            }
        }
    }

    void run() override {
        for (std::int64_t i = 1; i < depth; ++i) {
            unstep();
        }
        side_.restore(tick_);
        for (std::int64_t i = 0; i < depth; ++i) {
            step();
            side_.save(tick_);
        }
        benchmark::DoNotOptimize(side_.hash(tick_ - depth + 1));
    }

    std::uint64_t result() override { return checksum(side_, still_) + checksum(side_, movers_); }

private:
    using Entity = typename Side::Entity;

    /// The newcomers are valid until the next call.
    const std::vector<Entity>& spawn(std::size_t count, Dice& random) {
        newcomers_.resize(count);
        positions_.resize(count);
        velocities_.resize(count);
        for (std::size_t i = 0; i < count; ++i) {
            const auto bits = static_cast<std::int64_t>(random.next() >> 1U);
            positions_[i] = {bits & 1023, bits >> 10 & 1023};
            velocities_[i] = {bits >> 20 & 15, bits >> 24 & 15};
        }
        side_.spawn(newcomers_, positions_, velocities_);
        return newcomers_;
    }

    /// Replaces one mover at random in each hundred.
    void step() {
        side_.each_mover(advance);
        Dice random{retick::Random{2, static_cast<std::uint64_t>(tick_)}.next()};
        auto& [places, victims] = replaced_[slot_of(tick_++)];
        places.resize(movers_.size() / 100);
        victims.resize(places.size());
        for (std::size_t i = 0; i < places.size(); ++i) {
            places[i] = i * 100 + random.next() % 100;
        }
        std::ranges::transform(places, victims.begin(), [&](std::size_t place) { return movers_[place]; });
        side_.destroy(victims);
        const std::vector<Entity>& newcomers = spawn(places.size(), random);
        for (std::size_t i = 0; i < places.size(); ++i) {
            movers_[places[i]] = newcomers[i];
        }
    }

    /// Takes back the benchmark's own list of handles, which is no part of either side's state.
    void unstep() {
        const auto& [places, victims] = replaced_[slot_of(--tick_)];
        for (std::size_t i = 0; i < places.size(); ++i) {
            movers_[places[i]] = victims[i];
        }
    }

    Side side_;
    std::int64_t tick_ = 0;
    std::vector<Entity> still_;
    std::vector<Entity> movers_;
    std::vector<Entity> newcomers_;
    std::vector<Position> positions_;
    std::vector<Velocity> velocities_;
    std::array<std::pair<std::vector<std::size_t>, std::vector<Entity>>, slots> replaced_;
};

template <std::uint32_t MovingPercent>
void add_rollback(const std::string& name) {
    add<RollbackFrame<RetickRollback<RetickGroup>, MovingPercent>>(name, "retick", scaling_sizes);
    add<RollbackFrame<RetickRollback<RetickByEntity>, MovingPercent>>(name, "retick_by_entity");
#ifdef RETICK_BENCH_ENTT
    add<RollbackFrame<EnttRollback<false>, MovingPercent>>(name, "entt");
    add<RollbackFrame<EnttRollback<true>, MovingPercent>>(name, "entt_group");
#endif
}

} // namespace

void add_rollback_cases() {
    add_rollback<100>("rollback_frame");
    add_rollback<10>("rollback_mostly_still");
}

} // namespace bench
