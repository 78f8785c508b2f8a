// A match from its lobby to its finish, under a new host, with every option that 1.1 added.
#include "../../v1/pinned/print.hpp"

#include <retick/net/lobby.hpp>
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/net/sync_test.hpp>
#include <retick/snapshot/hash.hpp>

#include <deque>

using namespace retick;
using namespace std::chrono_literals;

struct Pad {
    std::int8_t push = 0;
};
RETICK_STRUCT(Pad, push);

struct Bonus {
    std::int32_t points = 0;
};
RETICK_STRUCT(Bonus, points);

struct Score {
    std::int32_t points = 0;
};
RETICK_COMPONENT(Score, points);

namespace {

/// A game's own transport, with all that one may override.
class Wrapper final : public Transport, public DialSupport {
public:
    explicit Wrapper(SimulatedTransport end) : inner(std::move(end)) {
        inner.set_uplink({.bits_per_second = 10'000'000, .queue_bytes = 100'000, .mtu = 1400});
    }

    std::optional<TransportEvent> poll(Time now) override { return inner.poll(now); }
    void send(ConnectionId to, Channel channel, std::span<const std::byte> message) override {
        inner.send(to, channel, message);
    }
    void flush(Time now) override { inner.flush(now); }
    void disconnect(ConnectionId connection) override { inner.disconnect(connection); }
    DialSupport* dial_support() override { return this; }
    [[nodiscard]] TransportStatus transport_status() const override {
        return {.connecting = false, .error = std::nullopt};
    }
    [[nodiscard]] ConnectionInfo connection_info(ConnectionId /*connection*/) const override {
        return {.identity = "known", .relayed = true};
    }

    void accept_connections() override { inner.dial_support()->accept_connections(); }
    PeerAddress address_of(ConnectionId connection) override {
        return inner.dial_support()->address_of(connection);
    }
    std::optional<ConnectionId> dial(const PeerAddress& address) override {
        return inner.dial_support()->dial({.host = address.host, .port = address.port});
    }
    void expect_to_dial(std::span<const PeerAddress> /*addresses*/) override {}
    void set_hosting(bool /*is_host*/) override {}

    SimulatedTransport inner;
};

void step(World& world, const StepContext<Pad>& context) {
    for (const Command command : context.host_commands()) {
        world.singleton<Score>().points += command.as<Bonus>()->points;
    }
    if (world.tick() == Tick{599}) {
        context.emit(Bonus{world.singleton<Score>().points}, {.key = 5});
        context.finish();
    }
}

Game make_game() {
    return {.world = World{SchemaBuilder{}.singletons<Score>().build()},
            .step = step,
            .input = [](PlayerId, Tick tick) { return Pad{static_cast<std::int8_t>(tick.value / 9 % 3)}; },
            .replacer = [](PlayerId, const Pad& last, int) { return last; }};
}

void report(const Session& session) {
    for (const PeerMessage& message : session.messages()) {
        print("message", message.from, message.is_private, message.text.value_or("none"),
              message.as<Bonus>().value_or(Bonus{}).points);
    }
    for (const GameEvent& event : session.events(EventStage::confirmed)) {
        print("event", *event.key(), event.as<Bonus>()->points);
    }
    for (const Correction& correction : session.corrections()) {
        if (correction.before.tick() < correction.after.tick()) {
            print("a correction is of a later tick");
        }
    }
    for (const Notice& notice : session.notices()) {
        if (notice.kind == Notice::Kind::host_changed || notice.kind == Notice::Kind::finished) {
            print(notice.kind == Notice::Kind::finished ? "finished" : "host changed");
        }
    }
}

} // namespace

int main() {
    SimulatedNetwork network{1, {.latency = 30ms}};
    std::deque<Wrapper> ends;
    const MatchSettings settings{
        .players = 40, .replace_late_inputs = true, .adaptive_delay = true, .resumed_players = {}};
    const auto assign_slots = [](const Applicant& applicant) {
        print("applicant", applicant.profile.name, applicant.local_players, applicant.identity);
        return applicant.wanted_slots & applicant.free_slots;
    };
    std::deque<Session> sessions;
    sessions.push_back(*Session::host(ends.emplace_back(network.listen()), make_game(),
                                      {.match = settings,
                                       .send_world = true,
                                       .lobby = true,
                                       .migrate_host = true,
                                       .wanted_slots = PlayerSet{4},
                                       .assign_slots = assign_slots}));
    const auto run = [&](Time duration) {
        for (const Time end = network.now() + duration; network.now() < end; network.advance(16ms)) {
            for (Session& session : sessions) {
                session.update(network.now());
            }
            report(sessions.back());
        }
    };
    for (const unsigned slot : {20U, 39U}) {
        const LocalOptions local{
            .max_adaptive_delay = 9, .profile = {.name = "guest", .data = {}}, .track_corrections = true};
        sessions.push_back(*Session::join(ends.emplace_back(network.connect()), make_game(),
                                          {.local = local,
                                           .wanted_slots = PlayerSet::from_mask(1ULL << slot),
                                           .admit = {},
                                           .assign_slots = assign_slots}));
        run(1s);
    }
    Session& host = sessions.front();
    Session& guest = sessions.back();
    const auto succeeds = [](const Result<>& result) { print("call", static_cast<bool>(result)); };

    succeeds(guest.set_profile({"ready", to_bytes(true)}));
    succeeds(host.send_message("hello"));
    succeeds(host.send_message(Bonus{3}, guest.local_peer()));
    succeeds(host.set_match(make_game(), settings));
    run(1s);
    for (const PeerInfo& peer : guest.roster()) {
        print("peer", peer.peer, peer.players.mask(), peer.profile.name, peer.profile.data.size());
    }
    succeeds(host.send_host_command(Bonus{7}));
    succeeds(host.start());
    run(1s);
    succeeds(host.set_paused(true));
    run(2s);
    print("paused", guest.paused_on() == guest.world().tick(), guest.peers()[0].relayed, guest.is_host());
    succeeds(host.set_paused(false));
    run(1s);
    ends.front().inner.kill();
    sessions.pop_front();
    run(20s);
    print("end", guest.host_peer() != PeerId::host, guest.confirmed_world().tick(),
          hash(guest.confirmed_world()));

    SyncTest offline{make_game(), {.players = 40}};
    succeeds(offline.run(600, [](const World& world, TickInputs& inputs) {
        if (world.tick() == Tick{0}) {
            inputs.add_host_command(Bonus{7});
        }
    }));
    print("offline", hash(offline.world()));
}
