// Plays a session's whole life between four live peers, and replaces the reliable messages that one of them
// sends: lobby, chat, host commands, a pause, a rematch, and the loss of the host.
//
// The cues stand for that peer's messages, in order. `reliable` replaces one, `input` adds one before it, and
// any other cue drops it.
#include "scene.hpp"

#include <retick/core/random.hpp>
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/hash.hpp>

#include <deque>

namespace life_fuzz {

using namespace retick;
using namespace std::chrono_literals;
using detail::require;
using fuzz::Cue;
using fuzz::Script;

constexpr unsigned peer_count = 4;
constexpr unsigned forger_mask = 3; ///< The setting's low bits say whose messages are replaced.

enum Setting : std::uint16_t {
    migrates = 4,
    host_crashes = 8,
    host_leaves = 16,
    lockstep = 32,
    sends_world = 64
};

constexpr Time frame = 50ms;
constexpr int start_frame = 12;
constexpr int loss_frame = 26;
constexpr int max_frames = 300;

class Forger final : public Transport {
public:
    explicit Forger(SimulatedTransport wire) : wire_(std::move(wire)) {}

    std::optional<TransportEvent> poll(Time now) override { return wire_.poll(now); }
    void flush(Time now) override { wire_.flush(now); }
    void disconnect(ConnectionId connection) override { wire_.disconnect(connection); }
    DialSupport* dial_support() override { return wire_.dial_support(); }

    void send(ConnectionId connection, Channel channel, std::span<const std::byte> message) override {
        if (channel != Channel::input && tape != nullptr) {
            tape->cues.push_back({Cue::Kind::reliable, false, {message.begin(), message.end()}});
        }
        if (channel == Channel::input || cues.empty()) {
            return wire_.send(connection, channel, message);
        }
        for (bool is_added = true; is_added && !cues.empty(); cues = cues.subspan(1)) {
            const Cue& cue = cues.front();
            is_added = cue.kind == Cue::Kind::input;
            if ((is_added || cue.kind == Cue::Kind::reliable) && cue.message.size() <= max_message_size) {
                wire_.send(connection, channel, cue.message);
            }
        }
    }

    std::span<const Cue> cues;
    Script* tape = nullptr;

private:
    SimulatedTransport wire_;
};

struct Peer {
    Forger transport;
    std::optional<Session> session{};
    std::vector<Hash> finishes{};
};

class Life {
public:
    explicit Life(unsigned setting) : setting_(setting) {
        for (unsigned i = 0; i < peer_count; ++i) {
            peers_.push_back({Forger{i == 0 ? network_.listen() : network_.connect()}});
        }
    }

    [[nodiscard]] Forger& forger() { return peers_[setting_ & forger_mask].transport; }
    [[nodiscard]] const Peer& peer(unsigned index) const { return peers_[index]; }

    void play() {
        for (int i = 0; run_frame(i); ++i) {
            require(i < 2 * max_frames, "a session does not end although it was left");
        }
    }

private:
    [[nodiscard]] bool has(Setting bit) const { return (setting_ & bit) != 0; }

    [[nodiscard]] MatchSettings match() const {
        return {.players = peer_count,
                .tick_rate = 20,
                .prediction_window = has(lockstep) ? 0 : 3,
                .input_delay = 1,
                .hash_interval = 4,
                .end_tick = fuzz::make_game().world.tick() + 24};
    }

    Session make_session(unsigned index) {
        const LocalOptions local{
            .interrupt_after = 2 * frame, .timeout = 30 * frame, .max_state_size = 1U << 20U};
        Game game = fuzz::make_game(index == 0 && has(sends_world) ? unsigned{fuzz::heavy} : 0U);
        if (index != 0) {
            return *Session::join(peers_[index].transport, [game](const MatchSettings&) { return game; },
                                  {.local = local});
        }
        return *Session::host(peers_[0].transport, game,
                              {.match = match(),
                               .entropy = [random = Random{1}]() mutable { return random.next(); },
                               .local = local,
                               .send_world = has(sends_world),
                               .lobby = true,
                               .migrate_host = has(migrates)});
    }

