#include "net/support/match_harness.hpp"

#include <retick/core/random.hpp>

#include <cstdlib>

namespace rig {
namespace {

testing::AssertionResult gave_these_inputs(const Rules& rules, const Node& host, Tick tick,
                                           const TickInputs& inputs) {
    for (const PlayerId player : inputs.players()) {
        const auto given = inputs.input_bytes(player);
        if (std::ranges::equal(given, test_game::input_bytes_of(rules, player, tick))) {
            continue;
        }
        // One who drops before giving any input is given a default one for the first tick.
        const auto next = host.confirmed.find(tick + 1);
        if (tick != rules.start ||
            (next != host.confirmed.end() && next->second.inputs.status(player) != PlayerStatus::left)) {
            return testing::AssertionFailure() << "player " << +player.index
                                               << " did not give the input confirmed for tick " << tick.value;
        }
    }
    return testing::AssertionSuccess();
}

/// A peer's own inputs are final only for as long as the host keeps its players.
bool has_been_cut_off(const Node& node, Tick tick, const std::map<Tick, Record>& oracle) {
    if (node.reason() == EndReason::finished || node.reason() == EndReason::left) {
        return false;
    }
    const auto lacks_players = [&](Tick on) {
        return oracle.contains(on) &&
               (node->local_players().bits() & ~oracle.at(on).inputs.players().bits()) != 0;
    };
    const bool gave_an_input =
        (node.confirmed.at(tick).inputs.players().bits() & node->local_players().bits()) != 0;
    return gave_an_input &&
           (lacks_players(tick) || (tick == oracle.begin()->first && lacks_players(tick + 1)));
}

testing::AssertionResult follows(const Node& node, const std::map<Tick, Record>& oracle) {
    const auto resyncs = node.notices_of(Notice::Kind::resynced);
    for (const auto& [tick, record] : node.confirmed) {
        if (!oracle.contains(tick)) {
            break;
        }
        const Record& expected = oracle.at(tick);
        if (record.inputs != expected.inputs && has_been_cut_off(node, tick, oracle)) {
            break;
        }
        const bool is_corrupt =
            node.corrupt_on && tick >= *node.corrupt_on && (resyncs.empty() || tick < resyncs.back().tick);
        if (record.inputs != expected.inputs || (!is_corrupt && record.after != expected.after)) {
            return testing::AssertionFailure() << "peer " << static_cast<int>(node->local_peer())
                                               << " departs from the offline run on tick " << tick.value;
        }
    }
    return testing::AssertionSuccess();
}

} // namespace

std::uint64_t from_environment(const char* name, std::uint64_t otherwise) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::strtoull(text, nullptr, 10) : otherwise;
}

std::optional<TransportEvent> Tap::poll(Time now) {
    std::optional<TransportEvent> event = wire.poll(now);
    if (event && event->kind == TransportEvent::Kind::message && !forged_arrival.empty()) {
        event->message = arrived_ = std::exchange(forged_arrival, {});
    }
    last_connection = event ? event->connection : last_connection;
    return event;
}

void Tap::send(ConnectionId connection, Channel channel, std::span<const std::byte> message) {
    last_connection = connection;
    if (!edit) {
        wire.send(connection, channel, message);
    } else if (Packet packet{channel, {message.begin(), message.end()}}; edit(packet)) {
        inject(packet);
    }
}

std::optional<EndReason> Node::reason() const {
    return session->ending() != nullptr ? std::optional{session->ending()->reason} : std::nullopt;
}

std::string Node::message() const {
    return session->ending() != nullptr ? session->ending()->message : "it has not ended";
}

std::vector<Notice> Node::notices_of(Notice::Kind kind) const {
    std::vector<Notice> found = notices;
    std::erase_if(found, [&](const Notice& notice) { return notice.kind != kind; });
    return found;
}

void Node::crash() {
    tap.wire.kill();
    next_frame = Time::max();
}

Rig::Rig(const NetworkConditions& conditions, const Rules& game_rules, std::uint64_t seed)
    : rules(game_rules), network(seed, conditions), seed_(seed) {}

