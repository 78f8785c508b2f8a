// Sweeps a world whose components have every kind of field.
#include "sweeps.hpp"

#include <retick/core/inline_string.hpp>
#include <retick/core/random.hpp>
#include <retick/core/vec.hpp>

namespace probe {
namespace {

using namespace retick;

enum class Errand : std::uint8_t { wait, follow };

struct Order {
    Errand errand = Errand::wait;
    Entity target;
    Vec2 path[2];
};
RETICK_STRUCT(Order, errand, target, path);

struct Unit {
    char initial = '\xe9'; // negative where char is signed
    InlineString<7> name;
    InlineVector<Order, 3> orders;
    float weight = 0;
    Random luck;
};
RETICK_COMPONENT(Unit, initial, name, orders, weight, luck);

struct Body {
    Vec3 position;
    bool grounded = false;
};
RETICK_COMPONENT(Body, position, grounded);

struct Asleep {};
RETICK_COMPONENT(Asleep);

// Emscripten 3.1.6 cannot link a `_fx` literal that stands inside a template.
constexpr Fixed death_chance = 0.03_fx;
constexpr Fixed sleep_chance = 0.1_fx;

/// `Awake` is a Group, which keeps both pools packed, or a Filter, which lets them lie by entity.
template <template <class...> class Awake>
class Village {
public:
    Village() {
        builder_.components<Unit, Body, Asleep>();
        builder_.singletons<Random>();
        units_ = builder_.filter<Unit>();
        if constexpr (is_packed) {
            awake_ = builder_.group<Unit, Body>(without<Asleep>);
        } else {
            awake_ = builder_.filter<Unit, Body>(without<Asleep>);
        }
    }

    [[nodiscard]] Schema schema() {
        return builder_.build(
            {.max_entities = 1000, .pools = is_packed ? PoolLayout::packed : PoolLayout::by_entity});
    }

    void step(World& world) const {
        for (int i = 0; i < 8; ++i) {
            world.create(Unit{.luck = world.singleton<Random>().split()}, Body{});
        }
        world.each(units_, [&](Entity entity, Unit& unit) { live(world, entity, unit); });
        Entity previous;
        world.each(awake_, [&](Entity entity, Unit& unit, Body& body) {
            body.position += Vec3{unit.luck.fraction(), unit.luck.fraction(), -1};
            if (!unit.orders.try_push_back(
                    {Errand::follow, previous, {{body.position.x, body.position.y}}})) {
                unit.orders.erase(unit.orders.begin(), unit.orders.begin() + unit.luck.below(4));
            }
            previous = entity;
        });
        world.set_tick(world.tick() + 1);
    }

private:
    static constexpr bool is_packed = std::is_same_v<Awake<>, Group<>>;

    static void live(World& world, Entity entity, Unit& unit) {
        unit.weight = unit.luck.fraction().to_float();
        if (!unit.name.try_append(std::string_view{"\xc3\xa9t\xc3\xa9"}.substr(unit.luck.below(5U)))) {
            unit.name.clear();
        }
        if (unit.luck.chance(death_chance)) {
            world.destroy(entity);
        } else if (unit.luck.chance(sleep_chance) && !world.remove<Asleep>(entity)) {
            world.add<Asleep>(entity);
        }
    }

    SchemaBuilder builder_;
    Filter<Unit> units_;
    Awake<Unit, Body> awake_;
};

Hash sweep(auto village) {
    World world{village.schema()};
    World past = world;
    Results results;
    results.add(schema_hash(world.schema()).value);
    for (int round = 0; round < 100; ++round) {
        past = world;
        world.singleton<Random>().next(); // a wrong prediction
        village.step(world);
        world = past;
        village.step(world);
        results.add(hash(world).value);
    }
    return results.hash();
}

} // namespace

Hash sweep_world(PoolLayout pools) {
    return pools == PoolLayout::packed ? sweep(Village<Group>{}) : sweep(Village<Filter>{});
}

} // namespace probe
