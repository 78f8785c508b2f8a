// A whole game tick in an aged world, by itself and in a frame of rollback.
#include "game_tick.hpp"
#include "harness.hpp"

#ifdef RETICK_BENCH_ENTT
#include "entt_history.hpp"
#endif

#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>

#include <benchmark/benchmark.h>

namespace bench::game {
namespace {

using retick::PoolLayout;

constexpr std::int64_t rollback_depth = 8;

enum class Form { callback, range_for };

template <PoolLayout Pools, Form Loops, class... Systems>
class RetickTick : public Workload {
public:
    RetickTick(std::uint32_t count, Scenario<Systems...> scenario)
        : world_(builder_.components<Team, Motion, Heading, Weapon>().build(
              {.max_entities = count, .pools = Pools})) {
        const auto create = [&](const Unit& unit) {
            const retick::Entity entity = world_.create(unit.place, Bounds{}, unit.vitals, unit.team);
            const auto add = [&](const auto& value) { return value && world_.add(entity, *value); };
            add(unit.motion), add(unit.heading), add(unit.weapon);
            return entity;
        };
        populate_aged(count, scenario.moving_percent, create,
                      [&](retick::Entity entity) { world_.destroy(entity); });
    }

    void run() override {
        std::apply([&](auto... filters) { (run_system<Systems>(filters), ...); }, filters_);
    }
    std::uint64_t result() override {
        std::uint64_t sum = 0;
        world_.each(checked_, [&](const Place& place, const Bounds& bounds, const Vitals& vitals) {
            sum += checksum(place, bounds, vitals);
        });
        return sum;
    }

    void save(std::int64_t tick) {
        world_.set_tick({tick});
        history_.save(world_);
    }
    void restore(std::int64_t tick) { static_cast<void>(history_.restore({tick}, world_)); }
    [[nodiscard]] retick::Hash hash(std::int64_t tick) const { return retick::hash(*history_.find({tick})); }

private:
    template <class... Components>
    static auto declare(retick::SchemaBuilder& builder, Over<Components...> /*system*/) {
        return builder.filter<Components...>();
    }

    template <class System, class... Components>
    [[gnu::noinline]] void run_system(retick::Filter<Components...> filter) {
        if constexpr (Loops == Form::callback) {
            world_.each(filter, System{});
        } else if constexpr (sizeof...(Components) == 1) {
            for (auto [entity, a] : world_.each(filter)) {
                System{}(a);
            }
        } else if constexpr (sizeof...(Components) == 2) {
            for (auto [entity, a, b] : world_.each(filter)) {
                System{}(a, b);
            }
        } else {
            for (auto [entity, a, b, c] : world_.each(filter)) {
                System{}(a, b, c);
            }
        }
    }

    retick::SchemaBuilder builder_;
    std::tuple<decltype(declare(builder_, Systems{}))...> filters_{declare(builder_, Systems{})...};
    retick::Filter<const Place, const Bounds, const Vitals> checked_ =
        builder_.filter<const Place, const Bounds, const Vitals>();
    retick::World world_;
    retick::History history_{rollback_depth + 1};
};

/// A set of vectors for each combination of components, which is the most that a world could hope for.
template <class... Systems>
class ArraysTick : public Workload {
public:
    ArraysTick(std::uint32_t count, Scenario<Systems...> scenario) {
        for (const Unit& unit : populate_aged(
                 count, scenario.moving_percent, [](const Unit& made) { return made; }, [](const Unit&) {})) {
            Table& table =
                tables_[(unit.motion ? 1U : 0U) + (unit.heading ? 2U : 0U) + (unit.weapon ? 4U : 0U)];
            const auto add = [&]<class T>(const std::optional<T>& value) {
                if (value) {
                    column<T>(table).push_back(*value);
                }
            };
            add(std::optional{unit.place}), add(std::optional{Bounds{}}), add(std::optional{unit.vitals});
            add(std::optional{unit.team}), add(unit.motion), add(unit.heading), add(unit.weapon);
        }
    }

    void run() override { (run_system(Systems{}, Systems{}), ...); }
    std::uint64_t result() override {
        std::uint64_t sum = 0;
        run_system([&](const auto&... components) { sum += checksum(components...); },
                   Over<Place, Bounds, Vitals>{});
        return sum;
    }

private:
    template <class... Components>
    using Vectors = std::tuple<std::vector<Components>...>;
    using Table = Vectors<Place, Bounds, Vitals, Team, Motion, Heading, Weapon>;

    template <class T>
    static std::vector<std::remove_const_t<T>>& column(Table& table) {
        return std::get<std::vector<std::remove_const_t<T>>>(table);
    }

    template <class... Components>
    static void run_arrays(auto system, std::size_t count, Components* __restrict... arrays) {
        for (std::size_t i = 0; i < count; ++i) {
            system(arrays[i]...);
        }
    }

