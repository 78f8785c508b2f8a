// A server takes a score only from a replay that reaches it. One player is honest, and one edits the world.
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/replay.hpp>

#include <iostream>

struct Score {
    std::int32_t points = 0;
};
RETICK_COMPONENT(Score, points);

struct Input {
    retick::Button tap;
};
RETICK_STRUCT(Input, tap);

void step(retick::World& world, const retick::StepContext<Input>& context) {
    world.singleton<Score>().points += context.input(retick::PlayerId{0}).tap.pressed() ? 1 : 0;
}

retick::World make_world() {
    return retick::World{retick::SchemaBuilder{}.singletons<Score>().build()};
}

constexpr retick::Tick end_tick{300};

retick::Result<int> check_on_the_server(std::span<const std::byte> upload) {
    const retick::Result<retick::World> last =
        retick::verify_replay(upload, make_world(), step, {.players = 1, .end_tick = end_tick});
    if (!last) {
        return last.error();
    }
    return last->singleton<Score>().points;
}

std::vector<std::byte> play(const retick::World& start) {
    retick::SimulatedNetwork network{1};
    auto transport = network.listen();
    const auto input = [](retick::PlayerId /*player*/, retick::Tick tick) {
        return Input{tick.value % 10 == 0};
    };
    auto session = retick::Session::host(
        transport, {start, step, input},
        {.match = {.players = 1, .end_tick = end_tick}, .local = {.record = {.to_memory = true}}});
    for (; session->ending() == nullptr; network.advance(std::chrono::milliseconds{16})) {
        session->update(network.now());
    }
    return session->recording()->bytes;
}

int main() {
    retick::World edited = make_world();
    edited.singleton<Score>().points = 1000;
    const retick::Result<int> honest = check_on_the_server(play(make_world()));
    const retick::Result<int> cheat = check_on_the_server(play(edited));
    if (!honest || cheat) {
        return 1;
    }
    std::cout << "accepted " << *honest << " points\nrefused: " << cheat.error().message << '\n';
    return *honest == 30 ? 0 : 1;
}
