// A small, complete game: two players move baskets to catch falling apples. Both peers run in this process,
// with rollback, on a simulated network that delays and loses packets.
#include <retick/core/random.hpp>
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/hash.hpp>

#include <algorithm>
#include <iostream>

using namespace std::chrono_literals;

struct Basket {
    retick::PlayerId owner;
    int column = 0;
    int apples = 0;
};
struct Apple {
    int column = 0;
    int height = 0;
};
struct Input {
    int move = 0; // -1 is left, and 1 is right
};
RETICK_COMPONENT(Basket, owner, column, apples);
RETICK_COMPONENT(Apple, column, height);
RETICK_STRUCT(Input, move);

constexpr int columns = 8;

struct Rules {
    retick::Filter<Basket> baskets;
    retick::Filter<Apple> apples;

    void operator()(retick::World& world, const retick::StepContext<Input>& context) const {
        for (const retick::PlayerId player : context.joined()) {
            world.create(Basket{.owner = player});
        }
        for (auto [entity, basket] : world.each(baskets)) {
            const int move = std::clamp(context.input(basket.owner).move, -1, 1);
            basket.column = std::clamp(basket.column + move, 0, columns - 1);
        }
        if (context.tick().value % 5 == 0) {
            world.create(Apple{.column = world.singleton<retick::Random>().below(columns), .height = 40});
        }
        for (auto [entity, apple] : world.each(apples)) {
            if (--apple.height == 0) {
                land(world, apple.column);
                world.destroy(entity);
            }
        }
    }

    void land(retick::World& world, int column) const {
        world.each(baskets, [&](Basket& basket) { basket.apples += basket.column == column ? 1 : 0; });
    }
};

// Stands in for the keyboard.
Input wander(retick::PlayerId player, retick::Tick tick) {
    return {retick::Random{player.index, static_cast<std::uint64_t>(tick.value / 4)}.between(-1, 1)};
}

int main() {
    retick::SchemaBuilder builder;
    builder.singletons<retick::Random>();
    const Rules rules{.baskets = builder.filter<Basket>(), .apples = builder.filter<Apple>()};
    const retick::Game game{.world = retick::World{builder.build()}, .step = rules, .input = wander};

    retick::SimulatedNetwork network{1, {.latency = 50ms, .loss = 0.05}};
    auto host_end = network.listen();
    auto client_end = network.connect();
    auto host = retick::Session::host(host_end, game, {.match = {.end_tick = retick::Tick{600}}});
    auto client = retick::Session::join(client_end, game);

    while (!host->ending() || !client->ending()) {
        network.advance(16ms);
        host->update(network.now());
        client->update(network.now());
    }

    for (auto [entity, basket] : host->world().each(rules.baskets)) {
        std::cout << "player " << int{basket.owner.index} << " caught " << basket.apples << " apples\n";
    }
    const bool in_sync = client->ending()->reason == retick::EndReason::finished &&
                         retick::hash(host->world()) == retick::hash(client->world());
    std::cout << (in_sync ? "in sync" : client->ending()->message) << " after " << client->stats().rollbacks
              << " rollbacks, hash " << retick::hash(client->world()) << '\n';
    return in_sync ? 0 : 1;
}
