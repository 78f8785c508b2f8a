// The yard of bindings/examples in C++. It hosts that game for three on a free port, and prints the last
// hash.
#include <retick/navigation/navigation.hpp>
#include <retick/navigation/tiled.hpp>
#include <retick/net/enet_transport.hpp>
#include <retick/net/session.hpp>
#include <retick/physics/physics.hpp>
#include <retick/snapshot/hash.hpp>

#include <iostream>
#include <thread>

namespace yard {

using namespace retick;

enum class LootKind : std::uint8_t { wood, gold };
RETICK_ENUM(LootKind, wood, gold);
struct Loot {
    LootKind kind = LootKind::wood;
};
RETICK_COMPONENT(Loot, kind);
struct Score {
    std::int32_t bumps = 0;
};
RETICK_COMPONENT(Score, bumps);
struct Keys {
    Button kick;
};
RETICK_STRUCT(Keys, kick);

struct Assets {
    Prefabs prefabs;
    Level level;
    Physics physics;
    Navigation navigation;
};

void step(World& world, const StepContext<Keys, Assets>& context) {
    const auto& [prefabs, level, physics, navigation] = context.assets();
    for (const PlayerId player : context.players()) {
        if (context.input(player).kick.pressed()) {
            const Entity crate = spawn(world, prefabs["crate"], Transform{{2 + 3 * player.index, 5}});
            physics.apply_impulse(world, crate, {3, -8});
        }
    }
    navigation.step(world, context);
    physics.step(world, context);
    world.singleton<Score>().bumps += static_cast<std::int32_t>(Physics::began(world).size());
}

Game make_game(const std::filesystem::path& data) {
    SchemaBuilder builder;
    builder.components<Loot>().singletons<Score>();
    register_physics(builder);
    register_navigation(builder);
    World world{builder.build()};
    Assets assets{*load_prefabs(data / "prefabs.jsonc", world.schema())};
    assets.level = *load_level(data / "yard.tmx", assets.prefabs, {.pixels_per_unit = 16});
    assets.physics = Physics{{.terrain = *Terrain::build(*terrain_plan(assets.level, "walls"))}};
    assets.navigation = *Navigation::build(*navigation_grid(assets.level, "walls"));
    std::ignore = spawn_objects(world, assets.level, [&](Entity entity, const LevelObject& object) {
        teleport(world, entity, {object.shape.position, object.shape.rotation});
    });
    return {world, {step, assets}, [](PlayerId, Tick tick) { return Keys{tick.value % 40 == 9}; }};
}

} // namespace yard

int main() {
    using namespace std::chrono_literals;
    auto enet = retick::EnetTransport::listen("127.0.0.1", 0);
    std::cout << "port " << enet->port() << std::endl;
    auto session = retick::Session::host(*enet, yard::make_game("bindings/examples/data"),
                                         {.match = {.players = 3, .end_tick = retick::Tick{180}}});
    while (session->state() != retick::SessionState::ended) {
        session->update(std::chrono::steady_clock::now().time_since_epoch());
        std::this_thread::sleep_for(4ms);
    }
    const retick::World& world = session->confirmed_world();
    std::cout << world.singleton<yard::Score>().bumps << " bumps, hash " << to_string(retick::hash(world))
              << '\n';
    return session->ending()->reason == retick::EndReason::finished ? 0 : 1;
}
