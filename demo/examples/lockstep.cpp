// Lockstep, as a strategy game uses it: three peers give orders, and nobody simulates a tick before all of
// its inputs are there. They share this process, on a simulated network and virtual time.
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/hash.hpp>

#include <iostream>

using namespace std::chrono_literals;

struct Army {
    retick::PlayerId owner;
    int position = 0;
    int goal = 0;
};
RETICK_COMPONENT(Army, owner, position, goal);

// An input is sent on every tick, and a command only when it is given. This game needs only commands.
struct March {
    int goal = 0;
};
RETICK_STRUCT(March, goal);

void march(Army& army, retick::Commands commands) {
    for (const retick::Command command : commands) {
        if (const auto order = command.as<March>()) {
            army.goal = order->goal;
        }
    }
    if (army.position != army.goal) {
        army.position += army.position < army.goal ? 1 : -1;
    }
}

int main() {
    retick::SchemaBuilder builder;
    const auto armies = builder.filter<Army>();
    const auto step = [armies](retick::World& world, const retick::StepContext<retick::None>& context) {
        for (const retick::PlayerId player : context.joined()) {
            world.create(Army{.owner = player});
        }
        world.each(armies, [&](Army& army) { march(army, context.commands(army.owner)); });
    };
    const retick::Game game{.world = retick::World{builder.build()}, .step = step};

    // A prediction window of zero is lockstep. The input delay covers the way from one client to the other.
    const retick::MatchSettings match{
        .players = 3, .prediction_window = 0, .input_delay = 8, .end_tick = retick::Tick{300}};
    retick::SimulatedNetwork network{1, {.latency = 40ms, .loss = 0.02}};
    retick::SimulatedTransport ends[] = {network.listen(), network.connect(), network.connect()};
    retick::Session peers[] = {*retick::Session::host(ends[0], game, {.match = match}),
                               *retick::Session::join(ends[1], game), *retick::Session::join(ends[2], game)};

    while (!peers[0].ending() || !peers[1].ending() || !peers[2].ending()) {
        network.advance(16ms);
        for (retick::Session& peer : peers) {
            peer.update(network.now());
            if (network.now() == 1600ms) { // Everyone clicks.
                const retick::PlayerId me = *peer.local_players().begin();
                if (!peer.send_command(me, March{.goal = 10 * (me.index + 1)})) {
                    return 1;
                }
            }
        }
    }

    bool as_expected = true;
    for (auto [entity, army] : peers[0].world().each(armies)) {
        std::cout << "army " << int{army.owner.index} << " is at " << army.position << '\n';
        as_expected &= army.position == 10 * (army.owner.index + 1);
    }
    for (const retick::Session& peer : peers) {
        std::cout << hash(peer.world()) << " after " << peer.stats().rollbacks << " rollbacks\n";
        as_expected &= hash(peer.world()) == hash(peers[0].world()) && peer.stats().rollbacks == 0;
    }
    return as_expected && peers[0].world().size() == 3 ? 0 : 1;
}