Node& Rig::add(SimulatedTransport transport) {
    Node& node = nodes.emplace_back(std::move(transport));
    node.next_frame = network.now() + Time{Random{seed_, nodes.size()}.next() % 16'667};
    return node;
}

Node& Rig::add_silent() {
    Node& node = add(network.connect());
    node.after_update = [&node] {
        while (node.tap.poll({})) {
        }
        node.tap.flush({});
    };
    return node;
}

void Rig::watch(Node& node, LocalOptions& options) const {
    if (keeps_records) {
        options.on_confirmed = [&node](const ConfirmedStep& step) {
            node.fresh_starts += step.fresh ? 1 : 0;
            const bool is_next =
                node.confirmed.empty() || node.confirmed.rbegin()->first + 1 == step.before.tick();
            EXPECT_TRUE(is_next && step.after.tick() == step.before.tick() + 1);
            node.confirmed[step.before.tick()] = {step.inputs, hash(step.after)};
        };
    }
}

Node& Rig::host(HostOptions options, std::optional<Game> game) {
    Node& node = *(host_ = &add(network.listen()));
    watch(node, options.local);
    options.entropy = [random = Random{seed_, 99}]() mutable { return random.next(); };
    node.session = *Session::host(node.tap, game ? std::move(*game) : test_game::make_game(rules), options);
    return node;
}

Node& Rig::join(JoinOptions options, std::optional<Game> game) {
    Node& node = add(network.connect());
    watch(node, options.local);
    node.session = *Session::join(node.tap, game ? std::move(*game) : test_game::make_game(rules), options);
    return node;
}

Node& Rig::join_faulty(Tick corrupt_on, const JoinOptions& options) {
    Node& node = join(options, test_game::make_game(rules, corrupt_on));
    node.corrupt_on = corrupt_on;
    return node;
}

Node& Rig::fill(const MatchSettings& match, const LocalOptions& local) {
    Node& first = host({.match = match, .local = local});
    for (int player = 1; player < match.players; ++player) {
        join({.local = local});
    }
    return first;
}

void Rig::run_next_frame(Time limit) {
    Node& node = *std::ranges::min_element(nodes, {}, &Node::next_frame);
    network.advance(std::max(std::min(node.next_frame, limit) - network.now(), Time{}));
    if (node.next_frame > limit) {
        return;
    }
    node.next_frame = network.now() + node.frame;
    if (node.session) {
        node->update(node.clock_offset + std::chrono::duration_cast<Time>(network.now() * node.clock_rate));
        node.notices.insert(node.notices.end(), node->notices().begin(), node->notices().end());
    }
    if (node.after_update) {
        node.after_update();
    }
}

bool Rig::run_until(const std::function<bool()>& is_done, Time limit) {
    for (limit += network.now(); !is_done(); run_next_frame(limit)) {
        if (network.now() >= limit) {
            return false;
        }
    }
    return true;
}

void Rig::run_for(Time duration) {
    run_until([] { return false; }, duration);
}

bool Rig::run_to(const Node& node, std::int64_t ticks) {
    return run_until(
        [&] { return node->has_world() && node->confirmed_world().tick() - rules.start >= ticks; });
}

bool Rig::run_out(Time limit) {
    const auto is_over = [](const Node& node) { return node.is_over() || node.next_frame == Time::max(); };
    return run_until([&] { return std::ranges::all_of(nodes, is_over); }, limit);
}

testing::AssertionResult Rig::agrees() const {
    if (host_->confirmed.empty()) {
        return testing::AssertionFailure() << "the host confirmed nothing";
    }
    World world = test_game::make_world(rules);
    Simulation simulation = test_game::make_simulation(rules);
    std::map<Tick, Record> oracle;
    for (const auto& [tick, record] : host_->confirmed) {
        if (auto result = gave_these_inputs(rules, *host_, tick, record.inputs); !result) {
            return result;
        }
        simulation.step(world, record.inputs);
        oracle[tick] = {record.inputs, hash(world)};
    }
    for (const Node& node : nodes) {
        if (auto result = node.session ? follows(node, oracle) : testing::AssertionSuccess(); !result) {
            return result;
        }
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult Rig::finishes(std::initializer_list<const Node*> excused) {
    run_out();
    for (const Node& node : nodes) {
        if (!node.session || std::ranges::find(excused, &node) != excused.end()) {
            continue;
        }
        if (node.reason() != EndReason::finished) {
            return testing::AssertionFailure()
                   << "peer " << static_cast<int>(node->local_peer()) << " is at tick "
                   << node->world().tick().value << ": " << node.message();
        }
        if (node->world().tick() != node->settings().end_tick ||
            hash(node->world()) != hash((*host_)->world())) {
            return testing::AssertionFailure() << "a peer finished on another world than the host's";
        }
    }
    return agrees();
}

} // namespace rig