    template <class... Components>
    [[gnu::noinline]] void run_system(auto system, Over<Components...> /*components*/) {
        for (Table& table : tables_) {
            run_arrays(system, std::min({column<Components>(table).size()...}),
                       column<Components>(table).data()...);
        }
    }

    std::array<Table, 8> tables_;
};

#ifdef RETICK_BENCH_ENTT

/// Uses views. The systems share their components, and a storage can be owned by only one group.
template <class... Systems>
class EnttTick : public Workload {
public:
    EnttTick(std::uint32_t count, Scenario<Systems...> scenario) : history_(rollback_depth + 1, count) {
        const auto create = [&](const Unit& unit) {
            const entt::entity entity = registry_.create();
            const auto add = [&]<class T>(const std::optional<T>& value) {
                if (value) {
                    registry_.emplace<T>(entity, *value);
                }
            };
            add(std::optional{unit.place}), add(std::optional{Bounds{}}), add(std::optional{unit.vitals});
            add(std::optional{unit.team}), add(unit.motion), add(unit.heading), add(unit.weapon);
            return entity;
        };
        populate_aged(count, scenario.moving_percent, create,
                      [&](entt::entity entity) { registry_.destroy(entity); });
    }

    void run() override { (run_system(Systems{}, Systems{}), ...); }
    std::uint64_t result() override {
        std::uint64_t sum = 0;
        registry_.view<Place, Bounds, Vitals>().each(
            [&](const Place& place, const Bounds& bounds, const Vitals& vitals) {
                sum += checksum(place, bounds, vitals);
            });
        return sum;
    }

    void save(std::int64_t tick) { history_.save(tick, registry_); }
    void restore(std::int64_t tick) { history_.restore(tick, registry_); }
    [[nodiscard]] retick::Hash hash(std::int64_t tick) const { return history_.hash(tick); }

private:
    template <class... Components>
    [[gnu::noinline]] void run_system(auto system, Over<Components...> /*components*/) {
        registry_.view<Components...>().each(system);
    }

    entt::registry registry_;
    EnttHistory<Place, Bounds, Vitals, Team, Motion, Heading, Weapon> history_;
};

#endif

/// Each frame goes back seven ticks and ends one tick later than the last, as a match does.
template <class Side>
class WithRollback : public Side {
public:
    WithRollback(std::uint32_t count, auto scenario) : Side(count, scenario) { advance(); }

    void run() override {
        tick_ -= rollback_depth - 1;
        this->restore(tick_);
        advance();
        benchmark::DoNotOptimize(this->hash(tick_ - rollback_depth + 1));
    }

private:
    void advance() {
        for (std::int64_t i = 0; i < rollback_depth; ++i) {
            Side::run();
            this->save(++tick_);
        }
    }

    std::int64_t tick_ = 0;
};

template <class Side>
void add_side(const std::string& name, const std::string& implementation, auto scenario) {
    add(name, implementation, usual_sizes,
        [scenario](std::uint32_t entities) { return std::make_unique<Side>(entities, scenario); });
}

template <class... Systems>
void add_tick(const std::string& name, Scenario<Systems...> scenario) {
    add_side<ArraysTick<Systems...>>(name, "arrays", scenario);
    add_side<RetickTick<PoolLayout::packed, Form::callback, Systems...>>(name, "retick", scenario);
    add_side<RetickTick<PoolLayout::by_entity, Form::callback, Systems...>>(name, "retick_by_entity",
                                                                            scenario);
#ifdef RETICK_BENCH_ENTT
    add_side<EnttTick<Systems...>>(name, "entt", scenario);
#endif
}

template <class... Systems>
void add_range_and_rollback(Scenario<Systems...> scenario) {
    using Packed = RetickTick<PoolLayout::packed, Form::callback, Systems...>;
    using ByEntity = RetickTick<PoolLayout::by_entity, Form::callback, Systems...>;
    add_side<Packed>("systems_range", "callback", scenario);
    add_side<ByEntity>("systems_range", "callback_by_entity", scenario);
    add_side<RetickTick<PoolLayout::packed, Form::range_for, Systems...>>("systems_range", "retick",
                                                                          scenario);
    add_side<RetickTick<PoolLayout::by_entity, Form::range_for, Systems...>>("systems_range",
                                                                             "retick_by_entity", scenario);
    add_side<WithRollback<Packed>>("systems_rollback", "retick", scenario);
    add_side<WithRollback<ByEntity>>("systems_rollback", "retick_by_entity", scenario);
#ifdef RETICK_BENCH_ENTT
    add_side<WithRollback<EnttTick<Systems...>>>("systems_rollback", "entt", scenario);
#endif
}

} // namespace
} // namespace bench::game

void bench::add_systems_cases() {
    game::add_tick("systems", game::whole_tick);
    game::add_tick("systems_sparse", game::few_movers);
    game::add_range_and_rollback(game::whole_tick);
}
