// The code that docs/guide/sessions.md and docs/guide/drawing.md show.
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>

#include <gtest/gtest.h>

#include <map>

namespace netcode_test {

using namespace std::chrono_literals;

struct Ship {
    retick::PlayerId player;
    std::int32_t x = 0;
};
RETICK_COMPONENT(Ship, player, x);

struct Input {
    std::int8_t steer = 0;
    retick::Button fire;
};
RETICK_STRUCT(Input, steer, fire);

struct Shot {
    std::int32_t x = 0;
};
RETICK_STRUCT(Shot, x);

struct Warp {
    std::int16_t x = 0;
};
RETICK_STRUCT(Warp, x);

Input read_pad(retick::PlayerId player, retick::Tick tick) {
    return {1, (tick.value + player.index) % 10 == 0};
}

retick::Game make_game(std::uint32_t capacity = 16) {
    retick::SchemaBuilder builder;
    builder.components<Ship>();
    const auto ships = builder.filter<Ship>();
    const retick::World start{builder.build({.max_entities = capacity})};

    const auto step = [ships](retick::World& world, const retick::StepContext<Input>& context) {
        for (const retick::PlayerId player : context.joined()) {
            world.create(Ship{player});
        }
        world.each(ships, [&](retick::Entity entity, Ship& ship) {
            const Input input = context.input(ship.player);
            ship.x += input.steer;
            if (input.fire.pressed()) {
                context.emit(Shot{ship.x}, {.key = ship.player.index});
            }
            for (const retick::Command command : context.commands(ship.player)) {
                if (const auto warp = command.as<Warp>()) {
                    ship.x = warp->x;
                }
            }
            if (context.left().contains(ship.player)) {
                world.destroy(entity);
            }
        });
    };
    retick::Game game{.world = start, .step = step, .input = read_pad};
    return game;
}

/// Stands for an engine's sound and sprites.
struct Screen {
    void draw(const retick::Session& session) {
        for (const retick::GameEvent& event : session.events()) {
            if (const auto shot = event.as<Shot>()) {
                sounds.emplace(event.id, shot->x);
            }
        }
        for (const retick::GameEvent& event : session.events(retick::EventStage::corrected)) {
            if (const auto shot = event.as<Shot>()) {
                sounds[event.id] = shot->x;
            }
        }
        for (const retick::GameEvent& event : session.events(retick::EventStage::cancelled)) {
            sounds.erase(event.id);
        }

        const retick::EntityChanges changes = session.entity_changes();
        for (const retick::Entity entity : changes.vanished) {
            sprites.erase(entity);
        }
        for (const retick::Entity entity : changes.appeared) {
            sprites[entity] = {};
        }
        for (const retick::Entity entity : changes.replaced) {
            sprites[entity] = {};
        }
        for (auto& [entity, sprite] : sprites) {
            const Ship& ship = session.world().get<Ship>(entity);
            const Ship* before = session.previous_world().try_get<Ship>(entity);
            const auto from = static_cast<float>(before != nullptr ? before->x : ship.x);
            sprite.x = from + (static_cast<float>(ship.x) - from) * session.blend();
        }

        for (const retick::Correction& correction : session.corrections()) {
            for (auto& [entity, sprite] : sprites) {
                const Ship* before = correction.before.try_get<Ship>(entity);
                const Ship* after = correction.after.try_get<Ship>(entity);
                if (before != nullptr && after != nullptr) {
                    sprite.offset += static_cast<float>(before->x - after->x);
                }
            }
        }
    }

    struct Sprite {
        float x = 0;
        float offset = 0;
    };
    std::map<std::uint64_t, std::int32_t> sounds;
    std::map<retick::Entity, Sprite> sprites;
};

TEST(Netcode, TwoPeersPlayAndDraw) {
    retick::SimulatedNetwork network{1, {.latency = 50ms}};
    retick::SimulatedTransport listener = network.listen();
    retick::SimulatedTransport dialler = network.connect();
    const retick::Game game = make_game();

    auto host =
        retick::Session::host(listener, game, {.match = {.players = 2, .end_tick = retick::Tick{100}}});
    auto client =
        retick::Session::join(dialler, game, {.local = {.track_entities = true, .track_corrections = true}});
    ASSERT_TRUE(host && client);

    retick::Session& session = *client;
    Screen screen;
    std::string log;
    const auto clock = [&] {
        network.advance(16'667us);
        host->update(network.now());
        return network.now();
    };
    while (session.ending() == nullptr) {
        session.update(clock());
        for (const retick::Notice& notice : session.notices()) {
            log += notice.message + '\n';
        }
        screen.draw(session);
    }
    EXPECT_TRUE(log.ends_with("the match finished on tick 100\n")) << log;
    EXPECT_EQ(screen.sounds.size(), 20U);
    ASSERT_EQ(screen.sprites.size(), 2U);
    EXPECT_EQ(screen.sprites.begin()->second.x, 100);
    EXPECT_EQ(screen.sprites.begin()->second.offset, 0); // the host's steering is predicted rightly
}

TEST(Netcode, AClientLearnsTheSettingsShowsATicketAndSendsACommand) {
    retick::SimulatedNetwork network{1};
    retick::SimulatedTransport listener = network.listen();
    retick::SimulatedTransport dialler = network.connect();
    const std::uint32_t capacity = 8;
    const std::uint64_t password = 1234;

    retick::HostOptions options{.match = {.players = 4, .game = retick::to_bytes(capacity)}, .start_with = 1};
    options.admit = [&](const retick::Applicant& applicant) -> std::optional<std::string> {
        if (retick::from_bytes<std::uint64_t>(applicant.ticket) != password) {
            return "wrong password";
        }
        return std::nullopt;
    };
    auto host = retick::Session::host(listener, make_game(capacity), options);

    const auto from_settings = [](const retick::MatchSettings& settings) -> retick::Result<retick::Game> {
        const auto size = retick::from_bytes<std::uint32_t>(settings.game);
        if (!size || *size < 4 || *size > 1000) {
            return retick::Error{retick::ErrorCode::mismatch, "the host's settings make no sense"};
        }
        return make_game(*size);
    };
    auto client = retick::Session::join(dialler, from_settings, {.ticket = retick::to_bytes(password)});

    retick::Session& session = *client;
    for (int frame = 0; frame < 200; ++frame) {
        network.advance(16'667us);
        host->update(network.now());
        session.update(network.now());
        if (frame == 100) {
            const retick::PlayerId player = *session.local_players().begin();
            const retick::Result<> sent = session.send_command(player, Warp{5000});
            ASSERT_TRUE(sent);
        }
    }
    EXPECT_GT(host->confirmed_world().get<Ship>(retick::Entity{1, 1}).x, 5000);
}

TEST(Netcode, AGameRunsWithNoNetwork) {
    retick::Game game = make_game();
    retick::World& world = game.world;
    const retick::Simulation& step = game.step;

    retick::Simulation simulation{step};
    retick::TickInputs inputs = simulation.first_inputs(2);
    for (int i = 0; i < 60; ++i) {
        inputs.set_input(retick::PlayerId{0}, Input{.steer = 1});
        simulation.step(world, inputs);
        inputs.next_tick();
    }
    EXPECT_EQ(world.get<Ship>(retick::Entity{0, 1}).x, 60);
    EXPECT_EQ(world.get<Ship>(retick::Entity{1, 1}).x, 0);
}

} // namespace netcode_test
