// The code in docs/guide/delay.md.
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>

#include <gtest/gtest.h>

namespace bad_networks_test {

using namespace std::chrono_literals;

struct Input {
    std::int8_t steer = 0;
    bool fire = false;
};
RETICK_STRUCT(Input, steer, fire);

TEST(BadNetworks, TheLatePlayerIsToldAndTheGamesReplacerIsUsed) {
    const retick::PlayerId player{2};
    std::optional<Input> filled_in;
    retick::Game game{.world = retick::World{retick::SchemaBuilder{}.build()},
                      .step =
                          [&](retick::World&, const retick::StepContext<Input>& context) {
                              if (!context.input(player).fire && !filled_in) {
                                  filled_in = context.input(player);
                              }
                          },
                      .input =
                          [](retick::PlayerId, retick::Tick) {
                              return Input{3, true};
                          }};

    // clang-format off
    const retick::MatchSettings match{.players = 3, .replace_late_inputs = true};
    game.replacer = [](retick::PlayerId, const Input& last, int age) {
        return Input{.steer = age < 30 ? last.steer : std::int8_t{0}, .fire = false};
    };
    // clang-format on

    retick::SimulatedNetwork network{1, {.latency = 20ms}};
    std::array ends{network.listen(), network.connect(), network.connect()};
    retick::Session host = *retick::Session::host(ends[0], game, {.match = match});
    retick::Session healthy = *retick::Session::join(ends[1], game);
    retick::Session session = *retick::Session::join(ends[2], game);

    bool shows_bad_connection = false;
    for (; network.now() < 3s; network.advance(16ms)) {
        host.update(network.now());
        healthy.update(network.now());
        if (network.now() > 1s && network.now() < 1500ms) {
            continue;
        }
        session.update(network.now());
        for (const retick::Notice& notice : session.notices()) {
            if (notice.kind == retick::Notice::Kind::inputs_replaced) {
                shows_bad_connection = !(notice.players & session.local_players()).empty();
            }
        }
        const std::uint64_t replaced = session.stats().replaced_inputs[player.index];
        EXPECT_EQ(replaced > 0, shows_bad_connection);
    }
    EXPECT_TRUE(shows_bad_connection);
    EXPECT_EQ(filled_in.value().steer, 3);
}

} // namespace bad_networks_test
