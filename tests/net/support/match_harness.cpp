#include "net/support/match_harness.hpp"

#include <retick/core/random.hpp>

#include <cstdlib>
#include <cstring>

namespace rig {
namespace {

/// The start of a command from `Rig::send_command`.
struct CommandLabel {
    std::array<char, 2> magic{'#', '#'};
    std::uint16_t node = 0;
    std::uint32_t number = 0;
};

std::optional<CommandLabel> label_of(const Command& command) {
    CommandLabel label{.magic = {}};
    if (command.bytes().size() >= sizeof label) {
        std::memcpy(static_cast<void*>(&label), command.bytes().data(), sizeof label);
    }
    return label.magic == CommandLabel{}.magic ? std::optional{label} : std::nullopt;
}

std::vector<std::byte> numbered_command(std::size_t node, std::uint32_t number, std::size_t size) {
    const CommandLabel label{.node = static_cast<std::uint16_t>(node), .number = number};
    std::vector<std::byte> command(std::max(size, sizeof label), std::byte{7});
    for (std::size_t i = max_command_size; i < size; ++i) {
        command[i] = static_cast<std::byte>(i % 251 + size);
    }
    std::memcpy(command.data(), &label, sizeof label);
    return command;
}

using Replacements = std::array<std::uint64_t, max_player_slots>;

testing::AssertionResult gave_these_inputs(const Rules& rules, const std::map<Tick, Record>& confirmed,
                                           const Replacements& replaced) {
    Replacements others{};
    for (const auto& [tick, record] : confirmed) {
        for (const PlayerId player : record.inputs.players()) {
            const auto input = record.inputs.input_bytes(player);
            if (std::ranges::equal(input, test_game::input_bytes_of(rules, player, tick))) {
                continue;
            }
            const bool is_neutral =
                std::ranges::all_of(input, [](std::byte byte) { return byte == std::byte{}; });
            const bool is_repeat =
                tick > rules.start &&
                std::ranges::equal(input, confirmed.at(tick - 1).inputs.input_bytes(player));
            const bool was_replaced =
                (is_neutral || is_repeat) && ++others.at(player.index) <= replaced.at(player.index);
            // One who drops before giving any input is given a neutral one for the first tick.
            const auto next = confirmed.find(tick + 1);
            const bool never_played =
                tick == rules.start && is_neutral &&
                (next == confirmed.end() || next->second.inputs.status(player) == PlayerStatus::left);
            if (!was_replaced && !never_played) {
                return testing::AssertionFailure()
                       << "player " << +player.index << " did not give the input confirmed for tick "
                       << tick.value;
            }
        }
    }
    return testing::AssertionSuccess();
}

/// How many numbered commands of each node and player are confirmed, or nothing if one is out of order or not
/// as it was sent.
std::optional<std::map<std::pair<std::size_t, PlayerId>, std::uint32_t>>
count_commands(const std::map<Tick, Record>& confirmed) {
    std::map<std::pair<std::size_t, PlayerId>, std::uint32_t> counts;
    bool is_in_order = true;
    const auto count = [&](Commands commands, PlayerId player) {
        for (const Command command : commands) {
            const auto label = label_of(command);
            is_in_order =
                is_in_order &&
                (!label || (label->number == counts[{label->node, player}]++ &&
                            std::ranges::equal(command.bytes(), numbered_command(label->node, label->number,
                                                                                 command.bytes().size()))));
        }
    };
    for (const auto& [tick, record] : confirmed) {
        count(record.inputs.host_commands(), PlayerId{max_player_slots});
        for (const PlayerId player : record.inputs.players()) {
            count(record.inputs.commands(player), player);
        }
    }
    return is_in_order ? std::optional{counts} : std::nullopt;
}

testing::AssertionResult follows(const Node& node, const std::map<Tick, Record>& oracle) {
    const auto resyncs = node.notices_of(Notice::Kind::resynced);
    for (const auto& [tick, record] : node.confirmed) {
        const Record& expected = oracle.at(tick);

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
    if (!broken_.empty()) {
        return TransportEvent{TransportEvent::Kind::disconnected, broken_.extract(broken_.begin()).value()};
    }
    std::optional<TransportEvent> event = wire.poll(now);
    if (event && event->kind == TransportEvent::Kind::connected) {
        open_.insert(event->connection);
    } else if (event && event->kind == TransportEvent::Kind::disconnected) {
        open_.erase(event->connection);
    }
    if (event && event->kind == TransportEvent::Kind::message && !forged_arrival.empty()) {
        event->message = arrived_ = std::exchange(forged_arrival, {});
    }
    last_connection = event ? event->connection : last_connection;
    return event;
}

void Tap::disconnect(ConnectionId connection) {
    open_.erase(connection);
    broken_.erase(connection);
    wire.disconnect(connection);
}

void Tap::break_connections() {
    for (const ConnectionId connection : std::exchange(open_, {})) {
        wire.disconnect(connection);
        broken_.insert(connection);
    }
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
        options.on_confirmed = [&node, reached = Tick{}](const ConfirmedStep& step) mutable {
            node.fresh_starts += step.fresh ? 1 : 0;
            const bool is_next =
                std::exchange(reached, step.after.tick()) == step.before.tick() || node.confirmed.empty();
            // A client that missed a migration joins late again.
            const bool has_joined_again = step.fresh && node->host_peer() != PeerId::host;
            EXPECT_TRUE((is_next || has_joined_again) && step.after.tick() == step.before.tick() + 1);
            const auto before = node.confirmed.find(step.before.tick());
            EXPECT_TRUE(before == node.confirmed.end() || before->second.inputs == step.inputs);
            node.confirmed[step.before.tick()] = {step.inputs, hash(step.after)};
        };
    }
}

Node& Rig::host(HostOptions options, std::optional<Game> game) {
    Node& node = *(host_ = &add(network.listen()));
    may_migrate_ = options.migrate_host;
    options.max_spectators = options.max_spectators != 0 ? options.max_spectators : spectators;
    has_lobby_ = options.lobby;
    watch(node, options.local);
    options.make_game = [this](const MatchSettings&) { return test_game::make_game(rules); };
    options.entropy = [random = Random{seed_, 99}]() mutable { return random.next(); };
    node.session = *Session::host(node.tap, game ? std::move(*game) : test_game::make_game(rules), options);
    return node;
}

Node& Rig::join_on(SimulatedTransport transport, JoinOptions options, std::optional<Game> game) {
    Node& node = add(std::move(transport));
    watch(node, options.local);
    const GameFactory from_rules = [this](const MatchSettings&) { return test_game::make_game(rules); };
    node.session =
        *(has_lobby_ && !game
              ? Session::join(node.tap, from_rules, options)
              : Session::join(node.tap, game ? std::move(*game) : test_game::make_game(rules), options));
    return node;
}

Node& Rig::join(JoinOptions options, std::optional<Game> game) {
    return join_on(network.connect(), std::move(options), std::move(game));
}

Node& Rig::join_at(const PeerAddress& address, JoinOptions options) {
    return join_on(network.connect(address.port), std::move(options), {});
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

std::size_t Rig::index_of(const Node& node) const {
    return static_cast<std::size_t>(
        std::ranges::find_if(nodes, [&](const Node& other) { return &other == &node; }) - nodes.begin());
}

void Rig::send_command(Node& node, PlayerId player, std::size_t size) {
    std::uint32_t& sent = node.commands_sent[player];
    sent += node->send_command(player, numbered_command(index_of(node), sent, size)) ? 1U : 0U;
}

void Rig::send_host_command(Node& node, std::size_t size) {
    std::uint32_t& sent = node.host_commands_sent;
    sent += node->send_host_command(numbered_command(index_of(node), sent, size)) ? 1U : 0U;
}

Node* Rig::present_host() {
    Node* latest = nullptr;
    for (Node& node : nodes) {
        const bool is_later = latest == nullptr || node.became_host_at > latest->became_host_at;
        latest = node.is_there() && node->is_host() && is_later ? &node : latest;
    }
    return latest;
}

Result<> Rig::set_match(const MatchSettings& match) {
    Result<> set = (*present_host())->set_match(test_game::make_game(rules), match);
    for (Node& node : nodes) {
        if (set) {
            node.confirmed.clear();
            node.events.forget_confirmed();
            node.commands_sent.clear();
            node.host_commands_sent = 0;
        }
    }
    return set;
}

std::map<Tick, Record> Rig::confirmed_inputs() const {
    std::map<Tick, Record> all = host_->confirmed;
    for (const Node& node : nodes) {
        all.insert(node.confirmed.begin(), node.confirmed.end()); // a client may confirm before its host
    }
    return all;
}

std::size_t Rig::commands_confirmed(const Node& node) const {
    const auto counts = count_commands(confirmed_inputs());
    std::size_t total = 0;
    for (const auto& [sender, count] : counts.value()) {
        total += sender.first == index_of(node) ? count : 0;
    }
    return total;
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
        if (rules.has_fleet) {
            node.events.listen(*node.session);
        }
        for (const PeerMessage& message : node->messages()) {
            node.letters.push_back({message.from,
                                    message.is_private,
                                    std::optional<std::string>{message.text},
                                    {message.bytes().begin(), message.bytes().end()}});
        }
        if (std::ranges::count(node->notices(), Notice::Kind::host_changed, &Notice::kind) != 0) {
            node.became_host_at = network.now();
        }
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

Node& Rig::admit(Node& node) {
    EXPECT_TRUE(run_until([&] { return node->state() != SessionState::connecting; }));
    return node;
}

bool Rig::run_until_all(SessionState state) {
    return run_until([&] {
        return std::ranges::all_of(
            nodes, [&](const Node& node) { return !node.is_there() || node->state() == state; });
    });
}

bool Rig::run_out(Time limit) {
    return run_until([&] { return std::ranges::none_of(nodes, &Node::is_there); }, limit);
}

testing::AssertionResult Rig::agrees() const {
    const std::map<Tick, Record> confirmed = confirmed_inputs();
    if (confirmed.empty() || confirmed.rbegin()->first - rules.start + 1 != std::ssize(confirmed)) {
        return testing::AssertionFailure() << "the host confirmed nothing, or left a tick out";
    }
    Replacements replaced{};
    for (const Node& node : nodes) {
        if (node.session && (may_migrate_ || &node == host_)) {
            std::ranges::transform(replaced, node->stats().replaced_inputs, replaced.begin(), std::plus{});
        }
    }
    if (auto result = gave_these_inputs(rules, confirmed, replaced); !result) {
        return result;
    }
    if (!count_commands(confirmed)) {
        return testing::AssertionFailure() << "a command was lost, repeated or overtaken";
    }
    World world = test_game::make_world(rules);
    Simulation simulation = test_game::make_simulation(rules);
    std::map<Tick, Record> oracle;
    bool has_finished = false;
    for (const auto& [tick, record] : confirmed) {
        if (has_finished) {
            return testing::AssertionFailure()
                   << "tick " << tick.value << " is confirmed after the step finished the match";
        }
        EventList events;
        simulation.step(world, record.inputs, {.events = &events, .finished = &has_finished});
        for (const Node& node : nodes) {
            if (rules.has_fleet && node.confirmed.contains(tick) &&
                !node.events.has_confirmed(tick, events)) {
                return testing::AssertionFailure()
                       << "peer " << static_cast<int>(node->local_peer())
                       << " confirmed other events than the offline run on tick " << tick.value;
            }
        }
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
    std::optional<Hash> last;
    for (const Node& node : nodes) {
        if (!node.session || std::ranges::find(excused, &node) != excused.end()) {
            continue;
        }
        if (node.reason() != EndReason::finished) {
            return testing::AssertionFailure()
                   << "peer " << static_cast<int>(node->local_peer()) << " is at tick "
                   << node->world().tick().value << ": " << node.message();
        }
        if ((!rules.finish_from && node->world().tick() != node->settings().end_tick) ||
            hash(node->world()) != last.value_or(hash(node->world()))) {
            return testing::AssertionFailure() << "two peers finished on different worlds";
        }
        last = hash(node->world());
    }
    return agrees();
}

} // namespace rig
