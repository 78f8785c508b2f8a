// A parallel loop must end as a plain loop does that collects its changes in a list and makes them
// afterwards.
#include "support/components.hpp"
#include "support/layouts.hpp"
#include "support/shuffling_scheduler.hpp"
#include "support/test_allocator.hpp"

#include <retick/core/parallel.hpp>
#include <retick/core/random.hpp>
#include <retick/core/step.hpp>
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>

#include <gmock/gmock.h>

namespace parallel_test {

using namespace retick;
using namespace support;
using namespace std::chrono_literals;
using Context = StepContext<None>;

struct Target {
    Entity entity;
};
RETICK_COMPONENT(Target, entity);

struct alignas(16) Cargo {
    std::array<std::int32_t, 400> crates{};
};
RETICK_COMPONENT(Cargo, crates);

struct Spawned {
    Entity parent;
    Entity child;
    bool operator==(const Spawned&) const = default;
};
RETICK_STRUCT(Spawned, parent, child);

struct Rules {
    explicit Rules(PoolLayout pools, std::uint32_t max_entities = 20'000)
        : schema(builder.components<Dead, Cargo>().singletons<Score>().capacity<Cargo>(8).build(
              {.max_entities = max_entities, .pools = pools})) {}

    SchemaBuilder builder;
    Filter<> all = builder.filter<>();
    Filter<Health, const Target> fighters = builder.filter<Health, const Target>(without<Frozen>);
    Filter<Health, Position> mixed = builder.filter<Health, Position>();
    Filter<const Cargo> carriers = builder.filter<const Cargo>();
    Group<Position, const Velocity> moving = builder.group<Position, const Velocity>(without<Frozen>);
    Schema schema;
};

/// The first half has gaps and is out of order, and the second has whole words of members.
World populate(const Rules& rules, int count, const WorldOptions& options = {}) {
    World world{rules.schema, options};
    Random random{7};
    std::vector<Entity> entities;
    const auto pick = [&] { return entities[static_cast<std::size_t>(random.below(count))]; };
    for (int i = 0; i < count; ++i) {
        entities.push_back(world.create(Position{i, 0}));
    }
    for (int i = count - 1; i >= 0; --i) {
        const Entity entity = entities[static_cast<std::size_t>(i)];
        if (i >= count / 2 || random.below(3) != 0) {
            world.add(entity, Health{i});
            world.add(entity, Target{pick()});
        }
        if (i >= count / 2 || random.below(3) != 0) {
            world.add(entity, Velocity{1, i});
        }
    }
    return world;
}

/// What DeferredChanges promises, written with a plain list.
struct ListedChanges {
    void create(auto... components) {
        list.emplace_back([=](World& world) { return static_cast<bool>(world.create(components...)); });
    }
    void destroy(Entity entity) {
        if_alive(entity, [=](World& world) { return world.destroy(entity), true; });
    }
    template <class T>
    void add(Entity entity, T value = {}) {
        if_alive(entity, [=](World& world) { return world.add(entity, value); });
    }
    template <class T>
    void set(Entity entity, const T& value = {}) {
        if_alive(entity, [=](World& world) { return world.set(entity, value); });
    }
    template <class T>
    void remove(Entity entity) {
        if_alive(entity, [=](World& world) { return world.remove<T>(entity), true; });
    }
    void emit(const Context& context, auto event) {
        list.emplace_back([=, &context](World&) { return context.emit(event), true; });
    }
    void call(auto function, auto... values) {
        list.emplace_back([=](World& world) { return function(world, values...), true; });
    }
    void if_alive(Entity entity, const std::function<bool(World&)>& change) {
        list.emplace_back([=](World& world) { return !world.alive(entity) || change(world); });
    }

