// Runs whole matches on the simulated network, and judges them against an offline run.
#pragma once

#include "net/support/event_log.hpp"
#include "net/support/test_game.hpp"

#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/hash.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <set>

namespace rig {

using namespace retick;
using namespace std::chrono_literals;
using test_game::Rules;

struct Packet {
    Channel channel = Channel::input;
    std::vector<std::byte> bytes;
};

/// Sits between a session and its transport, so that a test can make that peer misbehave.
class Tap final : public Transport {
public:
    explicit Tap(SimulatedTransport transport) : wire(std::move(transport)) {}

    std::optional<TransportEvent> poll(Time now) override;
    void send(ConnectionId connection, Channel channel, std::span<const std::byte> message) override;
    void flush(Time now) override { wire.flush(now); }
    void disconnect(ConnectionId connection) override;
    DialSupport* dial_support() override { return wire.dial_support(); }

    /// Sends past the session, on the connection that it used last.
    void inject(const Packet& packet) { wire.send(last_connection, packet.channel, packet.bytes); }

    /// Closes each connection under the session, as a platform's transport might. Both ends are told.
    void break_connections();

    SimulatedTransport wire;
    ConnectionId last_connection{};
    /// May change what the session sends. Returning false drops it.
    std::function<bool(Packet&)> edit;
    /// Takes the place of the next message that arrives, so it may be one that no transport would carry.
    std::vector<std::byte> forged_arrival;

private:
    std::vector<std::byte> arrived_;
    std::set<ConnectionId> open_;
    std::set<ConnectionId> broken_; ///< The session has yet to be told.
};

struct Record {
    TickInputs inputs;
    Hash after;
};

/// A message of `Session::messages`, kept past its update.
struct Letter {
    PeerId from{};
    bool is_private = false;
    std::optional<std::string> text;
    std::vector<std::byte> bytes{};

    friend bool operator==(const Letter&, const Letter&) = default;
};

struct Node {
    explicit Node(SimulatedTransport transport) : tap(std::move(transport)) {}

    Session* operator->() { return &*session; }
    const Session* operator->() const { return &*session; }

    [[nodiscard]] bool is_over() const { return !session || session->ending() != nullptr; }
    [[nodiscard]] std::optional<EndReason> reason() const;
    [[nodiscard]] std::string message() const;
    [[nodiscard]] std::vector<Notice> notices_of(Notice::Kind kind) const;
    /// Stops for good, and tells nobody.
    void crash();
    [[nodiscard]] bool has_crashed() const { return next_frame == Time::max(); }
    /// Whether it is neither crashed nor over.
    [[nodiscard]] bool is_there() const { return !has_crashed() && !is_over(); }

    Tap tap;
    std::optional<Session> session;
    Time frame{16'667};
    double clock_rate = 1;
    Time clock_offset{};
    Time next_frame{}; ///< Put it off to freeze the peer.
    std::function<void()> after_update;

    std::vector<Notice> notices;
    std::vector<Letter> letters;
    Time became_host_at{};
    std::map<Tick, Record> confirmed; ///< By the tick of the inputs.
    EventLog events;                  ///< Kept only if the game has a fleet.
    int fresh_starts = 0;
    std::optional<Tick> corrupt_on;
    std::map<PlayerId, std::uint32_t> commands_sent; ///< By `Rig::send_command`.
    std::uint32_t host_commands_sent = 0;
};

class Rig {
public:
    explicit Rig(const NetworkConditions& conditions = {}, const Rules& game_rules = {},
                 std::uint64_t seed = 1);

    /// The game is the test game unless one is given. In a lobby, a client makes it from `rules` for each
    /// match.
    Node& host(HostOptions options, std::optional<Game> game = {});
    Node& join(JoinOptions options = {}, std::optional<Game> game = {});
    /// A client of a host that has taken over.
    Node& join_at(const PeerAddress& address, JoinOptions options = {});
    /// A client whose step goes wrong once.
    Node& join_faulty(Tick corrupt_on, const JoinOptions& options = {});
    /// A host, and a client for each further slot.
    Node& fill(const MatchSettings& match, const LocalOptions& local = {});
    /// A connection that never says anything.
    Node& add_silent();
    /// An endpoint with no session yet.
    Node& add(SimulatedTransport transport);

    /// Sends a numbered command of at least 8 bytes, which `agrees` then looks for. Does nothing if it is
    /// refused.
    void send_command(Node& node, PlayerId player, std::size_t size);
    /// The same for a command of the host's own.
    void send_host_command(Node& node, std::size_t size);
    /// How many of the node's numbered commands, of either kind, are confirmed.
    [[nodiscard]] std::size_t commands_confirmed(const Node& node) const;

    /// The host that is there, and has heard of no later one.
    [[nodiscard]] Node* present_host();
    /// Has that host set a new match by `rules`, and forgets the last one.
    Result<> set_match(const MatchSettings& match);

    void run_for(Time duration);
    /// Returns false if the time runs out first.
    bool run_until(const std::function<bool()>& is_done, Time limit = 60s);
    /// Until `node` has confirmed `ticks` ticks.
    bool run_to(const Node& node, std::int64_t ticks);
    /// Until the node is admitted, or has ended.
    Node& admit(Node& node);
    /// Until every peer that is there is in this state.
    bool run_until_all(SessionState state);
    bool run_out(Time limit = 120s);

    /// Whether the host confirmed the inputs that were given, or what may replace them, and each numbered
    /// command at most once and in order; and whether every peer confirmed those same inputs and the worlds
    /// that an offline run makes of them. Only the worlds of a peer whose step was made faulty may differ.
    /// With a fleet, each peer must also have confirmed the offline run's events.
    /// After a migration, the inputs are all that any peer confirmed, crashed or not.
    [[nodiscard]] testing::AssertionResult agrees() const;
    /// Runs until all have ended, and whether all that are not `excused` finished and agree.
    [[nodiscard]] testing::AssertionResult finishes(std::initializer_list<const Node*> excused = {});

    Node& operator[](std::size_t index) { return nodes[index]; }

    Rules rules;
    SimulatedNetwork network;
    std::deque<Node> nodes;
    int spectators = 8; ///< For a host whose options admit none.
    bool keeps_records = true;

private:
    Node& join_on(SimulatedTransport transport, JoinOptions options, std::optional<Game> game);
    [[nodiscard]] std::map<Tick, Record> confirmed_inputs() const;
    void watch(Node& node, LocalOptions& options) const;
    [[nodiscard]] std::size_t index_of(const Node& node) const;
    void run_next_frame(Time limit);

    Node* host_ = nullptr;
    bool may_migrate_ = false;
    bool has_lobby_ = false;
    std::uint64_t seed_;
};

/// For the size of a long check.
std::uint64_t from_environment(const char* name, std::uint64_t otherwise);

/// 100 ms there and back, 10 ms of jitter and 5% loss.
inline constexpr NetworkConditions bad_network{.latency = 50ms, .jitter = 10ms, .loss = 0.05};
inline constexpr NetworkConditions good_network{.latency = 20ms};
inline constexpr NetworkConditions outage{.loss = 1};

} // namespace rig
