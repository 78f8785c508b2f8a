// Random operations on several worlds and a history, each beside a naive model of it.
#include "model.hpp"
#include "support/components.hpp"
#include "support/layouts.hpp"
#include "support/many_components.hpp"
#include "support/test_allocator.hpp"

#include <retick/core/random.hpp>
#include <retick/snapshot/history.hpp>
#include <retick/snapshot/save.hpp>

#include <gtest/gtest.h>

#include <cstring>
#include <variant>

namespace model_test {

using namespace retick;
using namespace support;
using model::Bytes;

/// Large and of an odd size, so that each has a line to itself.
struct Cargo {
    std::array<std::uint8_t, 301> crates;
};
RETICK_COMPONENT(Cargo, crates);

// No group owns these three, so they can lie by entity: a tiny one, a padded one, and one that fills a chunk
// of the hash with fewer than 64 values.
struct Heat {
    std::int16_t degrees;
    std::uint8_t rising;
};
struct Aim {
    std::int64_t angle;
    bool locked;
};
struct Hold {
    std::array<std::uint8_t, 520> crates;
};
/// Where there are groups it has a capacity, so it is packed in both layouts.
struct Flag {
    std::int32_t team;
    std::int32_t raised;
};
RETICK_COMPONENT(Heat, degrees, rising);
RETICK_COMPONENT(Aim, angle, locked);
RETICK_COMPONENT(Hold, crates);
RETICK_COMPONENT(Flag, team, raised);

template <class T>
concept HasCrates = requires { &T::crates; };

template <class T>
std::string name_of() {
    return std::string{detail::type_info_of<T>.name};
}

Bytes packed(auto... fields) {
    Bytes bytes;
    (model::append(bytes, fields), ...);
    return bytes;
}

template <class T>
Bytes bytes_of(const T& value) {
    if constexpr (std::is_empty_v<T>) {
        return {};
    } else if constexpr (HasCrates<T>) {
        return {value.crates.begin(), value.crates.end()};
    } else {
        const auto& [first, second] = value;
        return packed(first, second);
    }
}

struct Shape {
    PoolLayout pools;
    std::uint32_t capacity;
    bool wide_masks;
    bool has_groups; // without them, a schema by entity has no packed pool at all
    int rounds;
};

/// The same schema for the real world and the model.
struct Setup {
    template <class... Ts>
    using GroupOrFilter = std::variant<Group<Ts...>, Filter<Ts...>>;

    explicit Setup(Shape shape)
        : has_groups(shape.has_groups),
          builder(shape.wide_masks ? with_many_components<40>() : SchemaBuilder{}),
          schema((has_groups ? builder.capacity<Flag>(shape.capacity) : builder)
                     .singletons<Score>()
                     .build({.max_entities = shape.capacity, .pools = shape.pools})) {
        if (shape.pools == PoolLayout::by_entity) {
            by_entity = {"Aim", "Health", "Heat", "Hold"};
        }
        if (!has_groups) {
            for (model::Rule& rule : rules) {
                shape.pools == PoolLayout::by_entity ? by_entity.merge(rule.owned) : rule.owned.clear();
            }
        }
    }

    template <class... Ts>
    GroupOrFilter<Ts...> declare(auto... conditions) {
        if (has_groups) {
            return builder.group<Ts...>(conditions...);
        }
        return builder.filter<Ts...>(conditions...);
    }

    bool has_groups;
    SchemaBuilder builder;
    Filter<> all = builder.filter<>();
    Filter<Position> placed = builder.filter<Position>();
    Filter<Health> living = builder.filter<Health>(without<Dead>);
    Filter<Dead> dead = builder.filter<Dead>();
    GroupOrFilter<Position, const Velocity> moving = declare<Position, const Velocity>(without<Frozen>);
    Filter<> thawed = builder.filter<>(without<Frozen>);
    Filter<Velocity, Frozen> stuck = builder.filter<Velocity, Frozen>(with<Health>);
    GroupOrFilter<Cargo, Dead> wrecks = declare<Cargo, Dead>(with<Position>);
    Filter<Heat, Health> feverish = builder.filter<Heat, Health>();
    Filter<Aim, Hold> armed = builder.filter<Aim, Hold>(without<Heat>);
    Filter<Aim, Position, const Heat> mixed = builder.filter<Aim, Position, const Heat>();
    GroupOrFilter<Flag> flags = declare<Flag>(with<Health>, without<Aim>);
    Schema schema;

