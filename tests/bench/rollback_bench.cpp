// One frame of rollback netcode: restore, eight times step and save, and hash one saved tick.
#include "sides.hpp"

#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>

#ifdef RETICK_BENCH_ENTT
#include <entt/entity/snapshot.hpp>
#endif

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstring>

namespace bench {
namespace {

constexpr std::int64_t depth = 8;
constexpr std::size_t slots = depth + 1;

std::size_t slot_of(std::int64_t tick) {
    return static_cast<std::size_t>(tick) % slots;
}

struct RetickRollback : RetickGroup {
    using RetickGroup::RetickGroup;

    void save(std::int64_t tick) {
        world.set_tick({tick});
        history.save(world);
    }
    void restore(std::int64_t tick) { static_cast<void>(history.restore({tick}, world)); }
    [[nodiscard]] retick::Hash hash(std::int64_t tick) const { return retick::hash(*history.find({tick})); }

    retick::History history{slots};
};

#ifdef RETICK_BENCH_ENTT

/// Saves with entt::snapshot into buffers allocated beforehand, and hashes a buffer with retick's own XXH3.
template <bool Grouped>
struct EnttRollback : EnttSide<Grouped> {
    explicit EnttRollback(std::uint32_t count) : EnttSide<Grouped>(count) {
        this->template use<Health>();
        for (auto& buffer : buffers) {
            buffer.resize(std::size_t{count} * 64 + 64);
        }
    }

    static void transfer(auto&& snapshot, auto& archive) {
        snapshot.template get<entt::entity>(archive).template get<Position>(archive);
        snapshot.template get<Velocity>(archive).template get<Health>(archive);
    }

    [[gnu::flatten]] void save(std::int64_t tick) {
        std::byte* const start = buffers[slot_of(tick)].data();
        std::byte* cursor = start;
        auto write = [&cursor](const auto& value) {
            std::memcpy(std::exchange(cursor, cursor + sizeof value), &value, sizeof value);
        };
        transfer(entt::snapshot{this->registry}, write);
        sizes[slot_of(tick)] = static_cast<std::size_t>(cursor - start);
    }

    void restore(std::int64_t tick) {
        const std::byte* cursor = buffers[slot_of(tick)].data();
        auto read = [&cursor](auto& value) {
            std::memcpy(&value, std::exchange(cursor, cursor + sizeof value), sizeof value);
        };
        this->registry.template clear<Position, Velocity, Health>();
        this->registry.template storage<entt::entity>().clear();
        transfer(entt::snapshot_loader{this->registry}, read);
    }

    [[nodiscard]] retick::Hash hash(std::int64_t tick) const {
        return retick::hash_bytes({buffers[slot_of(tick)].data(), sizes[slot_of(tick)]});
    }

    std::array<std::vector<std::byte>, slots> buffers;
    std::array<std::size_t, slots> sizes{};
};

#endif

/// Each frame goes back seven ticks and ends one tick later than the last, as a match does.
template <class Side, std::uint32_t MovingPercent>
class RollbackFrame : public Workload {
public:
    explicit RollbackFrame(std::uint32_t count) : side_(count) {
        retick::Random random{1};
        while (still_.size() < std::uint64_t{count} * (100 - MovingPercent) / 100) {
            still_.push_back(side_.create(draw<Position>(random), Health{100, 5}));
        }
        while (still_.size() + movers_.size() < count) {
            movers_.push_back(spawn(random));
        }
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

    Entity spawn(retick::Random& random) {
        const auto bits = static_cast<std::int64_t>(random.next() >> 1U);
        return side_.create(Position{bits & 1023, bits >> 10 & 1023},
                            Velocity{bits >> 20 & 15, bits >> 24 & 15}, Health{100, 5});
    }

    /// Replaces one mover at random in each hundred.
    void step() {
        side_.each_mover(advance);
        retick::Random random{2, static_cast<std::uint64_t>(tick_)};
        auto& [places, victims] = replaced_[slot_of(tick_++)];
        places.resize(movers_.size() / 100);
        victims.resize(places.size());
        for (std::size_t i = 0; i < places.size(); ++i) {
            places[i] = i * 100 + random.next() % 100;
        }
        std::ranges::transform(places, victims.begin(), [&](std::size_t place) { return movers_[place]; });
        side_.destroy(victims);
        for (const std::size_t place : places) {
            movers_[place] = spawn(random);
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
    std::array<std::pair<std::vector<std::size_t>, std::vector<Entity>>, slots> replaced_;
};

template <std::uint32_t MovingPercent>
void add_rollback(const std::string& name) {
    add<RollbackFrame<RetickRollback, MovingPercent>>(name, "retick", scaling_sizes);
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
