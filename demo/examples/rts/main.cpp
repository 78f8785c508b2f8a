// Two bots play in lockstep on a bad network. The host saves, and later they resume from that save, which
// only the host has. Each half's recording must lead to the world that it ended on.
#include "game.hpp"

#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/replay.hpp>
#include <retick/snapshot/save.hpp>

#include <iostream>

namespace rts {

using namespace std::chrono_literals;

class Campaign {
public:
    /// Plays 150 ticks from the host's world, and returns the last one of the client's recording.
    retick::Result<World> play(const World& start) {
        retick::SimulatedNetwork network{1, {.latency = 50ms, .jitter = 10ms, .loss = 0.05}};
        auto host_end = network.listen();
        auto client_end = network.connect();
        const retick::MatchSettings match{
            .tick_rate = 30, .prediction_window = 0, .end_tick = start.tick() + 150};
        retick::Session host =
            *retick::Session::host(host_end, {start, simulation_}, {.match = match, .send_world = true});
        retick::Session client = *retick::Session::join(client_end, {World{start.schema()}, simulation_},
                                                        {.local = {.record = {.to_memory = true}}});
        for (int frame = 1; !host.ending() || !client.ending(); ++frame) {
            network.advance(16ms);
            for (retick::Session* session : {&host, &client}) {
                session->update(network.now());
                if (frame % 50 == 0 && session->state() == retick::SessionState::running &&
                    session->world().tick() < start.tick() + 100) {
                    order_a_box(*session);
                }
            }
        }
        std::cout << host.ending()->message << '\n';
        return verify_replay(client.recording()->bytes, start, simulation_,
                             {.tick_rate = match.tick_rate, .end_tick = match.end_tick});
    }

    int units_ordered = 0;
    std::size_t largest_order = 0;

private:
    /// Selects the player's units in a box, as a drag of the mouse would.
    void order_a_box(retick::Session& session) {
        const retick::PlayerId player = *session.local_players().begin();
        const Vec2 corner{mouse_.below(212), mouse_.below(212)};
        Move move{.by = {mouse_.between(-40, 40), 20}};
        session.world().each(session.world().schema().filter<const Unit, const Agent>(),
                             [&](Entity entity, const Unit& unit, const Agent& /*agent*/) {
                                 const Vec2 offset = session.world().get<Transform>(entity).position - corner;
                                 if (unit.owner == player && min(offset.x, offset.y) >= 0 &&
                                     max(offset.x, offset.y) < 300) {
                                     move.units.push_back(entity);
                                 }
                             });
        if (session.send_command(player, move)) {
            units_ordered += static_cast<int>(move.units.size());
            largest_order = std::max(largest_order, move.units.size());
        }
    }

    retick::Simulation simulation_{step, make_navigation()};
    retick::Random mouse_{3};
};

} // namespace rts

int main() {
    rts::Campaign campaign;
    const std::vector<std::byte> save = *world_to_bytes(*campaign.play(rts::make_world()));

    retick::World loaded = rts::make_world();
    if (const auto report = world_from_bytes(save, loaded); !report) {
        std::cerr << report.error().message << '\n';
        return 1;
    }
    const retick::World last = *campaign.play(loaded);

    const auto& tally = last.singleton<rts::Tally>();
    std::cout << tally.units_ordered << " units ordered, up to " << campaign.largest_order << " at once; "
              << tally.breaches << " walls breached; a world of " << last.live_bytes() << " bytes\n";
    const bool is_right = last.tick().value == 300 && tally.units_ordered == campaign.units_ordered &&
                          campaign.largest_order > 300 && tally.breaches > 0;
    return is_right ? 0 : 1;
}
