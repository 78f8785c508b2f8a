// The code that docs/guide/frames.md shows, and the view of docs/guide/drawing.md.
#include <retick/core/frame_times.hpp>
#include <retick/core/systems.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/net/sync_test.hpp>
#include <retick/net/view.hpp>
#include <retick/snapshot/hash.hpp>

#include <gmock/gmock.h>

namespace frames_test {

using namespace std::chrono_literals;
using retick::Entity;
using retick::World;

struct Position {
    retick::Vec2 at;
};
RETICK_COMPONENT(Position, at);
struct Hero {
    retick::PlayerId player;
};
RETICK_COMPONENT(Hero, player);
struct Enemy {};
RETICK_COMPONENT(Enemy);
struct Plans {
    std::int32_t count = 0;
};
RETICK_COMPONENT(Plans, count);

using Context = retick::StepContext<retick::None>;

struct Sprite {
    float x = 0;
};

void march(World& world, const Context& /*context*/, retick::Filter<Position> enemies) {
    world.each(enemies, [](Position& position) { position.at.y += retick::Fixed{1} / 16; });
}

void plan_routes(World& world) {
    ++world.singleton<Plans>().count;
}

void think(World& world, const Context& context) {
    if (!context.is_predicted()) {
        plan_routes(world);
    }
}

TEST(FramesPage, ACulledGameIsDrawnAndProfiled) {
    retick::SchemaBuilder builder;
    builder.singletons<Plans>();
    const auto heroes = builder.filter<const Hero, const Position>();
    const auto enemies = builder.filter<Position>(retick::with<Enemy>, retick::without<retick::Culled>);
    const auto all_enemies = builder.filter<const Position>(retick::with<Enemy>);
    World start{builder.build()};
    for (const retick::PlayerId player : retick::PlayerSet::first(2)) {
        start.create(Hero{player}, Position{{100 * player.index, 0}});
        start.create(Enemy{}, Position{{100 * player.index + 5, 0}});
    }
    retick::Systems<Context> systems;
    systems.add("march", march, enemies).add("think", think);
    retick::Game game{start, systems};

    game.cull = [=](World& world, retick::PlayerSet local_players) {
        std::vector<retick::Vec2> cameras;
        world.each(heroes, [&](const Hero& hero, const Position& position) {
            if (local_players.contains(hero.player)) {
                cameras.push_back(position.at);
            }
        });
        std::vector<Entity> unseen;
        std::as_const(world).each(enemies, [&](Entity enemy, const Position& position) {
            const auto sees = [&](retick::Vec2 camera) { return is_shorter(position.at - camera, {30, 0}); };
            if (std::ranges::none_of(cameras, sees)) {
                unseen.push_back(enemy);
            }
        });
        world.tag_many<retick::Culled>(unseen);
    };
    ASSERT_TRUE(retick::SyncTest{game}.run(20));

    retick::SimulatedNetwork network{1, {.latency = 80ms}};
    auto listener = network.listen();
    auto dialler = network.connect();
    auto host = *retick::Session::host(listener, game, {.match = {.end_tick = retick::Tick{160}}});
    auto session = *retick::Session::join(dialler, game, {.local = {.track_entities = true}});
    std::vector<float> drawn;
    const auto draw = [&](const Sprite& /*sprite*/, float x, float /*y*/) { drawn.push_back(x); };
    const auto make_sprite = [](const World& /*world*/, Entity /*entity*/) { return Sprite{}; };

    retick::View<Sprite, Position> sprites{all_enemies, &Position::at, make_sprite};
    retick::FrameTimes times;
    for (int frame = 0; frame < 1000 && session.ending() == nullptr; ++frame) {
        network.advance(16ms);
        const retick::Time now = network.now();
        const float seconds = 0.016F;
        host.update(now);
        {
            const retick::ProfileScope profiling{times};
            session.update(now);
        }
        drawn.clear();
        sprites.update(session, seconds);
        for (auto& [entity, sprite, at] : sprites) {
            draw(sprite, at.x, at.y);
        }
        if (frame == 100) {
            EXPECT_THAT(drawn, testing::UnorderedElementsAre(5, 105));
            EXPECT_TRUE(session.world().has<retick::Culled>({1, 1}));
        }
    }
    EXPECT_EQ(session.world().singleton<Plans>().count, 160);
    EXPECT_EQ(session.world().get<Position>({1, 1}).at.y, 10);
    EXPECT_EQ(times.calls(retick::Zone::system), 2 * times.calls(retick::Zone::step));
    EXPECT_THAT(to_string(times), testing::ContainsRegex("1.00 +[0-9.]+  update\n.*    march\n.*  cull\n"));
}

} // namespace frames_test
