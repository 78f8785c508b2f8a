// A bot flies the ship of a player who has dropped out, until that player comes back.
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>

#include <iostream>

using namespace std::chrono_literals;

struct Ship {
    retick::PlayerId player;
    std::int32_t x = 0;
    std::int32_t ticks_as_bot = 0;
};
RETICK_COMPONENT(Ship, player, x, ticks_as_bot);

struct Input {
    std::int8_t steer = 0;
};
RETICK_STRUCT(Input, steer);

// It is part of the step, so it reads only the world.
Input bot(const Ship& ship) {
    return {static_cast<std::int8_t>(ship.x < 100 ? 1 : -1)};
}

int main() {
    retick::SchemaBuilder builder;
    const auto ships = builder.filter<Ship>();
    retick::World start{builder.build()};
    start.create(Ship{retick::PlayerId{0}});
    const retick::Entity guest_ship = start.create(Ship{retick::PlayerId{1}});

    const auto step = [ships](retick::World& world, const retick::StepContext<Input>& context) {
        world.each(ships, [&](Ship& ship) {
            const bool is_there = context.players().contains(ship.player);
            const Input input = is_there ? context.input(ship.player) : bot(ship);
            ship.x += input.steer;
            ship.ticks_as_bot += is_there ? 0 : 1;
        });
    };
    const auto input = [](retick::PlayerId /*player*/, retick::Tick /*tick*/) { return Input{}; };
    const retick::Game game{.world = start, .step = step, .input = input};

    retick::SimulatedNetwork network{1, {.latency = 30ms}};
    auto listener = network.listen();
    auto first_line = network.connect();
    retick::Session host = *retick::Session::host(listener, game);
    retick::Session guest = *retick::Session::join(first_line, game);
    const auto run = [&](retick::Session& client, retick::Time duration) {
        for (const retick::Time end = network.now() + duration; network.now() < end; network.advance(16ms)) {
            host.update(network.now());
            client.update(network.now());
        }
        return host.confirmed_world().get<Ship>(guest_ship);
    };

    const Ship before = run(guest, 1s);
    first_line.kill();
    const Ship dropped = run(guest, 8s);
    auto second_line = network.connect();
    retick::Session back = *retick::Session::join(second_line, game, {.token = guest.rejoin_token()});
    const Ship returned = run(back, 2s);
    const Ship later = run(back, 1s);

    std::cout << "the bot flew for " << later.ticks_as_bot << " ticks, to " << later.x << '\n';
    return before.ticks_as_bot == 0 && dropped.x >= 99 && later.ticks_as_bot == returned.ticks_as_bot ? 0 : 1;
}
