// A top-down game: enemies turn towards the nearest hero if one is close, and otherwise circle their homes.
#pragma once

#include <retick/core/math.hpp>
#include <retick/core/random.hpp>
#include <retick/core/vec.hpp>
#include <retick/net/game.hpp>

namespace bench::horde {

using namespace retick;
using namespace retick::literals;

inline constexpr int players = 8;
inline constexpr int field_size = 1000;
/// A circle of this radius is a tenth of the field.
inline constexpr Fixed view_radius = 178.4_fx;

struct Pad {
    std::int8_t x = 0;
    std::int8_t y = 0;
};
RETICK_STRUCT(Pad, x, y);
struct Heroes {
    std::array<Vec2, players> at{};
};
RETICK_COMPONENT(Heroes, at);
struct Body {
    Vec2 at;
    Vec2 velocity;
    Fixed heading;
};
RETICK_COMPONENT(Body, at, velocity, heading);
struct Home {
    Vec2 at;
};
RETICK_COMPONENT(Home, at);

inline void steer(Body& body, const Home& home, const Heroes& heroes) {
    Vec2 goal = rotate(body.at - home.at + Vec2{1, 0}, 2_fx) + home.at - body.at;
    Fixed nearest = 20 * 20;
    for (const Vec2 hero : heroes.at) {
        if (const Fixed distance = dot(hero - body.at, hero - body.at); distance < nearest) {
            nearest = distance;
            goal = hero - body.at;
        }
    }
    body.velocity = body.velocity * 0.9_fx + normalise(goal) * 0.02_fx;
    body.heading = atan2(body.velocity.y, body.velocity.x);
    body.at += body.velocity;
}

inline Game make_game(std::uint32_t count, bool culls) {
    SchemaBuilder builder;
    const auto enemies = builder.singletons<Heroes>().filter<Body, const Home>(without<Culled>);
    const auto bodies = builder.filter<const Body>();
    World world{builder.build({.max_entities = count})};
    Random random{1};
    for (Vec2& hero : world.singleton<Heroes>().at) {
        hero = {random.between(200, field_size - 200), random.between(200, field_size - 200)};
    }
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec2 at{random.fraction() * field_size, random.fraction() * field_size};
        world.create(Body{.at = at}, Home{at});
    }
    const auto step = [enemies](World& stepped, const StepContext<Pad>& context) {
        auto& heroes = stepped.singleton<Heroes>();
        for (const PlayerId player : context.players()) {
            heroes.at.at(player.index) += Vec2{context.input(player).x, context.input(player).y} / 256;
        }
        stepped.each(enemies, [&](Body& body, const Home& home) { steer(body, home, heroes); });
    };
    const auto input = [](PlayerId player, Tick tick) {
        const std::uint64_t bits = Random{static_cast<std::uint64_t>(tick.value), player.index}.next();
        return Pad{static_cast<std::int8_t>(bits), static_cast<std::int8_t>(bits >> 8U)};
    };
    Game game{world, step, input};
    if (culls) {
        game.cull = [bodies, unseen = std::vector<Entity>{}](World& predicted,
                                                             PlayerSet local_players) mutable {
            const Vec2 camera = predicted.singleton<const Heroes>().at.at((*local_players.begin()).index);
            unseen.clear();
            predicted.each(bodies, [&](Entity entity, const Body& body) {
                if (!is_shorter(body.at - camera, {view_radius, 0})) {
                    unseen.push_back(entity);
                }
            });
            predicted.tag_many<Culled>(unseen);
        };
    }
    return game;
}

} // namespace bench::horde
