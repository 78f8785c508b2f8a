// Sprites that follow their entities through rollbacks.
#include <retick/core/stable_id.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/net/view.hpp>

#include <gtest/gtest.h>

#include <map>

namespace view_test {

using namespace retick;
using namespace std::chrono_literals;

struct Place {
    Vec2 at;
};
RETICK_COMPONENT(Place, at);
struct Monster {
    Tick born;
    Entity last; ///< The one before it, so that its values hold a handle that shifts too.
};
RETICK_COMPONENT(Monster, born, last);
struct Bullet {};
RETICK_COMPONENT(Bullet);
struct Input {
    std::int8_t speed = 0;
    bool fire = false;
};
RETICK_STRUCT(Input, speed, fire);

/// The host's player steers a hero and fires. A monster is born on every third tick, whatever anyone does.
struct Field {
    explicit Field(bool culls) {
        world.create(Place{});
        const auto step = [hero = hero, monsters = monsters](World& stepped,
                                                             const StepContext<Input>& context) {
            stepped.get<Place>(hero).at.x += context.input({}).speed;
            if (context.input({}).fire) {
                stepped.create(Bullet{});
            }
            Monster newest;
            stepped.each(monsters, [&](Entity entity, const Monster& monster) {
                newest = monster.born >= newest.born ? Monster{monster.born, entity} : newest;
            });
            if (context.tick().value % 3 == 0) {
                stepped.create(Monster{context.tick(), newest.last}, Place{});
            }
        };
        const auto input = [](PlayerId, Tick tick) {
            return Input{static_cast<std::int8_t>(tick.value / 40 % 2 == 0 ? 4 : -4), tick.value % 7 == 0};
        };
        Game game{world, step, input};
        if (culls) {
            game.cull = [](World& predicted, PlayerSet) { predicted.create(Culled{}); };
        }
        host.emplace(
            *Session::host(listener, game, {.match = {.end_tick = Tick{400}, .adaptive_delay = false}}));
        client.emplace(*Session::join(dialler, game, {.local = {.track_entities = true}}));
    }

    bool run_frame(Time frame = 16'667us) {
        network.advance(frame);
        host->update(network.now());
        client->update(network.now());
        return client->ending() == nullptr && network.now() < 60s;
    }

