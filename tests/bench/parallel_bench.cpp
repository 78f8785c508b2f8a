// A loop that is bound by arithmetic, in an aged world: on two threads, and on one.
#include "harness.hpp"

#include <retick/core/math.hpp>
#include <retick/core/parallel.hpp>
#include <retick/core/random.hpp>
#include <retick/core/vec.hpp>

#ifdef RETICK_BENCH_TBB
#include <retick/tbb/tbb_scheduler.hpp>

#include <oneapi/tbb/task_arena.h>

namespace bench::parallel {
namespace {

using namespace retick::literals;
using retick::PoolLayout;
using retick::Vec2;

struct Missile {
    Vec2 position, velocity;
};
struct Goal {
    Vec2 position;
};
RETICK_COMPONENT(Missile, position, velocity);
RETICK_COMPONENT(Goal, position);

/// Turns towards the goal, at a constant speed.
void home_in(Missile& missile, const Goal& goal) {
    const Vec2 to_goal = goal.position - missile.position;
    const retick::Fixed bearing = atan2(to_goal.y, to_goal.x);
    missile.velocity = normalise(missile.velocity + Vec2{cos(bearing), sin(bearing)} * 0.1_fx);
    missile.position += missile.velocity;
}

template <PoolLayout Pools>
class OneThread : public Workload {
public:
    explicit OneThread(std::uint32_t count)
        : world_(builder_.build({.max_entities = count, .pools = Pools}), {.scheduler = &scheduler_}) {
        retick::Random random{1};
        const auto create = [&] {
            const retick::Entity entity =
                world_.create(Missile{{random.below(1000), random.below(1000)}, {1, 0}});
            if (random.below(4) != 0) {
                world_.add(entity, Goal{{random.below(1000), random.below(1000)}});
            }
            return entity;
        };
        std::vector<retick::Entity> entities(count);
        std::generate(entities.begin(), entities.end(), create);
        for (std::uint32_t i = 0; i < 4 * count; ++i) {
            retick::Entity& victim = entities[random.below(count)];
            world_.destroy(victim);
            victim = create();
        }
    }

    void run() override {
        world_.each(homing_, [](Missile& missile, const Goal& goal) { home_in(missile, goal); });
    }
    std::uint64_t result() override {
        std::uint64_t sum = 0;
        world_.each(homing_, [&](const Missile& missile, const Goal&) {
            sum =
                sum * 1'000'003 + static_cast<std::uint64_t>((missile.position.x + missile.position.y).raw());
        });
        return sum;
    }

protected:
    void run_in_parallel() {
        parallel_each(world_, homing_, [](Missile& missile, const Goal& goal) { home_in(missile, goal); });
    }

private:
    retick::TbbScheduler scheduler_;
    retick::SchemaBuilder builder_;
    retick::Filter<Missile, const Goal> homing_ = builder_.filter<Missile, const Goal>();
    retick::World world_;
};

tbb::task_arena& two_threads() {
    static tbb::task_arena arena{2};
    return arena;
}

template <PoolLayout Pools>
class TwoThreads : public OneThread<Pools> {
public:
    using OneThread<Pools>::OneThread;

    void run() override {
        two_threads().execute([this] { this->run_in_parallel(); });
    }
};

void add_cases() {
    add<OneThread<PoolLayout::packed>>("systems_parallel", "one_thread");
    add<OneThread<PoolLayout::by_entity>>("systems_parallel", "one_thread_by_entity");
    add<TwoThreads<PoolLayout::packed>>("systems_parallel", "retick");
    add<TwoThreads<PoolLayout::by_entity>>("systems_parallel", "retick_by_entity");
}

} // namespace
} // namespace bench::parallel
#endif

void bench::add_parallel_cases() {
#ifdef RETICK_BENCH_TBB
    parallel::add_cases();
#endif
}