    model::Names by_entity;
    std::vector<model::Rule> rules{{},
                                   {{"Position"}},
                                   {{"Health"}, {"Dead"}},
                                   {{"Dead"}},
                                   {{"Position", "Velocity"}, {"Frozen"}, {"Position", "Velocity"}},
                                   {{}, {"Frozen"}},
                                   {{"Velocity", "Frozen", "Health"}},
                                   {{"Cargo", "Dead", "Position"}, {}, {"Cargo"}},
                                   {{"Heat", "Health"}},
                                   {{"Aim", "Hold"}, {"Heat"}},
                                   {{"Aim", "Position", "Heat"}},
                                   {{"Flag", "Health"}, {"Aim"}, {"Flag"}}};

    void with_selection(std::size_t rule, auto function) const {
        std::size_t i = 0;
        const auto call = [&]<class Selection>(Selection selection) {
            if constexpr (requires { selection.index(); }) {
                std::visit(function, selection);
            } else {
                function(selection);
            }
        };
        const auto pick = [&](auto... selections) { ((i++ == rule ? call(selections) : void()), ...); };
        pick(all, placed, living, dead, moving, thawed, stuck, wrecks, feverish, armed, mixed, flags);
    }
};

void for_each_type(auto function) {
    std::apply([&](auto... values) { (function(values), ...); },
               std::tuple<Position, Velocity, Health, Cargo, Dead, Frozen, Heat, Aim, Hold, Flag>{});
}

/// Does each operation to a real world and to its model.
class Twins {
public:
    Twins(const Setup& setup, Random& random, const WorldOptions& options)
        : real(setup.schema, options), naive(setup.rules, setup.by_entity), setup_(&setup), random_(&random) {
        naive.singletons["Score"] = bytes_of(Score{});
    }

    World real;
    model::World naive;

    void mutate(int depth = 0) {
        const int choice = random_->below(1000);
        if (choice < 700) {
            choice < 200 ? create() : change_one(choice);
        } else if (choice < 900) {
            real.singleton<Score>().points = choice;
            naive.singletons["Score"] = bytes_of(Score{1, choice});
        } else if (depth == 0 || real.size() < 100) {
            choice < 950 ? change_many(choice) : loop(depth);
        }
    }

    void expect_equal() const {
        std::size_t alive = 0;
        for (std::uint32_t index = 0; index < naive.slots().size(); ++index) {
            const auto& slot = naive.slots()[index];
            const Entity entity = naive.entity(index);
            std::map<std::string, Bytes> found;
            for_each_type([&]<class T>(T) {
                if constexpr (std::is_empty_v<T>) {
                    if (real.has<T>(entity)) {
                        found[name_of<T>()] = {};
                    }
                } else if (const T* value = real.try_get<T>(entity)) {
                    found[name_of<T>()] = bytes_of(*value);
                }
            });
            ASSERT_EQ(real.alive(entity), slot.alive);
            ASSERT_EQ(found, slot.components);
            ASSERT_TRUE(!slot.alive || real.schema().names(real.mask(entity)).size() == found.size());
            alive += slot.alive ? 1 : 0;
        }
        ASSERT_EQ(real.size(), alive);
        for (std::size_t rule = 0; rule < setup_->rules.size(); ++rule) {
            std::vector<Entity> expected;
            std::ranges::transform(naive.members(rule), std::back_inserter(expected),
                                   [&](auto i) { return naive.entity(i); });
            setup_->with_selection(rule, [&](auto selection) {
                EXPECT_EQ(members(real, selection), expected) << "selection " << rule;
                EXPECT_EQ(real.count(selection), expected.size());
            });
        }
    }

private:
    template <class T>
    T draw() {
        const std::int32_t number = random_->below(1000);
        if constexpr (std::is_empty_v<T>) {
            return {};
        } else if constexpr (HasCrates<T>) {
            T cargo{};
            cargo.crates.front() = cargo.crates.back() = static_cast<std::uint8_t>(number);
            return cargo;
        } else {
            return {static_cast<std::int16_t>(number), number % 2 == 0};
        }
    }

