#include "scene.hpp"

#include "snapshot/files/sample_play.hpp"

#include <retick/net/session.hpp>

namespace fuzz {
namespace {

using namespace retick;
using namespace std::chrono_literals;
using detail::require;

constexpr int tick_rate = 20;
constexpr Time frame = 50ms;
constexpr Time timeout = 6 * frame;
constexpr Tick start{40};
constexpr Tick faulty_tick = start + 9;
constexpr Tick end_tick = start + 22;
constexpr std::size_t megabyte = 1U << 20U;
constexpr int twist_frame = 10;
/// Enough for every deadline that a peer can run into, short of the wait for its last hash.
constexpr int max_frames = 200;

const sample::Game& sample_game() {
    static const sample::Game game;
    return game;
}

World heavy_world() {
    World world = sample_game().world();
    Random random{1};
    const auto word = [&] { return static_cast<std::int32_t>(random.next()); };
    const auto half = [&] { return static_cast<std::int16_t>(random.next()); };
    for (int i = 0; i < 180; ++i) {
        world.create(sample::Hero{.rival = __builtin_bit_cast(Entity, random.next()),
                                  .items = {{.weight = word()}, {.weight = word()}, {.weight = word()}},
                                  .scars = {half(), half()}});
    }
    return world;
}

LocalOptions local_options(unsigned setting) {
    return {.interrupt_after = 2 * frame,
            .timeout = timeout,
            .desync_memory = (setting & heavy) != 0 ? 0 : megabyte,
            .max_state_size = megabyte,
            .lobby_timeout = timeout};
}

Session make_host(Transport& transport, unsigned setting) {
    const int own_players = (setting & dedicated) != 0 ? 0 : 1;
    const bool waits_for_visitor = (setting & (late | spectator)) == 0;
    return *Session::host(transport, make_game(setting, false),
                          {.match = {.players = 3,
                                     .tick_rate = tick_rate,
                                     .prediction_window = (setting & lockstep) != 0 ? 0 : 3,
                                     .input_delay = (setting & lockstep) != 0 ? 1 : 0,
                                     .hash_interval = 4,
                                     .end_tick = end_tick,
                                     .resync = (setting & resync) != 0,
                                     .paced = (setting & unpaced) == 0,
                                     .replace_late_inputs = (setting & replace_late) != 0,
                                     .adaptive_delay = (setting & adaptive_delay) != 0},
                           .local_players = own_players,
                           .start_with = own_players + (waits_for_visitor ? 2 : 1),
                           .max_spectators = 1,
                           .entropy = [random = Random{1}]() mutable { return random.next(); },
                           .local = local_options(setting)});
}

Session make_visitor(Transport& transport, unsigned setting, std::optional<RejoinToken> token = {}) {
    LocalOptions local = local_options(setting);
    local.track_entities = true;
    return *Session::join(transport, make_game(setting, (setting & faulty) != 0),
                          {.local_players = (setting & spectator) != 0 ? 0 : 1,
                           .token = token,
                           .connect_timeout = timeout,
                           .local = local});
}

/// Gives a command now and then, so that the recordings hold some.
void run_frame(Session& session, Time now, unsigned setting) {
    if (now % (5 * frame) == Time{}) {
        for (const PlayerId player : session.local_players()) {
            (void)session.send_command(player, Bytes((setting & heavy) != 0 ? max_command_size : 4));
        }
    }
    session.update(now);
}

void check_reported_worlds(const Session& session) {
    if (const DesyncReport* report = session.desync(); report != nullptr && report->host_world) {
        const World& foreign = session.local_peer() == PeerId::host && report->peer_world
                                   ? *report->peer_world
                                   : *report->host_world;
        require(files::survives_use(sample_game(), foreign), "a desync report's world is not sound");
    }
}

/// A host, and a client that it has admitted before anyone else connects.
struct HonestPair {
    explicit HonestPair(unsigned bits)
        : setting(bits), host(make_host(host_mail, setting)),
          client(*Session::join(client_mail, make_game(setting, false), {.local = local_options(setting)})) {
        host_mail.connect(client_mail);
        for (int i = 0; i < ((setting & late) != 0 ? 5 : 3); ++i) {
            run();
        }
    }

    void run() {
        now += frame;
        run_frame(host, now, setting);
        run_frame(client, now, setting);
    }
    [[nodiscard]] bool is_over() const { return host.ending() != nullptr && client.ending() != nullptr; }

