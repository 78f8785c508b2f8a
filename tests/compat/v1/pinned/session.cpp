// Matches over a game's own transport and over the simulated network. It prints only what does not depend on
// when a packet arrives.
#include "game.hpp"
#include "print.hpp"

#include <retick/core/bytes.hpp>
#include <retick/net/game.hpp>
#include <retick/net/impaired_transport.hpp>
#include <retick/net/network_conditions.hpp>
#include <retick/net/session.hpp>
#include <retick/net/session_options.hpp>
#include <retick/net/session_reports.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/net/sync_test.hpp>
#include <retick/net/transport.hpp>
#include <retick/snapshot/hash.hpp>

#include <algorithm>
#include <deque>

using namespace retick;
using namespace std::chrono_literals;

static_assert(SessionState::connecting < SessionState::waiting &&
              SessionState::waiting < SessionState::downloading &&
              SessionState::downloading < SessionState::catching_up &&
              SessionState::catching_up < SessionState::running &&
              SessionState::running < SessionState::closing && SessionState::closing < SessionState::ended);
static_assert(max_tick_rate >= 1000 && max_input_delay >= 120 && max_prediction_window >= 120 &&
              max_hash_interval >= 120 && max_attachment_size >= 900);

namespace {

// As a game may have written it: three channels, and a buffer of the size that the release promised.
class QueueTransport final : public Transport {
public:
    struct Packet {
        TransportEvent::Kind kind = TransportEvent::Kind::connected;
        std::size_t channel = 0;
        std::size_t size = 0;
        std::array<std::byte, 1100> bytes{};
    };
    static_assert(max_message_size <= 1100);

    QueueTransport(std::deque<Packet>& in, std::deque<Packet>& out) : in_(in), out_(out) {
        out_.emplace_back();
    }

    std::optional<TransportEvent> poll(Time /*now*/) override {
        if (!open_ || in_.empty()) {
            return std::nullopt;
        }
        current_ = in_.front();
        in_.pop_front();
        open_ = current_.kind != TransportEvent::Kind::disconnected;
        return TransportEvent{.kind = current_.kind,
                              .connection = ConnectionId{7},
                              .channel = channels.at(current_.channel),
                              .message = std::span{current_.bytes}.first(current_.size)};
    }
    void send(ConnectionId /*connection*/, Channel channel, std::span<const std::byte> message) override {
        Packet packet{TransportEvent::Kind::message, static_cast<std::size_t>(channel), message.size()};
        for (std::size_t i = 0; i < message.size(); ++i) {
            packet.bytes.at(i) = message[i];
        }
        if (open_) {
            out_.push_back(packet);
        }
    }
    void flush(Time /*now*/) override {}
    void disconnect(ConnectionId /*connection*/) override {
        if (std::exchange(open_, false)) {
            out_.push_back({TransportEvent::Kind::disconnected});
        }
    }

private:
    static constexpr std::array channels{Channel::input, Channel::control, Channel::transfer};

