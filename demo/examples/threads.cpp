// Parallel loops: drones steer away from each other, and burst when they touch. Any number of threads gives
// the same world.
#include <retick/core/parallel.hpp>
#include <retick/core/random.hpp>
#include <retick/core/step.hpp>
#include <retick/core/systems.hpp>
#include <retick/core/vec.hpp>
#include <retick/snapshot/hash.hpp>

#include <atomic>
#include <iostream>
#include <thread>

using namespace retick::literals;
using Context = retick::StepContext<retick::None>;

struct Position {
    retick::Vec2 value;
};
struct Drone {
    retick::Vec2 velocity;
};
struct Wreck {};
struct Tally {
    int bursts = 0;
};
RETICK_COMPONENT(Position, value);
RETICK_COMPONENT(Drone, velocity);
RETICK_COMPONENT(Wreck);
RETICK_COMPONENT(Tally, bursts);

struct Burst {
    retick::Vec2 where;
};
RETICK_STRUCT(Burst, where);

// A game hands the tasks to its job system, whose threads are already running.
class ForkJoin : public retick::Scheduler {
public:
    explicit ForkJoin(std::size_t threads) : threads_(threads) {}

    [[nodiscard]] std::size_t thread_count() const override { return threads_; }

    void run(std::size_t task_count, const std::function<void(std::size_t)>& task) override {
        std::atomic<std::size_t> next = 0;
        const auto work = [&] {
            for (std::size_t i = next++; i < task_count; i = next++) {
                task(i);
            }
        };
        std::vector<std::thread> helpers;
        while (helpers.size() + 1 < threads_) {
            helpers.emplace_back(work);
        }
        work();
        for (std::thread& helper : helpers) {
            helper.join();
        }
    }

private:
    std::size_t threads_;
};

// This loop reads the positions of other entities, so it may not write any.
void steer(retick::World& world, const Context& context, retick::Filter<Drone, const Position> drones,
           retick::Filter<const Position> obstacles) {
    const auto avoid = [&](retick::Entity self, Drone& drone, const Position& position,
                           retick::DeferredChanges& changes) {
        bool touches = false;
        for (auto [other, obstacle] : world.each(obstacles)) {
            const retick::Vec2 away = position.value - obstacle.value;
            if (other != self && length_squared(away) < 100) {
                drone.velocity += away * 0.01_fx;
                touches = touches || length_squared(away) < 1;
            }
        }
        if (touches) {
            changes.destroy(self);
            changes.create(position, Wreck{});
            changes.emit(context, Burst{position.value});
            changes.call([](retick::World& w) { ++w.singleton<Tally>().bursts; });
        }
    };
    parallel_each(world, drones, avoid);
}

void fly(retick::World& world, const Context& /*context*/, retick::Filter<Position, const Drone> drones) {
    parallel_each(world, drones, [](Position& p, const Drone& drone) { p.value += drone.velocity; });
}

retick::Hash play(std::size_t threads) {
    retick::SchemaBuilder builder;
    builder.components<Wreck>().singletons<Tally>();
    retick::Systems<Context> systems;
    systems.add("steer", steer, builder.filter<Drone, const Position>(), builder.filter<const Position>());
    systems.add("fly", fly, builder.filter<Position, const Drone>());
    const retick::Schema schema = builder.build({.max_entities = 1000});

    ForkJoin scheduler{threads};
    retick::World world{schema, {.scheduler = &scheduler}};
    retick::Random random{1};
    for (int i = 0; i < 100; ++i) {
        world.create(Position{{random.below(100), random.below(100)}}, Drone{});
    }

    retick::Simulation simulation{systems};
    retick::EventList events;
    for (retick::TickInputs inputs = simulation.first_inputs(1); world.tick().value < 20;
         inputs.next_tick()) {
        simulation.step(world, inputs, {.events = &events});
    }
    std::cout << "threads: " << threads << ", bursts: " << world.singleton<const Tally>().bursts
              << ", events: " << events.size() << ", hash: " << hash(world) << '\n';
    return hash(world);
}

int main() {
    const retick::Hash alone = play(1);
    return play(2) == alone && play(7) == alone ? 0 : 1;
}