    unsigned setting;
    Mailbox host_mail;
    Mailbox client_mail;
    Session host;
    Session client;
    Time now{};
};

void play_cues(const Script& script, Mailbox& mailbox, const auto& run) {
    int frames = 0;
    for (const Cue& cue : script.cues) {
        if (cue.kind != Cue::Kind::frame) {
            mailbox.play(cue);
        } else if (++frames > max_frames || !run()) {
            return;
        }
    }
}

void play_to_host(const Script& script) {
    HonestPair pair{script.setting};
    const auto run = [&] {
        pair.run();
        return !pair.is_over();
    };
    play_cues(script, pair.host_mail, run);
    run();
    const bool is_called_off = pair.host.state() == SessionState::waiting;
    if (is_called_off) {
        pair.host.leave();
    }
    for (int frames = 0; run(); ++frames) {
        require(frames < max_frames, "the match hangs");
    }
    require(pair.client.ending()->reason == (is_called_off ? EndReason::host_left : EndReason::finished),
            pair.client.ending()->message.c_str());
    require(pair.client.desync() == nullptr &&
                (is_called_off || hash(pair.client.world()) == hash(pair.host.world())),
            "the honest peers are out of sync");
    check_reported_worlds(pair.host);
}

void play_to_visitor(const Script& script) {
    Mailbox mailbox;
    Session visitor = make_visitor(mailbox, script.setting);
    Time now{};
    const auto run = [&] {
        run_frame(visitor, now += frame, script.setting);
        const std::int64_t predicted = visitor.world().tick() - visitor.confirmed_world().tick();
        const std::int64_t since_previous = visitor.world().tick() - visitor.previous_world().tick();
        require(predicted >= 0 && since_previous >= 0 && since_previous <= 1 && visitor.blend() >= 0 &&
                    visitor.blend() <= 1,
                "the worlds to draw do not fit together");
        for (const Entity entity : visitor.entity_changes().appeared) {
            require(visitor.world().alive(entity), "an entity that appeared is not alive");
        }
        return visitor.ending() == nullptr;
    };
    play_cues(script, mailbox, run);
    // A host that leaves may have sent 2,048 ticks, which are played out at 8 a frame.
    for (int frames = 0; run(); ++frames) {
        require(frames < 2 * max_frames, "the client hangs");
    }
    if (visitor.join_progress().total_bytes > 0) {
        require(files::survives_use(sample_game(), visitor.world()), "the client's world is not sound");
        check_reported_worlds(visitor);
    }
}

} // namespace

Game make_game(unsigned setting, bool is_faulty) {
    static const World light_start = sample_game().world();
    static const World heavy_start = heavy_world();
    const auto step = [is_faulty](World& world, const StepContext<sample::Input>& context) {
        sample::Game::step(world, context, sample_game().moving);
        world.singleton<sample::Numbers>().u16 ^= is_faulty && context.tick() == faulty_tick ? 1U : 0U;
    };
    const auto input = [](PlayerId player, Tick tick) {
        const std::uint64_t beat = static_cast<std::uint64_t>(tick.value) / 3 + player.index;
        return sample::Input{static_cast<std::int8_t>(beat % 5), beat % 3 == 0};
    };
    return {.world = (setting & heavy) != 0 ? heavy_start : light_start, .step = step, .input = input};
}

Script record(Victim victim, unsigned setting, Twist twist) {
    Script script{.setting = static_cast<std::uint16_t>(setting)};
    std::array<Mailbox, 2> mail;
    HonestPair pair{setting};
    (victim == Victim::host ? pair.host_mail : mail[0]).record(script);
    std::vector<Session> visitors;
    visitors.push_back(make_visitor(mail[0], setting));
    pair.host_mail.connect(mail[0]);

    for (int frames = 0; !pair.is_over() || visitors.back().ending() == nullptr; ++frames) {
        require(frames < max_frames, "the recorded match hangs");
        if (frames == twist_frame && twist == Twist::visitor_rejoins) {
            visitors.push_back(make_visitor(mail[1], setting, visitors[0].rejoin_token()));
            pair.host_mail.connect(mail[1]);
        } else if (frames == twist_frame && (twist == Twist::host_leaves || twist == Twist::visitor_leaves)) {
            (twist == Twist::host_leaves ? pair.host : visitors[0]).leave();
        }
        script.cues.resize(script.cues.size() + (victim == Victim::host ? 1 : 0));
        pair.run();
        if (twist == Twist::visitor_freezes && frames >= twist_frame && frames < twist_frame + 5) {
            continue;
        }
        script.cues.resize(script.cues.size() + (victim == Victim::visitor ? 1 : 0));
        run_frame(visitors.back(), pair.now, setting);
    }
    return script;
}

std::vector<Bytes> recordings(Victim victim) {
    std::vector<Bytes> inputs;
    for (const unsigned setting : std::initializer_list<unsigned>{
             0, lockstep | dedicated, unpaced, spectator, late, late | lockstep, late | spectator,
             late | heavy, faulty | resync | heavy, faulty, faulty | resync,
             faulty | resync | late | dedicated, faulty | resync | lockstep | unpaced}) {
        inputs.push_back(input_from(record(victim, setting)));
    }
    for (const unsigned setting : std::initializer_list<unsigned>{
             replace_late, replace_late | lockstep | adaptive_delay, adaptive_delay | late}) {
        inputs.push_back(input_from(record(victim, setting, Twist::visitor_freezes)));
    }
    for (const Twist twist : {Twist::visitor_leaves, Twist::visitor_rejoins, Twist::host_leaves}) {
        inputs.push_back(input_from(record(victim, 0, twist)));
    }
    return inputs;
}

void play(Victim victim, const Script& script) {
    victim == Victim::host ? play_to_host(script) : play_to_visitor(script);
}

} // namespace fuzz
