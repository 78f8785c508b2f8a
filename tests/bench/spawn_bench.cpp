// Spawning prefabs, beside creating the same entities in code.
#include "harness.hpp"

#include <retick/content/prefabs.hpp>
#include <retick/core/hierarchy.hpp>
#include <retick/core/list.hpp>
#include <retick/core/step.hpp>
#include <retick/core/vec.hpp>
#include <retick/snapshot/hash.hpp>

namespace bench {
namespace spawning {

using retick::Entity, retick::Vec2, retick::World;

// clang-format off
struct Place { Vec2 at; };
struct Speed { Vec2 velocity; };
struct Damage { std::int32_t points = 0; };
struct Hostile {};
struct Gun { Entity barrel; };
struct Patrol { retick::List<Vec2> stops; };
// clang-format on
RETICK_COMPONENT(Place, at);
RETICK_COMPONENT(Speed, velocity);
RETICK_COMPONENT(Damage, points);
RETICK_COMPONENT(Hostile);
RETICK_COMPONENT(Gun, barrel);
RETICK_COMPONENT(Patrol, stops);

constexpr const char* prefabs_text = R"({
  "bullet": { "Place": {}, "Speed": [3, 4], "Damage": 10, "Hostile": true },
  "tank": { "extends": "bullet", "Gun": "barrel", "Patrol": [[1, 2], [3, 4], [5, 6]], "children": { "barrel": { "Place": [0, 1] } } }
})";

template <bool IsTank>
void make(World& world, const retick::Prefabs& prefabs, Place place) {
    constexpr retick::PrefabId id = retick::PrefabId::of(IsTank ? "tank" : "bullet");
    spawn(world, prefabs[id], place);
}

void create_bullet(World& world, const retick::Prefabs& /*prefabs*/, Place place) {
    world.create(place, Speed{{3, 4}}, Damage{10}, Hostile{});
}

void create_tank(World& world, const retick::Prefabs& /*prefabs*/, Place place) {
    const Entity tank = world.create(place, Speed{{3, 4}}, Damage{10}, Hostile{}, Gun{}, Patrol{});
    const Entity barrel = world.get<Gun>(tank).barrel = world.create(Place{{0, 1}});
    world.edit(world.get<Patrol>(tank).stops).assign(std::array{Vec2{1, 2}, Vec2{3, 4}, Vec2{5, 6}});
    static_cast<void>(set_parent(world, barrel, tank));
}

/// Only the step that makes the entities is timed, and not emptying the world.
template <auto Make>
class Spawning final : public Workload {
public:
    explicit Spawning(std::uint32_t count)
        : empty_(schema(count)), world_(empty_),
          simulation_(
              [count](World& world, const retick::StepContext<retick::None, retick::Prefabs>& context) {
                  for (std::uint32_t i = 0; i < count; ++i) {
                      Make(world, context.assets(), Place{{i, 2}});
                  }
              },
              *retick::load_prefabs({"a.json", {{"a.json", prefabs_text}}}, empty_.schema())) {}

    void run() override {
        world_ = empty_;
        const auto start = std::chrono::steady_clock::now();
        simulation_.step(world_, inputs_);
        time_ = std::chrono::steady_clock::now() - start;
    }
    std::uint64_t result() override { return hash(world_).value; }
    [[nodiscard]] std::chrono::duration<double> own_time() const override { return time_; }

private:
    static retick::Schema schema(std::uint32_t count) {
        retick::SchemaBuilder builder;
        static_cast<void>(builder.components<Damage, Hostile, Gun, Patrol, retick::Hierarchy>()
                              .filter<Place, const Speed>());
        return builder.build({.max_entities = 2 * count});
    }

    World empty_;
    World world_;
    retick::Simulation simulation_;
    retick::TickInputs inputs_ = simulation_.first_inputs(1);
    std::chrono::duration<double> time_{};
};

} // namespace spawning

void add_spawn_cases() {
    using namespace spawning;
    add<Spawning<create_bullet>>("spawn", "create", {10'000}, Timing::own);
    add<Spawning<make<false>>>("spawn", "retick_by_entity", {10'000}, Timing::own);
    add<Spawning<create_tank>>("spawn_subtree", "create", {10'000}, Timing::own);
    add<Spawning<make<true>>>("spawn_subtree", "retick_by_entity", {10'000}, Timing::own);
}

} // namespace bench
