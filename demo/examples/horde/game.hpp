// Eight heroes hold out against thousands of enemies, seen from above. A tile is one unit.
#pragma once

#include <retick/core/culling.hpp>
#include <retick/core/random.hpp>
#include <retick/core/systems.hpp>
#include <retick/navigation/navigation.hpp>
#include <retick/navigation/tiled.hpp>
#include <retick/net/game.hpp>
#include <retick/physics/physics.hpp>

namespace horde {

using retick::Agent, retick::Body, retick::Culled, retick::Transform;
using retick::Entity, retick::Fixed, retick::Vec2, retick::World;
using namespace retick::literals;

// clang-format off
struct Hero { retick::PlayerId player; std::int32_t health = 100; };
struct Enemy { std::int32_t health = 0; };
struct Bullet { std::int32_t damage = 0; };
struct Siege { std::array<Entity, 8> heroes{}; std::int32_t enemies = 0, kills = 0, deaths = 0; };
struct Input { Vec2 move, aim; bool rifle = false; };
struct Death { retick::PlayerId player; };
RETICK_COMPONENT(Hero, player, health);
RETICK_COMPONENT(Enemy, health);
RETICK_COMPONENT(Bullet, damage);
RETICK_COMPONENT(Siege, heroes, enemies, kills, deaths);
RETICK_STRUCT(Input, move, aim, rifle);
RETICK_STRUCT(Death, player);

struct Assets {
    retick::Prefabs prefabs;
    retick::Physics physics;
    retick::Navigation navigation;
};
// clang-format on

using Context = retick::StepContext<Input, Assets>;

inline constexpr std::uint32_t enemy_layer = 2;
inline constexpr int level_size = 192;
inline constexpr Vec2 view{16, 9}; // from a hero to the corner of its screen

inline Vec2 start_of(retick::PlayerId player) {
    return Vec2{level_size / 2, level_size / 2} + rotate(Vec2{50, 0}, retick::pi * player.index / 4);
}

/// New enemies take the place of the dead, out of sight of the hero whom they hunt.
inline void arrive(World& world, const Context& context, retick::Filter<const Transform> enemies) {
    const retick::Prefabs& prefabs = context.assets().prefabs;
    Siege& siege = world.singleton<Siege>();
    for (const retick::PlayerId player : context.joined()) {
        siege.heroes[player.index % 8] =
            spawn(world, prefabs["hero"], Hero{player}, Transform{start_of(player)});
    }
    retick::Random random{static_cast<std::uint64_t>(context.tick().value)};
    for (int i = 0; i < 100 && std::cmp_less(world.count(enemies), siege.enemies); ++i) {
        const Entity hero = siege.heroes[random.below(8U)];
        const Vec2 at{random.between(1, level_size - 1), random.between(1, level_size - 1)};
        if (hero && !is_shorter(at - world.get<const Transform>(hero).position, view)) {
            world.get<Agent>(spawn(world, prefabs[i % 10 == 0 ? "brute" : "runner"], Transform{at})).target =
                hero;
        }
    }
}

inline void hurt(World& world, Entity entity, std::int32_t damage) {
    if (!world.has<Enemy>(entity)) {
        return;
    }
    world.get<Enemy>(entity).health -= damage;
    if (world.get<Enemy>(entity).health <= 0) {
        world.destroy(entity);
        ++world.singleton<Siege>().kills;
    }
}

inline void fight(World& world, const Context& context, retick::Filter<Hero, Transform> heroes) {
    const retick::Physics& physics = context.assets().physics;
    world.each(heroes, [&](Entity entity, Hero& hero, Transform& place) {
        const Input input = context.input(hero.player);
        physics.move_and_slide(world, context, entity, clamp_length(input.move, 1) * 6);
        const Vec2 aim = normalise(input.aim);
        if (aim != Vec2{} && input.rifle) {
            const auto hit = physics.raycast(world, place.position, aim * view.x, {.ignore = entity});
            context.debug().line(place.position, hit ? hit->point : place.position + aim * view.x,
                                 retick::DebugColour::red);
            hurt(world, hit ? hit->entity : Entity{}, 5);
        } else if (aim != Vec2{} && context.tick().value % 4 == 0) {
            spawn(world, context.assets().prefabs["bullet"], Transform{place.position},
                  Body{.velocity = aim * 30});
        }
        if (!physics.overlap(world, retick::Circle{0.6_fx}, place, {.mask = enemy_layer}).is_free() &&
            --hero.health == 0) {
            context.emit(Death{hero.player});
            ++world.singleton<Siege>().deaths;
            hero.health = 100;
            place.position = start_of(hero.player);
        }
    });
}

inline void move(World& world, const Context& context) {
    context.assets().navigation.step(world, context);
    context.assets().physics.step(world, context);
    for (const retick::ContactBegan& contact : retick::Physics::began(world)) {
        for (const auto& [own, other] : {std::pair{contact.a, contact.b}, std::pair{contact.b, contact.a}}) {
            if (const Bullet* const bullet = world.try_get<const Bullet>(own)) {
                hurt(world, other, bullet->damage);
                world.destroy(own);
            }
        }
    }
    context.assets().physics.draw(world, context.debug());
}

/// Tags the enemies that lie off the screens of this peer's players.
inline void cull(World& world, retick::PlayerSet local_players) {
    retick::InlineVector<Vec2, 8> eyes;
    for (const retick::PlayerId player : local_players) {
        if (const auto* const place =
                world.try_get<const Transform>(world.singleton<const Siege>().heroes[player.index % 8])) {
            eyes.push_back(place->position);
        }
    }
    std::vector<Entity> unseen;
    std::as_const(world).each(world.schema().filter<const Transform>(retick::with<Enemy>),
                              [&](Entity enemy, const Transform& place) {
                                  const auto sees = [&](Vec2 eye) {
                                      return abs(place.position.x - eye.x) < view.x + 1 &&
                                             abs(place.position.y - eye.y) < view.y + 1;
                                  };
                                  if (std::ranges::none_of(eyes, sees)) {
                                      unseen.push_back(enemy);
                                  }
                              });
    world.tag_many<Culled>(unseen);
}

inline retick::Result<retick::Game> make_game(const std::filesystem::path& data, std::int32_t enemies) {
    retick::SchemaBuilder builder;
    retick::register_physics(builder.components<Bullet>().singletons<Siege>());
    retick::register_navigation(builder);
    retick::Systems<Context> systems;
    systems.add("arrive", arrive, builder.filter<const Transform>(retick::with<Enemy>))
        .add("move", move)
        .add("fight", fight, builder.filter<Hero, Transform>());
    World world{builder.build()};
    world.singleton<Siege>().enemies = enemies;

    const auto prefabs = retick::load_prefabs(data / "prefabs.jsonc", world.schema());
    const auto level =
        prefabs ? retick::load_level(data / "ruins.tmx", *prefabs, {.pixels_per_unit = 16}) : prefabs.error();
    const auto plan = level ? retick::terrain_plan(*level, "walls") : level.error();
    const auto terrain = plan ? retick::Terrain::build(*plan) : plan.error();
    const auto grid = terrain ? retick::navigation_grid(*level, "walls") : terrain.error();
    const auto navigation = grid ? retick::Navigation::build(*grid) : grid.error();
    const auto place = [&](Entity entity, const retick::LevelObject& object) {
        teleport(world, entity, {object.shape.position});
    };
    if (const auto spawned = navigation ? spawn_objects(world, *level, place) : navigation.error();
        !spawned) {
        return spawned.error();
    }
    return retick::Game{
        .world = world,
        .step = {systems, Assets{*prefabs, retick::Physics{{.terrain = *terrain}}, *navigation}},
        .cull = cull};
}

} // namespace horde