    void act_as_host(Peer& peer, int number) {
        Session& session = *peer.session;
        if (peer.finishes.size() >= 2) {
            session.leave();
        } else if (number >= start_frame && session.state() == SessionState::waiting && !session.start()) {
            (void)session.set_match(fuzz::make_game(), match()); // It fails while a match is starting.
        }
        (void)session.set_paused(number >= 18 && number < 22);
        if (number % 10 == 3) {
            (void)session.send_host_command(fuzz::Bytes(4));
        }
    }

    void act(Peer& peer, int number) {
        Session& session = *peer.session;
        if (number == 9 || number == 20) {
            (void)session.send_message("hello", number == 9 ? std::nullopt : std::optional{PeerId{2}});
            (void)session.set_profile({"name", to_bytes(number)});
        }
        if (session.is_host()) {
            act_as_host(peer, number);
        }
        // With migration the last host hands over, and each new one would set up another match.
        if (number >= max_frames || (has(migrates) && peer.finishes.size() >= 2)) {
            session.leave();
        }
    }

    /// Returns whether any session goes on.
    bool run_frame(int number) {
        network_.advance(frame);
        if (const auto index = static_cast<unsigned>(number); index < peer_count) {
            peers_[index].session = make_session(index);
        }
        if (number == loss_frame && has(host_leaves)) {
            peers_[0].session->leave();
        }
        bool goes_on = false;
        for (Peer& peer : peers_) {
            const bool has_crashed = &peer == &peers_[0] && has(host_crashes) && number >= loss_frame;
            if (!peer.session || has_crashed || peer.session->ending() != nullptr) {
                continue;
            }
            act(peer, number);
            peer.session->update(network_.now());
            for (const Notice& notice : peer.session->notices()) {
                if (notice.kind == Notice::Kind::finished) {
                    peer.finishes.push_back(hash(peer.session->confirmed_world()));
                }
            }
            goes_on = true;
        }
        return goes_on;
    }

    unsigned setting_;
    SimulatedNetwork network_{1, {.latency = 10ms}};
    std::deque<Peer> peers_;
};

} // namespace life_fuzz

std::vector<fuzz::Bytes> fuzz::seeds() {
    using life_fuzz::Setting;
    std::vector<Bytes> inputs;
    for (const unsigned setting :
         std::initializer_list<unsigned>{0, Setting::sends_world, Setting::migrates | Setting::host_crashes,
                                         Setting::migrates | Setting::host_crashes | Setting::lockstep,
                                         Setting::migrates | Setting::host_leaves}) {
        for (unsigned forger = 0; forger < life_fuzz::peer_count; ++forger) {
            Script script{.setting = static_cast<std::uint16_t>(setting | forger)};
            life_fuzz::Life life{script.setting};
            life.forger().tape = &script;
            life.play();
            retick::detail::require(life.peer(2).finishes.size() == 2, "a recorded life ends early");
            inputs.push_back(input_from(script));
        }
    }
    return inputs;
}

void fuzz::run(std::span<const std::byte> input) {
    using life_fuzz::Setting;
    const Script script = script_from(input);
    life_fuzz::Life life{script.setting};
    life.forger().cues = script.cues;
    life.play();
    // A host, and a client that may become one, can end the match for all. Any other client cannot.
    const unsigned trusted = Setting::migrates | Setting::host_crashes | Setting::host_leaves;
    if ((script.setting & trusted) == 0 &&
        (script.setting & life_fuzz::forger_mask) == life_fuzz::peer_count - 1) {
        for (unsigned honest = 0; honest + 1 < life_fuzz::peer_count; ++honest) {
            retick::detail::require(life.peer(honest).finishes.size() == 2 &&
                                        life.peer(honest).finishes == life.peer(0).finishes,
                                    "the honest peers did not finish both matches in sync");
        }
    }
}
