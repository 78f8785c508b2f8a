// Loops and lookups, which change no membership.
#include "sides.hpp"

#include <benchmark/benchmark.h>

namespace bench {
namespace {

template <class Side>
class Iterate : public Workload {
public:
    explicit Iterate(std::uint32_t count) : side_(count), entities_(populate_aged(side_, count)) {}

    void run() override { side_.each_mover(advance); }
    std::uint64_t result() override { return checksum(side_, entities_); }

private:
    Side side_;
    std::vector<typename Side::Entity> entities_;
};

struct RetickGroupByRange : RetickGroup {
    using RetickGroup::RetickGroup;

    void each_mover(auto function) {
        for (auto [entity, position, velocity] : world.each(movers)) {
            function(position, velocity);
        }
    }
};

/// The same movers in two vectors: the most that a group could hope for.
class IterateArrays : public Workload {
public:
    explicit IterateArrays(std::uint32_t count) {
        RetickFilter side{count};
        others_ = checksum(side, populate_aged(side, count));
        side.each_mover([&](const Position& position, const Velocity& velocity) {
            positions_.push_back(position);
            velocities_.push_back(velocity);
            others_ -= checksum(position);
        });
    }

    void run() override {
        for (std::size_t i = 0; i < positions_.size(); ++i) {
            advance(positions_[i], velocities_[i]);
        }
    }
    std::uint64_t result() override {
        std::uint64_t sum = others_;
        for (const Position& position : positions_) {
            sum += checksum(position);
        }
        return sum;
    }

private:
    std::vector<Position> positions_;
    std::vector<Velocity> velocities_;
    std::uint64_t others_ = 0;
};

template <class Side>
class RandomGet : public Workload {
public:
    explicit RandomGet(std::uint32_t count) : side_(count), entities_(populate_aged(side_, count)) {
        retick::Random{2}.shuffle(entities_);
    }

    void run() override { benchmark::DoNotOptimize(sum_ = checksum(side_, entities_)); }
    std::uint64_t result() override { return sum_; }

private:
    Side side_;
    std::vector<typename Side::Entity> entities_;
    std::uint64_t sum_ = 0;
};

} // namespace

void add_iteration_cases() {
    add<Iterate<RetickFilter>>("iterate_filter", "retick");
    add<Iterate<RetickByEntity>>("iterate_filter", "retick_by_entity");
    add<Iterate<RetickGroup>>("iterate_group", "retick", scaling_sizes);
    add<IterateArrays>("iterate_group", "arrays");
    add<RandomGet<RetickFilter>>("random_get", "retick");
    add<RandomGet<RetickByEntity>>("random_get", "retick_by_entity");
    add<Iterate<RetickGroup>>("iterate_group_range", "callback");
    add<Iterate<RetickGroupByRange>>("iterate_group_range", "retick");
#ifdef RETICK_BENCH_ENTT
    add<Iterate<EnttSide<false, Frozen>>>("iterate_filter", "entt");
    add<Iterate<EnttSide<true, Frozen>>>("iterate_group", "entt");
    add<RandomGet<EnttSide<false, Frozen>>>("random_get", "entt");
#endif
}

} // namespace bench
