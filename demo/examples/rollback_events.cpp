// Rollback with events. A step may run many times for one tick, so it plays no sound itself: it raises an
// event. The session reports equal events of a tick once, and later says whether it really happened.
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>

#include <iostream>
#include <set>

using namespace std::chrono_literals;

struct Input {
    bool ringing = false;
};
struct Bell {
    int strokes = 0;
};
struct Stroke {
    retick::PlayerId by;
};
RETICK_STRUCT(Input, ringing);
RETICK_COMPONENT(Bell, strokes);
RETICK_STRUCT(Stroke, by);

// While a player holds the rope, the bell strikes on every tenth tick.
void step(retick::World& world, const retick::StepContext<Input>& context) {
    for (const retick::PlayerId player : context.players()) {
        if (context.input(player).ringing && context.tick().value % 10 == 0) {
            ++world.singleton<Bell>().strokes;
            context.emit(Stroke{.by = player});
        }
    }
}

// The client lets go just before a stroke. The host learns of that too late, and has started the sound.
Input pull(retick::PlayerId player, retick::Tick tick) {
    return {.ringing = player.index == 1 && tick.value % 60 < 29};
}

struct Speaker {
    std::set<std::uint64_t> sounds; // Those that were started, and not cut off.
    int cut_off = 0;
    int certain = 0;

    void react(const retick::Session& session) {
        // Raised: start the sound at once, although it may rest on a guess.
        for (const retick::GameEvent& event : session.events(retick::EventStage::raised)) {
            if (const auto stroke = event.as<Stroke>()) {
                std::cout << "tick " << event.tick.value << ": player " << int{stroke->by.index}
                          << " rings\n";
                sounds.insert(event.id);
            }
        }
        // Cancelled: a rollback has undone it.
        for (const retick::GameEvent& event : session.events(retick::EventStage::cancelled)) {
            std::cout << "tick " << event.tick.value << ": no, that never happened\n";
            sounds.erase(event.id);
            ++cut_off;
        }
        // Confirmed: now is the time for what cannot be taken back, such as an achievement.
        certain += static_cast<int>(session.events(retick::EventStage::confirmed).size());
    }
};

int main() {
    const retick::Schema schema = retick::SchemaBuilder{}.singletons<Bell>().build();
    const retick::Game game{.world = retick::World{schema}, .step = step, .input = pull};

    retick::SimulatedNetwork network{1, {.latency = 90ms}};
    auto host_end = network.listen();
    auto client_end = network.connect();
    auto host = retick::Session::host(host_end, game, {.match = {.end_tick = retick::Tick{180}}});
    auto client = retick::Session::join(client_end, game);

    Speaker speaker;
    while (!host->ending()) {
        network.advance(16ms);
        client->update(network.now());
        host->update(network.now());
        speaker.react(*host);
    }

    const int strokes = host->confirmed_world().singleton<Bell>().strokes;
    std::cout << strokes << " strokes, and " << speaker.cut_off << " sounds cut off\n";
    return speaker.cut_off > 0 && speaker.certain == strokes && std::ssize(speaker.sounds) == strokes ? 0 : 1;
}
