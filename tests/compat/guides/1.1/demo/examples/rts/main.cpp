// Two bots play in lockstep on a bad network. The host saves, and later they resume from that save, which
// only the host has. One offline run of all their orders must end on the same world.
#include "game.hpp"

#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/save.hpp>

#include <iostream>

namespace rts {

using namespace std::chrono_literals;

class Campaign {
public:
    /// Plays 150 ticks from the host's world, and returns the client's last one.
    World play(const World& start, retick::PlayerSet resumed_players) {
        retick::SimulatedNetwork network{1, {.latency = 50ms, .jitter = 10ms, .loss = 0.05}};
        auto host_end = network.listen();
        auto client_end = network.connect();
        const retick::HostOptions options{
            .match = {.tick_rate = 30,
                      .prediction_window = 0,
                      .input_delay = 4,
                      .end_tick = start.tick() + 150,
                      .resumed_players = resumed_players},
            .local = {.on_confirmed =
                          [this](const retick::ConfirmedStep& step) { confirmed_.push_back(step.inputs); }},
            .send_world = true};
        retick::Session host = *retick::Session::host(host_end, {start, simulation_}, options);
        retick::Session client = *retick::Session::join(client_end, {World{rules.schema}, simulation_});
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
        return client.confirmed_world();
    }

    [[nodiscard]] World play_offline() {
        World world = make_world(rules);
        for (const retick::TickInputs& inputs : confirmed_) {
            simulation_.step(world, inputs);
        }
        return world;
    }

    const Rules rules;
    int units_ordered = 0;
    std::size_t largest_order = 0;

private:
    /// Selects the player's units in a box, as a drag of the mouse would.
    void order_a_box(retick::Session& session) {
        const retick::PlayerId player = *session.local_players().begin();
        const Cell corner = on_map(mouse_.below(212), mouse_.below(212));
        Move move{.by = {mouse_.between<std::int16_t, std::int16_t>(-40, 40), 20}};
        session.world().each(rules.units, [&](Entity entity, const Unit& unit) {
            const auto is_within = [](int offset) { return offset >= 0 && offset < 300; };
            if (unit.owner == player && is_within(unit.at.x - corner.x) && is_within(unit.at.y - corner.y)) {
                move.units.push_back(entity);
            }
        });
        if (session.send_command(player, move)) {
            units_ordered += static_cast<int>(move.units.size());
            largest_order = std::max(largest_order, move.units.size());
        }
    }

    retick::Simulation simulation_{step, rules};
    retick::Random mouse_{3};
    std::vector<retick::TickInputs> confirmed_;
};

} // namespace rts

int main() {
    rts::Campaign campaign;
    const std::vector<std::byte> save = *world_to_bytes(campaign.play(make_world(campaign.rules), {}));

    retick::World loaded{campaign.rules.schema};
    if (const auto report = world_from_bytes(save, loaded); !report) {
        std::cerr << report.error().message << '\n';
        return 1;
    }
    const retick::World last = campaign.play(loaded, retick::PlayerSet::first(2));

    const auto& map = last.singleton<rts::Map>();
    std::cout << map.units_ordered << " units ordered, up to " << campaign.largest_order << " at once; "
              << map.breaches << " walls breached; a world of " << last.live_bytes() << " bytes\n";
    const bool is_right = last.tick().value == 300 && hash(last) == hash(campaign.play_offline()) &&
                          map.units_ordered == campaign.units_ordered && campaign.largest_order > 300 &&
                          map.breaches > 0;
    return is_right ? 0 : 1;
}