    std::vector<std::function<bool(World&)>> list;
};

constexpr auto in_parallel = [](World& world, auto selection, const auto& body) {
    return parallel_each(world, selection, body);
};

constexpr auto in_series = [](World& world, auto selection, const auto& body) {
    ListedChanges changes;
    for (auto member : world.each(selection)) {
        std::apply([&](Entity entity, auto&... values) { body(entity, values..., changes); }, member);
    }
    return std::ranges::count_if(changes.list, [&](const auto& change) { return !change(world); }) == 0;
};

void spawn(World& world, const Context* context, Entity parent) {
    const Entity child = world.create(Position{parent.index, 0}, Health{}, Target{parent});
    context->emit(Spawned{parent, child});
    Score& score = world.singleton<Score>();
    score.points = (score.points * 31 + parent.index) % 1'000'003;
}

/// Every kind of change, to the member and to others, and some of them in conflict.
void change_at_random(World& world, const Context& context, Entity self, Entity other, auto& changes) {
    Random random{self.index, static_cast<std::uint64_t>(context.tick().value)};
    const Entity subject = world.alive(other) && random.below(2) == 0 ? other : self;
    for (int i = random.below(3); i > 0; --i) {
        switch (random.below(40)) {
        case 0:
            changes.destroy(subject);
            break;
        case 1:
            changes.create(Position{self.index, 1}, Velocity{2, 3}, Health{}, Target{other});
            break;
        case 2:
            changes.set(subject, Velocity{self.index, 5});
            break;
        case 3:
            changes.template remove<Velocity>(subject);
            break;
        case 4:
            changes.template set<Frozen>(subject);
            break;
        case 5:
            changes.template remove<Frozen>(subject);
            break;
        case 6:
            changes.emit(context, Spawned{self, other});
            break;
        case 7:
            changes.call(spawn, &context, self);
            break;
        case 8:
            changes.set(subject, Cargo{{random.below(100)}});
            break;
        default:
            break;
        }
    }
}

Simulation battle(const Rules& rules, auto loop) {
    return [&rules, loop](World& world, const Context& context) {
        const auto fight = [&](Entity self, Health& health, const Target& target, auto& changes) {
            if (const auto* position = world.try_get<const Position>(target.entity)) {
                health.points += static_cast<std::int32_t>(position->x % 7);
            }
            health.shielded = world.has<Health>(target.entity);
            if (health.points % 5 == 0 && !world.has<Dead>(self)) {
                changes.template add<Dead>(self);
            }
            change_at_random(world, context, self, target.entity, changes);
        };
        const auto move = [&](Entity self, Position& position, const Velocity& velocity, auto& changes) {
            position.x += velocity.x + world.singleton<const Score>().points % 3;
            if (self.index % 16 == 0) {
                world.each(rules.carriers, [&](const Cargo& cargo) { position.y += cargo.crates[0]; });
            }
            change_at_random(world, context, self, {}, changes);
        };
        const auto heal = [](Entity self, Health& health, Position& position, auto& /*changes*/) {
            health.points += 1;
            position.y += self.generation;
        };
        world.singleton<Score>().level += static_cast<std::uint8_t>(loop(world, rules.fighters, fight));
        loop(world, rules.moving, move);
        loop(world, rules.mixed, heal);

        // Inside a loop that has removed values, and has left the group out of order.
        const auto outer = world.each(rules.all);
        if (const auto group = members(world, rules.moving); !group.empty()) {
            world.destroy(group[0]);
        }
        loop(world, rules.moving, move);
        loop(world, rules.fighters, fight);
    };
}

struct Outcome {
    std::vector<Hash> hashes;
    std::vector<Spawned> events;
};

/// The hashes are those of history slots, which a write that was not marked dirty would not reach.
Outcome play(World world, Simulation simulation) {
    Outcome outcome;
    History history{1};
    EventList events;
    for (int tick = 0; tick < 4; ++tick) {
        simulation.step(world, simulation.first_inputs(1), {.events = &events});
        history.save(world);
        outcome.hashes.push_back(hash(*history.find(world.tick())));
    }
    for (const auto event : events) {
        outcome.events.push_back(event.as<Spawned>().value());
    }
    return outcome;
}

struct Parallel : testing::TestWithParam<PoolLayout> {
    Rules rules{GetParam()};
    ShufflingScheduler threads{2, 3};
};
INSTANTIATE_TEST_SUITE_P(Pools, Parallel, both_layouts, layout_name);

TEST_P(Parallel, AnyScheduleGivesTheHashesHandlesAndEventsOfAPlainLoop) {
    struct Schedule {
        std::size_t claimed, real;
    };
    for (const int count : {0, 1, 70, 300, 3000}) {
        const Outcome expected = play(populate(rules, count), battle(rules, in_series));
        EXPECT_GE(std::ssize(expected.events), count / 4);
        EXPECT_EQ(play(populate(rules, count), battle(rules, in_parallel)).hashes, expected.hashes);
        for (const auto [claimed, real] : {Schedule{2, 2}, Schedule{5, 4}, Schedule{1000, 1}}) {
            SCOPED_TRACE(testing::Message{} << count << " entities, " << claimed << " threads");
            ShufflingScheduler scheduler{claimed, real, static_cast<unsigned>(count)};
            // This allocator is not thread-safe.
            TestAllocator allocator{0xAB};
            const Outcome outcome =
                play(populate(rules, count, {.allocator = &allocator, .scheduler = &scheduler}),
                     battle(rules, in_parallel));
            EXPECT_EQ(outcome.hashes, expected.hashes);
            EXPECT_EQ(outcome.events, expected.events);
            EXPECT_EQ(scheduler.runs() >= 20, count > 1);
            EXPECT_EQ(allocator.bytes(), 0U);
        }
    }
}

TEST_P(Parallel, EachLoopAloneMarksWhatItWrites) {
    World world = populate(rules, 700, {.check_writes = true, .scheduler = &threads});
    World expected = populate(rules, 700);
    const auto check = [&](auto selection, auto body) {
        const Hash before = hash(world);
        parallel_each(world, selection, body);
        expected.each(selection, body);
        EXPECT_NE(hash(world), before);
        EXPECT_EQ(hash(world), hash(expected));
    };
    for (int round = 0; round < 2; ++round) {
        check(rules.fighters, [](Health& health, const Target&) { ++health.points; });
        check(rules.moving, [](Position& position, const Velocity&) { ++position.x; });
        check(rules.mixed, [](Health& health, Position& position) { position.y += ++health.points; });
        for (const Entity entity : members(world, rules.all)) {
            if (entity.index % 50 != 0) {
                world.set<Frozen>(entity);
                expected.set<Frozen>(entity);
            }
        }
    }
}

TEST_P(Parallel, AConstWorldVisitsEachMemberOnceHoweverItIsCut) {
    for (const int count : {2, 63, 64, 65, 129, 2048, 2049, 5000}) {
        for (const std::size_t claimed : {0U, 2U, 3U, 16U}) {
            ShufflingScheduler scheduler{claimed, 2};
            const World world = populate(rules, count, {.scheduler = &scheduler});
            std::vector<std::int64_t> sums(world.size());
            std::vector<std::int64_t> expected(world.size());
            const auto visit = [&](auto loop, std::vector<std::int64_t>& out) {
                loop(rules.all, [&](Entity entity) { out[entity.index] += entity.generation; });
                loop(rules.mixed, [&](Entity entity, const Health& health, const Position&) {
                    out[entity.index] += health.points;
                });
                loop(rules.moving, [&](Entity entity, const Position&, const Velocity& velocity) {
                    out[entity.index] += 1000 * velocity.y;
                });
            };
            visit([&](auto selection, auto body) { parallel_each(world, selection, body); }, sums);
            visit([&](auto selection, auto body) { world.each(selection, body); }, expected);
            EXPECT_EQ(sums, expected) << count << " entities, " << claimed << " threads";
        }
    }
}

TEST_P(Parallel, MembersThatLieTogetherAreStillSpreadOverTheThreads) {
    World world{rules.schema, {.scheduler = &threads}};
    std::vector<Entity> entities(10'000);
    world.create_many(entities);
    for (const Entity entity : std::span{entities}.subspan(5000, 6)) {
        world.add<Cargo>(entity);
    }
    std::vector<std::thread::id> ids(entities.size());
    parallel_each(world, rules.carriers,
                  [&](Entity entity, const Cargo&) { ids[entity.index] = std::this_thread::get_id(); });
    EXPECT_EQ(std::ranges::count(ids, std::this_thread::get_id()), 2);
}

TEST_P(Parallel, AFullWorldKeepsTheFirstMembersCreationsAndSaysSo) {
    const Rules small{GetParam(), 103};
    World world = populate(small, 100, {.scheduler = &threads});
    EXPECT_FALSE(parallel_each(world, small.all, [](Entity entity, DeferredChanges& changes) {
        changes.create(Target{entity});
        changes.add<Dead>(entity);
    }));
    for (std::uint32_t i = 0; i < 3; ++i) {
        EXPECT_EQ(world.get<Target>({100 + i, 1}).entity, (Entity{i, 1}));
    }
    EXPECT_TRUE(world.has<Dead>({99, 1}));
    EXPECT_TRUE(parallel_each(world, small.all, [](Entity entity, DeferredChanges& changes) {
        changes.destroy(entity);
        changes.destroy(entity);
        changes.set<Cargo>(entity);
    }));
    EXPECT_EQ(world.size(), 0U);
}

TEST_P(Parallel, ADeferredCallMayTakeASnapshotAndBeginAnotherParallelLoop) {
    World world = populate(rules, 20, {.scheduler = &threads});
    const auto count_all = [](World& inner, Filter<> all) {
        EXPECT_EQ(hash(World{inner}), hash(inner));
        parallel_each(inner, all, [](DeferredChanges& changes) {
            changes.call([](World& counted) { ++counted.singleton<Score>().points; });
        });
    };
    parallel_each(world, rules.all, [&](DeferredChanges& changes) { changes.call(count_all, rules.all); });
    EXPECT_EQ(world.singleton<Score>().points, 20 * 20);
}

TEST_P(Parallel, ABodyMayLoopOverWhatItOnlyReads) {
    World world = populate(rules, 20, {.scheduler = &threads});
    std::atomic<std::size_t> visits = 0;
    const auto loop_inside = [&](const auto&...) {
        world.each(rules.all, [&] { ++visits; });
        parallel_each(std::as_const(world), rules.all, [&] { ++visits; });
    };
    parallel_each(world, rules.all, loop_inside);
    parallel_each(std::as_const(world), rules.all, loop_inside);
    EXPECT_EQ(visits, 4U * 20 * 20);

    world.destroy({0, 1});
    EXPECT_EQ(World{world}.create(), (Entity{0, 2}));
}

TEST_P(Parallel, PeersWithAndWithoutThreadsStayInSync) {
    constexpr Tick end{20};
    World offline = populate(rules, 100);
    for (Simulation simulation = battle(rules, in_series); offline.tick() < end;) {
        simulation.step(offline, simulation.first_inputs(2));
    }

    const Game threaded{.world = populate(rules, 100, {.scheduler = &threads}),
                        .step = battle(rules, in_parallel)};
    const Game serial{.world = populate(rules, 100), .step = battle(rules, in_parallel)};
    SimulatedNetwork network{1, {.latency = 30ms}};
    std::array transports{network.listen(), network.connect()};
    auto host = Session::host(transports[0], serial, {.match = {.end_tick = end}});
    auto client = Session::join(transports[1], threaded);
    for (; client->ending() == nullptr && network.now() < 30s; network.advance(16ms)) {
        host->update(network.now());
        client->update(network.now());
    }
    EXPECT_EQ(hash(host->world()), hash(offline));
    EXPECT_EQ(hash(client->world()), hash(offline));
    EXPECT_GE(threads.runs(), 5 * end.value);

    const unsigned runs = threads.runs();
    parallel_each(client->previous_world(), rules.all, [] {});
    EXPECT_EQ(threads.runs(), runs + 1);
}

struct ParallelDeathTest : Parallel {
    /// With no scheduler, since misuse must not wait for a machine with several threads to show.
    World world = populate(rules, 10);
    const World& reader = world;
    const Entity entity{9, 1};
    std::array<Entity, 1> entities{entity};

    void in_body(const std::function<void()>& action) {
        parallel_each(world, rules.fighters, [&](Health&, const Target&) { action(); });
    }
    void in_const_body(const std::function<void()>& action) const {
        parallel_each(reader, rules.all, [&] {
            parallel_each(reader, rules.all, [] {}); // whose end must not lift the outer loop's checks
            action();
        });
    }
};
INSTANTIATE_TEST_SUITE_P(Pools, ParallelDeathTest, both_layouts, layout_name);

TEST_P(ParallelDeathTest, ChangingTheWorldDirectlyIsMisuse) {
    const std::vector<std::pair<std::function<void()>, std::string>> cases{
        {[&] { world.create(); }, "create is not allowed in the body of a parallel loop"},
        {[&] { world.create(Position{}); }, "may not change Position through the world"},
        {[&] { world.create_many(entities); }, "create is not allowed"},
        {[&] { world.create_many(entities, Dead{}); }, "may not change Dead"},
        {[&] { world.destroy(entity); }, "destroy is not allowed"},
        {[&] { world.destroy_many(entities); }, "destroy_many is not allowed"},
        {[&] { world.clear(); }, "clear is not allowed"},
        {[&] { world.clear<Target>(); }, "may not change Target"},
        {[&] { world.add<Dead>(entity); }, "may not change Dead"},
        {[&] { world.add<Cargo>(entity); }, "may not change Cargo"},
        {[&] { world.set<Position>(entity); }, "may not change Position"},
        {[&] { world.remove<Target>(entity); }, "may not change Target"},
        {[&] { world.remove<const Frozen>(entity); }, "may not change Frozen"},
        {[&] { world.tag_many<Dead>(entities); }, "may not change Dead"},
        {[&] { world.untag_many<Dead>(entities); }, "may not change Dead"},
        {[&] { world.get<Position>(entity).x = 1; }, "Ask for const Position"},
        {[&] { world.try_get<Position>(entity)->x = 1; }, "Ask for const Position"},
        {[&] { world.singleton<Score>().points = 1; }, "Ask for const Score"},
        {[&] { world.each(rules.moving, [](Position&, const Velocity&) {}); }, "may not change Position"},
        {[&] { world.with_spans(rules.moving, [](auto, auto) {}); }, "may not change Position"},
        {[&] { static_cast<void>(world.each(rules.fighters)); }, "may not change Health"},
        {[&] { world.set_tick({1}); }, "set_tick is not allowed"},
        {[&] { parallel_each(world, rules.all, [] {}); }, "parallel_each is not allowed"},
        {[&] { world = World{rules.schema}; }, "not allowed inside a loop"},
        {[&] { static_cast<void>(world.writable_block()); }, "not allowed inside a loop"},
    };
    for (const auto& [action, message] : cases) {
        EXPECT_DEATH(in_body(action), message);
        EXPECT_DEATH(in_const_body(action), message);
    }
    EXPECT_DEATH(in_body([&] { static_cast<void>(hash(reader)); }),
                 "hashing a world is not allowed inside a loop");
}

TEST_P(ParallelDeathTest, LookingUpWhatTheLoopWritesIsMisuse) {
    const char* message = "a parallel loop that writes Health may not look one up";
    const auto read = [](const Health&, const Position&) {};
    EXPECT_DEATH(in_body([&] { static_cast<void>(world.get<const Health>(entity)); }), message);
    EXPECT_DEATH(in_body([&] { static_cast<void>(reader.try_get<Health>(entity)); }), message);
    EXPECT_DEATH(in_body([&] { reader.each(rules.mixed, read); }), message);
    EXPECT_DEATH(in_body([&] { static_cast<void>(reader.each(rules.mixed)); }), message);
    EXPECT_DEATH(in_body([&] { parallel_each(reader, rules.mixed, read); }), message);
    EXPECT_DEATH(in_body([&] { static_cast<void>(reader.get<Score>(entity)); }), "Score is a singleton");
}

TEST_P(ParallelDeathTest, EmittingDirectlyIsMisuse) {
    Simulation simulation{[&](World&, const Context& context) { in_body([&] { context.emit(Spawned{}); }); }};
    EXPECT_DEATH(simulation.step(world, simulation.first_inputs(1)), "emit is not allowed in the body");
}

TEST_P(ParallelDeathTest, FinishingIsMisuse) {
    Simulation simulation{[&](World&, const Context& context) { in_body([&] { context.finish(); }); }};
    EXPECT_DEATH(simulation.step(world, simulation.first_inputs(1)), "finish is not allowed in the body");
}

TEST_P(ParallelDeathTest, ADeferredChangeHasTheMisusesOfADirectOne) {
    world.destroy(entity);
    EXPECT_DEATH(
        parallel_each(world, rules.all, [&](DeferredChanges& changes) { changes.remove<Dead>(entity); }),
        "remove: stale handle");
    EXPECT_DEATH(parallel_each(world, rules.all,
                               [](DeferredChanges& changes) {
                                   changes.add<Dead>({0, 1});
                               }),
                 "already has Dead");
}

TEST_P(ParallelDeathTest, ASchedulerMustRunEachTaskOnce) {
    struct Faulty : Scheduler {
        std::vector<std::size_t> numbers;
        [[nodiscard]] std::size_t thread_count() const override { return 2; }
        void run(std::size_t /*count*/, const std::function<void(std::size_t)>& task) override {
            std::ranges::for_each(numbers, task);
        }
    } scheduler;
    const auto run = [&](std::vector<std::size_t> numbers) {
        scheduler.numbers = std::move(numbers);
        parallel_each(populate(rules, 2, {.scheduler = &scheduler}), rules.all, [] {});
    };
    EXPECT_DEATH(run({0}), "task 1 had not finished");
    EXPECT_DEATH(run({1, 0, 1}), "task 1 was run twice");
    EXPECT_DEATH(run({0, 1, 2}), "each of its 2 tasks once .* task 2 does not exist");
}

} // namespace parallel_test