    std::deque<Packet>& in_;
    std::deque<Packet>& out_;
    Packet current_;
    bool open_ = true;
};

Game make_game(InputSource input = pad_of) {
    const Space space = make_space();
    return {.world = World{space.schema},
            .step = space.simulation,
            .input = std::move(input),
            .predictor = [](PlayerId, const Pad& last, int age) { return age < 4 ? last : Pad{}; }};
}

void print_result(const char* label, const Session& session) {
    print(label, session.state() == SessionState::ended, session.ending()->reason,
          session.confirmed_world().tick(), hash(session.confirmed_world()));
}

void lockstep_on_own_transport() {
    std::deque<QueueTransport::Packet> up;
    std::deque<QueueTransport::Packet> down;
    QueueTransport host_end{up, down};
    QueueTransport client_end{down, up};
    Session host =
        *Session::host(host_end, make_game(),
                       {.match = {.players = max_players, .prediction_window = 0, .end_tick = Tick{50}},
                        .local_players = 12});
    Session client = *Session::join(client_end, make_game(), {.local_players = 4});
    for (auto now = 0ms; now < 60s && !(host.ending() && client.ending()); now += 16ms) {
        host.update(now);
        client.update(now);
    }
    print_result("lockstep host", host);
    print_result("lockstep client", client);
    print("slots", host.local_players().bits(), client.local_players().bits(), host.local_peer(),
          client.local_peer());
}

void rollback_on_bad_network() {
    const NetworkConditions bad{.latency = 40ms,
                                .jitter = 10ms,
                                .loss = 0.03,
                                .duplication = 0.02,
                                .bursts = 0.01,
                                .burst_length = 2,
                                .reordering = 0.02,
                                .reordering_delay = 30ms,
                                .outage_interval = 20s,
                                .outage_length = 100ms};
    SimulatedNetwork network{1, bad};
    SimulatedTransport host_end = network.listen(5);
    SimulatedTransport inner = network.connect(5);
    ImpairedTransport client_end{inner, 2};
    client_end.set_conditions({.latency = 5ms}, {});

    int confirmed_steps = 0;
    const LocalOptions local{.game_version = "1.0",
                             .input_delay = 3,
                             .interrupt_after = 1s,
                             .timeout = 10s,
                             .max_ticks_per_update = 8,
                             .track_entities = true,
                             .desync_memory = 1U << 20U,
                             .max_state_size = 1U << 20U,
                             .on_confirmed = [&](const ConfirmedStep& step) {
                                 confirmed_steps += step.after.tick() == step.before.tick() + 1 &&
                                                    step.inputs.player_count() == 2 &&
                                                    step.fresh == (step.before.tick() == Tick{0});
                             }};
    const HostOptions options{.match = MatchSettings{.players = 2,
                                                     .tick_rate = 30,
                                                     .prediction_window = 8,
                                                     .input_delay = 1,
                                                     .hash_interval = 10,
                                                     .end_tick = Tick{300},
                                                     .resync = false,
                                                     .paced = true,
                                                     .game = to_bytes(Load{42})},
                              .local_players = 1,
                              .start_with = 2,
                              .max_spectators = 2,
                              .hold_slots_for = 30s,
                              .admit = [](const Applicant& applicant) -> std::optional<std::string> {
                                  if (applicant.ticket.empty()) {
                                      return "no ticket";
                                  }
                                  print("applicant", applicant.players.bits(), applicant.rejoining,
                                        applicant.late, applicant.peer != PeerId::none);
                                  return std::nullopt;
                              },
                              .entropy = [random = Random{3}]() mutable { return random.next(); },
                              .local = local};
    Session host = *Session::host(host_end, make_game(), options);

    std::optional<Session> client;
    const GameFactory factory = [&](const MatchSettings& settings) -> Result<Game> {
        print("settings", from_bytes<Load>(settings.game)->item, settings.tick_rate);
        return make_game([&](PlayerId player, Tick tick) {
            if (tick == Tick{25}) {
                print("command", static_cast<bool>(client->send_command(player, Load{8})));
            }
            return pad_of(player, tick);
        });
    };
    client = *Session::join(client_end, factory,
                            JoinOptions{.local_players = 1,
                                        .ticket = to_bytes(Load{1}),
                                        .token = std::nullopt,
                                        .connect_timeout = 10s,
                                        .local = {.game_version = "1.0"}});
    print("before", client->state() == SessionState::connecting, client->has_world(),
          client->local_peer() == PeerId::none);

    std::vector<SimulatedTransport> late_ends;
    std::vector<Session> late;
    late_ends.reserve(3);
    const auto join_late = [&](const JoinOptions& with) {
        late.push_back(*Session::join(late_ends.emplace_back(network.connect(5)), make_game(), with));
    };

    std::int64_t open_events = 0;
    std::size_t confirmed_events = 0;
    std::size_t entities = 0;
    int starts = 0;
    while (network.now() < 60s) {
        network.advance(20ms);
        if (late.empty() && host.world().tick() >= Tick{30}) {
            join_late({.local_players = 0, .ticket = to_bytes(Load{2}), .local = {.game_version = "1.0"}});
            join_late({.local_players = 0, .local = {.game_version = "1.0"}});
            join_late({.local_players = 0, .local = {.game_version = "0.9"}});
        }
        host.update(network.now());
        client->update(network.now());
        for (Session& session : late) {
            session.update(network.now());
        }
        open_events += std::ssize(host.events()) - std::ssize(host.events(EventStage::cancelled)) -
                       std::ssize(host.events(EventStage::confirmed));
        for (const GameEvent& event : host.events(EventStage::confirmed)) {
            confirmed_events += event.as<Fired>() && event.tick < Tick{300} ? 1U : 0U;
        }
        const EntityChanges changes = host.entity_changes();
        entities += changes.appeared.size() - changes.vanished.size();
        for (const Notice& notice : host.notices()) {
            starts += notice.kind == Notice::Kind::started;
        }
    }
    print_result("rollback host", host);
    print_result("rollback client", *client);
    print_result("late spectator", late.at(0));
    print("refused", late.at(1).ending()->reason, late.at(2).ending()->reason);
    print("seen", confirmed_steps, confirmed_events, open_events, entities == host.world().size(), starts);
    const SessionStats& stats = host.stats();
    print("stats", stats.frames >= stats.stalled_frames, stats.rollbacks > 0, stats.resimulated_ticks > 0,
          stats.max_rollback_depth <= 8, stats.sent.bytes > 0, stats.received.messages > 0,
          *stats.agreed_tick);
    print("after", host.input_delay(), client->input_delay(), client->rejoin_token().has_value(),
          host.desync() == nullptr, host_end.traffic().messages > 0);
}

void desync_and_kick() {
    SimulatedNetwork network{4};
    SimulatedTransport host_end = network.listen();
    SimulatedTransport client_end = network.connect();
    Game odd = make_game();
    odd.step = [rules = odd.step](World& world, const StepContext<Pad>& context) mutable {
        TickInputs inputs = rules.first_inputs(2);
        if (context.tick() > Tick{0}) {
            inputs.next_tick();
        }
        for (const PlayerId player : context.players()) {
            inputs.set_input(player, context.input(player));
        }
        rules.step(world, inputs);
        world.set_tick(context.tick());
        world.singleton<Scores>().points[5] += context.tick() == Tick{41};
    };
    Session host = *Session::host(host_end, make_game(), {.match = {.resync = true}});
    Session client = *Session::join(client_end, std::move(odd));
    const auto play_for = [&](Time duration) {
        for (const Time end = network.now() + duration; network.now() < end; network.advance(16ms)) {
            host.update(network.now());
            client.update(network.now());
            for (const DesyncReport& report : host.explained_desyncs()) {
                print("desync", report.peer, report.tick, report.is_first, hash(*report.host_world),
                      hash(*report.peer_world));
            }
        }
    };
    play_for(5s);
    const PeerStats& peer = host.peers().front();
    print("running", client.state() == SessionState::running, peer.peer, peer.players.bits(),
          peer.interrupted, peer.loss <= 1, peer.round_trip < 1s, host.blend() >= 0,
          host.previous_world().tick() < host.world().tick(), client.settings().resync,
          client.join_progress().ticks_behind < 100);
    print("delay", static_cast<bool>(host.set_input_delay(4)), host.set_input_delay(-1).error().code);
    print("kick", static_cast<bool>(host.kick(client.local_peer(), "bye")));
    play_for(2s);
    host.leave();
    play_for(2s);
    print("endings", client.ending()->reason, host.ending()->reason);
}

void sync_test() {
    SyncTest sound{make_game(), SyncTestOptions{.players = 3, .rollback_depth = 4, .tick_rate = 30}};
    print("sync test", static_cast<bool>(sound.run(30)));
    print("sync test world", hash(sound.world()), sound.fault().has_value());

    int outside = 0;
    const auto leaky = [&](World& world, const StepContext<None>&) {
        world.singleton<Scores>().points[0] = ++outside;
    };
    SyncTest broken{{.world = World{make_space().schema}, .step = leaky}};
    print("leak", broken.run(30).error().code == ErrorCode::mismatch);
    const SyncFault& fault = *broken.fault();
    print("leak found", fault.tick, fault.system.empty(), fault.diff.differences.front().field);
}

} // namespace

int main() {
    lockstep_on_own_transport();
    rollback_on_bad_network();
    desync_and_kick();
    sync_test();
}