    void with_any_type(auto function) {
        int rest = random_->below(10);
        for_each_type([&](auto value) { rest-- == 0 ? function(value) : void(); });
    }

    /// Null if the index that was drawn is dead.
    Entity pick() {
        const auto index = random_->below(static_cast<std::uint32_t>(naive.slots().size()) + 1);
        return index < naive.slots().size() && naive.slots()[index].alive ? naive.entity(index) : Entity{};
    }

    template <class... Ts>
    void create_as(std::size_t count) {
        const std::tuple values{draw<Ts>()...};
        std::vector<Entity> made(count);
        const bool fits = count == 1 ? static_cast<bool>(made[0] = real.create(std::get<Ts>(values)...))
                                     : real.create_many(made, std::get<Ts>(values)...);
        ASSERT_EQ(fits, count <= naive.room(setup_->schema.max_entities()));
        for (std::size_t i = 0; fits && i < count; ++i) {
            ASSERT_EQ(made[i], naive.create({{name_of<Ts>(), bytes_of(std::get<Ts>(values))}...}));
        }
    }

    void create(std::size_t count = 1) {
        switch (random_->below(8)) {
        case 0:
            return create_as<Health, Flag>(count);
        case 1:
            return create_as<Position>(count);
        case 2:
            return create_as<Velocity, Position>(count);
        case 3:
            return create_as<Position, Velocity, Health, Frozen>(count);
        case 4:
            return create_as<Heat, Health>(count);
        case 5:
            return create_as<Aim, Hold>(count);
        case 6:
            return create_as<Position, Heat, Aim>(count);
        default:
            return create_as<Dead, Cargo, Position>(count);
        }
    }

    void change_one(int choice) {
        const Entity entity = pick();
        if (entity && choice < 330) {
            real.destroy(entity);
            naive.destroy(entity.index);
        } else if (entity) {
            with_any_type([&]<class T>(T) { choice < 450 ? remove<T>(entity) : write<T>(entity); });
        }
    }

    template <class T>
    void remove(Entity entity) {
        ASSERT_EQ(real.remove<T>(entity), naive.slots()[entity.index].components.contains(name_of<T>()));
        naive.remove(entity.index, name_of<T>());
    }

    template <class T>
    void write(Entity entity) {
        const T value = draw<T>();
        if (random_->below(2) == 0) {
            ASSERT_TRUE(real.set(entity, value));
        } else if (!real.has<T>(entity)) {
            ASSERT_TRUE(real.add(entity, value));
        } else if constexpr (!std::is_empty_v<T>) {
            real.get<T>(entity) = value;
        }
        naive.set(entity.index, name_of<T>(), bytes_of(value));
    }

    void change_many(int choice) {
        const std::size_t count = random_->below(setup_->schema.max_entities() / 8 + 3);
        std::vector<Entity> some(count);
        std::ranges::generate(some, [&] { return pick(); });
        std::erase(some, Entity{});
        if (choice < 920) {
            create(count);
        } else if (choice < 930) {
            std::ranges::sort(some);
            some.erase(std::unique(some.begin(), some.end()), some.end());
            random_->shuffle(some);
            real.destroy_many(some);
            std::ranges::for_each(some, [&](Entity entity) { naive.destroy(entity.index); });
        } else if (choice < 948) {
            choice % 2 == 0 ? tag<Dead>(some) : tag<Frozen>(some);
        } else {
            with_any_type([&]<class T>(T) {
                real.clear<T>();
                naive.clear(name_of<T>());
            });
        }
    }

    template <class T>
    void tag(const std::vector<Entity>& entities) {
        const bool present = random_->below(2) == 0;
        present ? real.tag_many<T>(entities) : real.untag_many<T>(entities);
        for (const Entity entity : entities) {
            present ? naive.set(entity.index, name_of<T>(), {}) : naive.remove(entity.index, name_of<T>());
        }
    }