    SchemaBuilder builder;
    Filter<const Monster> monsters = builder.filter<const Monster>();
    Filter<Place> heroes = builder.filter<Place>(without<Monster>);
    World world{builder.components<Bullet, Culled>().build()};
    Entity hero{0, 1};
    SimulatedNetwork network{1, {.latency = 100ms}};
    SimulatedTransport listener = network.listen();
    SimulatedTransport dialler = network.connect();
    std::optional<Session> host;
    std::optional<Session> client;
};

TEST(View, MakesOneSpriteForEachMonsterHoweverOftenItsHandleChanges) {
    for (const bool culls : {false, true}) {
        Field field{culls};
        std::map<Tick, int> made;
        View<std::unique_ptr<Tick>, Place> sprites{
            field.monsters, &Place::at, [&](const World& world, Entity entity) {
                ++made[world.get<Monster>(entity).born];
                return std::make_unique<Tick>(world.get<Monster>(entity).born);
            }};
        std::size_t moves = 0;
        while (field.run_frame()) {
            sprites.update(*field.client, 1.0F / 60);
            moves += field.client->entity_changes().moved.size();
            const World& world = field.client->world();
            ASSERT_EQ(std::distance(sprites.begin(), sprites.end()), world.count(field.monsters));
            for (const auto& [entity, born, at] : sprites) {
                ASSERT_EQ(*born, world.get<Monster>(entity).born);
                ASSERT_EQ(sprites.find(entity)->object, born);
            }
        }
        EXPECT_GT(moves, 50U);
        EXPECT_EQ(made.size(), 134U);
        EXPECT_TRUE(std::ranges::all_of(made, [](const auto& each) { return each.second == 1; }));
    }
}

TEST(View, ThatIsUpdatedTwiceOrTooRarelyPutsNoSpriteOnAnotherEntity) {
    Field field{true};
    View<Tick, Place> sprites{field.monsters, &Place::at, [](const World& world, Entity entity) {
                                  return world.get<Monster>(entity).born;
                              }};
    for (int frame = 0; field.run_frame(); ++frame) {
        for (int calls = frame % 3; calls > 0; --calls) {
            sprites.update(*field.client, 0);
            for (const auto& [entity, born, at] : sprites) {
                ASSERT_EQ(born, field.client->world().get<Monster>(entity).born);
            }
        }
    }
}

TEST(View, KeepsTheSpriteOfAnEntityWithAStableIdThoughItsPlaceWasMispredicted) {
    SchemaBuilder builder;
    register_stable_ids(builder);
    const auto bullets = builder.filter<const Place>();
    const auto step = [](World& world, const StepContext<Input>& context) {
        if (context.tick().value % 10 == 0) {
            assign_stable_id(world, world.create(Place{{context.input({}).speed, 0}}), 1);
        }
    };
    const Game game{World{builder.build()}, step,
                    [](PlayerId, Tick tick) { return Input{static_cast<std::int8_t>(tick.value)}; }};
    SimulatedNetwork network{1, {.latency = 100ms}};
    SimulatedTransport listener = network.listen();
    SimulatedTransport dialler = network.connect();
    Session host = *Session::host(listener, game, {.match = {.end_tick = Tick{200}}});
    Session client = *Session::join(dialler, game, {.local = {.track_entities = true}});
    int made = 0;
    View<int, Place> sprites{bullets, &Place::at, [&](const World&, Entity) { return ++made; }};
    std::size_t replaced = 0;
    while (client.ending() == nullptr && network.now() < 60s) {
        network.advance(16ms);
        host.update(network.now());
        client.update(network.now());
        sprites.update(client, 0.016F);
        replaced += client.entity_changes().replaced.size();
    }
    EXPECT_GT(replaced, 20U);
    EXPECT_EQ(made, 20);
}

TEST(View, GlidesWhereARollbackMakesTheEntityJump) {
    for (const Time frame : {7'000us, 16'667us, 33'000us}) {
        Field field{false};
        const auto make = [](const World&, Entity) { return 0; };
        View<int, Place> smooth{field.heroes, &Place::at, make, {.correction_half_life = 0.1F}};
        View<int, Place> abrupt{field.heroes, &Place::at, make, {.correction_half_life = 0}};
        const float seconds = std::chrono::duration<float>{frame}.count();
        std::array<float, 2> last{};
        std::array<float, 2> longest{};
        while (field.run_frame(frame)) {
            for (std::size_t i = 0; auto* view : {&smooth, &abrupt}) {
                view->update(*field.client, seconds);
                const float x = view->find(field.hero)->at.x;
                longest.at(i) = std::max(longest.at(i), std::abs(x - std::exchange(last.at(i), x)));
                ++i;
            }
            const float now = field.client->world().get<Place>(field.hero).at.x.to_float();
            const float before = field.client->previous_world().get<Place>(field.hero).at.x.to_float();
            ASSERT_NEAR(last[1], before + (now - before) * field.client->blend(), 1e-3);
        }
        // The hero's own speed, and the share of a correction of 48 that a frame takes back.
        EXPECT_LT(longest[0], 1.2F * (240 * seconds + 48 * (1 - std::exp2(-seconds / 0.1F))))
            << frame.count();
        EXPECT_GT(longest[1], 28) << frame.count();
    }
}

TEST(View, DropsAMemberThatLeavesAndDoesNotBlendATeleport) {
    Field field{false};
    View<int, Place> view{
        field.heroes, &Place::at, [](const World&, Entity) { return 0; }, {.longest_move = 10}};
    World next = field.world;
    next.get<Place>(field.hero).at = {8, 0};
    view.update({field.world, next, 0.25F}, 0);
    EXPECT_EQ(view.find(field.hero)->at.x, 2);
    next.get<Place>(field.hero).at = {80, 0};
    view.update({field.world, next, 0.25F}, 0);
    EXPECT_EQ(view.find(field.hero)->at.x, 80);
    next.add(field.hero, Monster{});
    view.update({field.world, next}, 0);
    EXPECT_EQ(view.begin(), view.end());
}

} // namespace view_test
