// A game whose state lives in Lua. The sync test, rollback, a late join and a save all cover it.
#include "lua_rules.hpp"

#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/net/sync_test.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/save.hpp>

#include <iostream>

using namespace std::chrono_literals;

struct Input {
    std::uint8_t dig = 0;
};
RETICK_STRUCT(Input, dig);

struct Script {
    retick::List<std::byte> state;
};
RETICK_COMPONENT(Script, state);

// As the step's scratch memory, each copy of the game gets a Lua of its own.
void step(retick::World& world, const retick::StepContext<Input, retick::None, LuaRules>& context) {
    LuaRules& lua = context.scratch();
    retick::Result<> stepped;
    const retick::Result<> kept = lua.update(world, world.singleton<Script>().state, [&] {
        for (const retick::PlayerId player : context.players()) {
            stepped = stepped ? lua.step(player.index, context.input(player).dig) : stepped;
        }
    });
    if (!kept || !stepped) {
        std::cerr << (kept ? stepped : kept).error().message << '\n';
        context.finish();
    }
}

Input dig(retick::PlayerId player, retick::Tick tick) {
    return {static_cast<std::uint8_t>(tick.value / 5 + player.index)};
}

int main() {
    const retick::Schema schema = retick::SchemaBuilder{}.singletons<Script>().build();
    const retick::Game game{.world = retick::World{schema}, .step = step, .input = dig};
    if (const retick::Result<> synced = retick::SyncTest{game}.run(100); !synced) {
        std::cerr << synced.error().message << '\n';
        return 1;
    }

    // The client joins a second late. Offline, the host's inputs are played with a save and a new Lua after
    // each.
    retick::World offline = game.world;
    bool saves_load = true;
    const auto play_offline = [&](const retick::ConfirmedStep& confirmed) {
        retick::Simulation{step}.step(offline, confirmed.inputs);
        saves_load = saves_load && world_from_bytes(*world_to_bytes(offline), offline);
    };
    retick::SimulatedNetwork network{1, {.latency = 50ms, .jitter = 10ms, .loss = 0.05}};
    auto host_end = network.listen();
    auto client_end = network.connect();
    auto host = retick::Session::host(
        host_end, game,
        {.match = {.end_tick = retick::Tick{300}}, .start_with = 1, .local = {.on_confirmed = play_offline}});
    auto client = retick::Session::join(client_end, game);
    while (!host->ending() || !client->ending()) {
        network.advance(16ms);
        host->update(network.now());
        if (network.now() > 1s) {
            client->update(network.now());
        }
    }

    std::cout << client->stats().rollbacks << " rollbacks of " << offline.singleton<Script>().state.size()
              << " bytes of Lua\n";
    return saves_load && offline.tick().value == 300 && client->stats().rollbacks > 0 &&
                   hash(client->world()) == hash(offline)
               ? 0
               : 1;
}