    /// Writes through the references after the other changes, so they must have stayed valid.
    void loop(int depth) {
        const std::size_t rule = random_->below(setup_->rules.size());
        naive.begin_loop();
        const auto expected = naive.members(rule);
        auto next = expected.begin();
        const auto skip_leavers = [&] {
            next = std::find_if(next, expected.end(), [&](auto i) { return naive.is_member(rule, i); });
        };
        const auto visit = [&](Entity entity, auto&... values) {
            skip_leavers();
            ASSERT_NE(next, expected.end());
            ASSERT_EQ(entity, naive.entity(*next++));
            for (auto changes = random_->below(expected.size() + 2) < 4 ? 5 : 0; depth < 2 && changes > 0;
                 --changes) {
                mutate(depth + 1);
            }
            (overwrite(entity, values), ...);
        };
        setup_->with_selection(rule, [&](auto selection) {
            if (random_->below(2) == 0) {
                return real.each(selection, visit);
            }
            for (auto member : real.each(selection)) {
                std::apply(visit, member);
            }
        });
        skip_leavers();
        EXPECT_EQ(next, expected.end());
        naive.end_loop();
    }

    template <class T>
    void overwrite(Entity entity, T& value) {
        if constexpr (!std::is_const_v<T>) {
            if (random_->below(20) == 0) {
                value = draw<T>();
                if (real.has<T>(entity)) {
                    naive.set(entity.index, name_of<T>(), bytes_of(value));
                }
            }
        }
    }

    const Setup* setup_;
    Random* random_;
};

void run(Shape shape, std::uint64_t seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const Setup setup{shape};
    Random random{seed};
    TestAllocator allocator{static_cast<int>(seed)};
    std::vector<Twins> worlds;
    for (const bool check_writes : {false, false, true}) {
        worlds.emplace_back(setup, random,
                            WorldOptions{.allocator = &allocator, .check_writes = check_writes});
    }
    History history{3};
    std::map<std::int64_t, model::World> saved;

    for (int round = 0; round < shape.rounds && !testing::Test::HasFailure(); ++round) {
        Twins& twins = worlds[random.below(worlds.size())];
        const Twins& other = worlds[random.below(worlds.size())];
        for (int changes = random.below(2) == 0 ? 2 : random.below(80); changes > 0; --changes) {
            twins.mutate();
        }
        const Tick tick{random.below(4)};
        if (const int choice = random.below(10); choice < 2) {
            twins.real = other.real;
            twins.naive = other.naive;
        } else if (choice == 2 && &twins != &other) {
            std::memcpy(twins.real.writable_block().data(), other.real.block().data(),
                        other.real.block().size());
            twins.naive = other.naive;
        } else if (choice < 6) {
            twins.real.set_tick(tick);
            twins.naive.tick = tick.value;
            history.save(twins.real);
            saved.insert_or_assign(tick.value, twins.naive);
        } else if (choice < 8 && history.find(tick) != nullptr) {
            EXPECT_EQ(hash(*history.find(tick)), saved.at(tick.value).hash());
            ASSERT_TRUE(history.restore(tick, twins.real));
            twins.naive = saved.at(tick.value);
        } else if (choice == 8) {
            ASSERT_TRUE(world_from_bytes(*world_to_bytes(other.real, {.compress = false}), twins.real));
            twins.naive = other.naive;
        }
        twins.expect_equal();
        if (random.below(3) != 0) {
            EXPECT_EQ(hash<Health>(twins.real), twins.naive.hash("Health"));
            EXPECT_EQ(hash(twins.real), twins.naive.hash());
        }
    }
}

using Model = testing::TestWithParam<PoolLayout>;
INSTANTIATE_TEST_SUITE_P(Layouts, Model, both_layouts, layout_name);

TEST_P(Model, AgreesOnSmallWorldsThatFillUp) {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        run({.pools = GetParam(),
             .capacity = 10 + 8 * static_cast<std::uint32_t>(seed),
             .wide_masks = seed % 2 == 0,
             .has_groups = seed % 3 != 0,
             .rounds = 100},
            seed);
    }
}

TEST_P(Model, AgreesOnWorldsOfManyPagesAndChunks) {
    run({.pools = GetParam(), .capacity = 2'500, .wide_masks = false, .has_groups = true, .rounds = 100},
        100);
    run({.pools = GetParam(), .capacity = 2'500, .wide_masks = false, .has_groups = false, .rounds = 100},
        102);
    run({.pools = GetParam(), .capacity = 10'000, .wide_masks = true, .has_groups = true, .rounds = 70}, 101);
}

} // namespace model_test
