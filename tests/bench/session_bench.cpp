// A whole frame of a session, on the tick of `systems`.
#include "game_tick.hpp"
#include "horde.hpp"
#include "timed_client.hpp"

namespace bench {
namespace {

using namespace game;
using namespace std::chrono_literals;

struct Stick {
    std::int16_t x = 0;
};
RETICK_STRUCT(Stick, x);

template <class... Components>
auto filter_of(retick::SchemaBuilder& builder, Over<Components...> /*components*/) {
    return builder.filter<Components...>();
}

/// Every input differs from the one before, so every prediction is wrong.
template <class... Systems>
retick::Game make_game(std::uint32_t count, Scenario<Systems...> scenario) {
    retick::SchemaBuilder builder;
    const std::tuple filters{std::pair{filter_of(builder, Systems{}), Systems{}}...};
    retick::World world{builder.build({.max_entities = count})};
    const auto create = [&](const Unit& unit) {
        const retick::Entity entity = world.create(unit.place, Bounds{}, unit.vitals, unit.team);
        const auto add = [&](const auto& value) { return value && world.add(entity, *value); };
        add(unit.motion), add(unit.heading), add(unit.weapon);
        return entity;
    };
    populate_aged(count, scenario.moving_percent, create,
                  [&](retick::Entity entity) { world.destroy(entity); });
    const auto step = [filters](retick::World& stepped, const retick::StepContext<Stick>& /*context*/) {
        std::apply([&](const auto&... system) { (stepped.each(system.first, system.second), ...); }, filters);
    };
    const auto input = [](retick::PlayerId /*player*/, retick::Tick tick) {
        return Stick{static_cast<std::int16_t>(tick.value)};
    };
    return {world, step, input};
}

/// Both peers of a match at 125 ms.
template <int SecondsKept>
class KillCam : public Workload {
public:
    explicit KillCam(std::uint32_t count) : game_(make_game(count, whole_tick)) {
        while (network_.now() < 6s) {
            run_frame();
        }
    }

    void run() override { run_frame(); }
    std::uint64_t result() override { return hash(client_.confirmed_world()).value; }

private:
    static auto with_past(auto options) {
        options.local.keep_past = std::chrono::seconds{SecondsKept};
        return options;
    }

    void run_frame() {
        network_.advance(frame);
        host_.update(network_.now());
        client_.update(network_.now());
    }

    retick::Game game_;
    retick::SimulatedNetwork network_{1, {.latency = 62'500us}};
    retick::SimulatedTransport listener_ = network_.listen();
    retick::SimulatedTransport dialler_ = network_.connect();
    retick::Session host_ = *retick::Session::host(listener_, game_, with_past(retick::HostOptions{}));
    retick::Session client_ = *retick::Session::join(dialler_, game_, with_past(retick::JoinOptions{}));
};

} // namespace

void add_session_cases() {
    using enum TimedClient::Counts;
    for (const auto& [side, counts] : {std::pair{"steps", steps}, {"retick_by_entity", update}}) {
        for (const bool is_calm : {false, true}) {
            const auto make = [is_calm, counts = counts](std::uint32_t count) {
                retick::Game game = make_game(count, whole_tick);
                if (is_calm) {
                    game.input = [](retick::PlayerId /*player*/, retick::Tick /*tick*/) { return Stick{}; };
                }
                return std::make_unique<TimedClient>(game, 2, counts);
            };
            add(is_calm ? "session_calm" : "session_frame", side, {10'000, 100'000}, make, Timing::own);
        }
    }
    for (const auto& [side, culls] : {std::pair{"whole", false}, {"retick_by_entity", true}}) {
        const auto make = [culls = culls](std::uint32_t count) {
            return std::make_unique<TimedClient>(horde::make_game(count, culls), horde::players, update);
        };
        add("session_culled", side, {4'000, 40'000}, make, Timing::own);
    }
    add<KillCam<0>>("kill_cam", "without", {2'000});
    add<KillCam<5>>("kill_cam", "retick_by_entity", {2'000});
}

} // namespace bench
