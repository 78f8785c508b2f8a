// Sets a session up from the options, and reports on it.
#include "program/drivers/session_driver.hpp"

#include "arena/bots.hpp"
#include "program/process/terminal.hpp"

namespace demo {
namespace {

using retick::EndReason;
using retick::Session;
using retick::SessionState;

constexpr int rollback_window = 8;

retick::MatchSettings match_settings(const Options& options) {
    retick::MatchSettings match{.players = options.players,
                                .tick_rate = tick_rate,
                                .prediction_window = options.rollback ? rollback_window : 0,
                                .end_tick = Tick{options.ticks},
                                .paced = !options.fast,
                                .game = retick::to_bytes(options.settings),
                                .replace_late_inputs = options.replace_late,
                                .adaptive_delay = options.adaptive_delay};
    match.input_delay = options.delay.value_or(match.input_delay);
    return match;
}

/// The outcome reports the end of the match, so these notices are not printed.
bool is_end_notice(const retick::Notice& notice) {
    return notice.kind == retick::Notice::Kind::ended || notice.reason == EndReason::finished ||
           notice.reason == EndReason::host_left;
}

bool is_blocking_match(const retick::PeerStats& peer) {
    return peer.interrupted && (peer.peer == retick::PeerId::host || !peer.players.empty());
}

} // namespace

double bytes_on_the_wire(const retick::Traffic& traffic) {
    constexpr std::uint64_t header_bytes = 38;
    return static_cast<double>(traffic.bytes + header_bytes * traffic.messages);
}

std::uint64_t replaced_inputs_of(const retick::SessionStats& stats, retick::PlayerSet players) {
    std::uint64_t sum = 0;
    for (const retick::PlayerId player : players) {
        sum += stats.replaced_inputs[player.index];
    }
    return sum;
}

SessionDriver::SessionDriver(Role role, retick::Transport& transport, const Options& options)
    : options_(options), files_(options),
      transport_(transport, options.settings.seed, options.impairment.conditions()), session_(start(role)) {
    transport_.set_uplink(options.impairment.uplink());
}

// The command line has checked every option, so neither of these can fail.
Session SessionDriver::start(Role role) {
    if (role == Role::host) {
        // The demo does not store rejoin tokens, so a disconnected client's slot is freed at once.
        return *Session::host(transport_, make_game(options_.settings),
                              {.match = match_settings(options_),
                               .local_players = options_.dedicated ? 0 : 1,
                               .start_with = options_.start_with,
                               .hold_slots_for = Time{},
                               .local = local_options()});
    }
    const auto factory = [this](const retick::MatchSettings& match) -> retick::Result<retick::Game> {
        const auto settings = read_settings(match.game);
        if (!settings) {
            return settings.error();
        }
        return make_game(*settings);
    };
    return *Session::join(transport_, factory,
                          {.local_players = role == Role::player ? 1 : 0,
                           .connect_timeout = options_.timeout,
                           .local = local_options()});
}

retick::Game SessionDriver::make_game(const arena::Settings& settings) {
    arena_.emplace(settings);
    return {.world = arena_->make_world(),
            .step = make_simulation(*arena_, options_.corrupt_at),
            .input = [this, seed = settings.seed](retick::PlayerId player, Tick tick) {
                return player_input().value_or(arena::bot_input(seed, player, tick));
            }};
}

retick::LocalOptions SessionDriver::local_options() {
    return {.game_version = game_version,
            .input_delay = options_.delay,
            .interrupt_after = std::min<Time>(std::chrono::milliseconds{500}, options_.timeout / 2),
            .timeout = options_.timeout,
            .on_confirmed = [this](const retick::ConfirmedStep& step) {
                first_tick_ = first_tick_.value_or(step.before.tick());
                if (step.fresh) {
                    files_.start(*arena_, step.before);
                }
                files_.record(step.inputs, step.after);
            }};
}

void SessionDriver::update(Time now) {
    session_.update(now);
    events_.clear();
    for (const retick::GameEvent& event : session_.events()) {
        events_.add(event);
    }
    for (const retick::Notice& notice : session_.notices()) {
        if (!notices_muted_ && !is_end_notice(notice)) {
            print_message(notice.message);
        }
    }
}

void SessionDriver::set_impairment(const Impairment& impairment) {
    options_.impairment = impairment;
    transport_.set_conditions(impairment.conditions());
}

std::optional<Scene> SessionDriver::scene() const {
    if (!session_.has_world()) {
        return std::nullopt;
    }
    const retick::PlayerSet local = session_.local_players();
    return Scene{.arena = *arena_,
                 .previous = session_.previous_world(),
                 .current = session_.world(),
                 .blend = session_.blend(),
                 .confirmed = session_.confirmed_world(),
                 .events = events_,
                 .end = session_.settings().end_tick,
                 .local_player = local.empty() ? std::nullopt : std::optional{*local.begin()}};
}

std::string SessionDriver::status_text() const {
    const retick::JoinProgress progress = session_.join_progress();
    switch (session_.state()) {
    case SessionState::connecting:
        return "connecting to the host";
    case SessionState::waiting:
        return "waiting for the other players";
    case SessionState::downloading:
        return "downloading the world: " + std::to_string(progress.received_bytes / 1024) + " of " +
               std::to_string(progress.total_bytes / 1024) + " KiB";
    case SessionState::catching_up:
        return "catching up: " + std::to_string(progress.ticks_behind) + " ticks behind";
    case SessionState::ended:
        return session_.ending()->reason == EndReason::finished ? "" : session_.ending()->message;
    default:
        return std::ranges::any_of(session_.peers(), is_blocking_match) ? "a peer is not responding" : "";
    }
}

PeerResult SessionDriver::result() const {
    const retick::SessionStats& stats = session_.stats();
    PeerResult result = Outcome::of(session_.confirmed_world()).peers[0];
    result.rollbacks = stats.rollbacks;
    result.max_rollback_depth = stats.max_rollback_depth;
    result.frames = stats.frames;
    result.stalled_frames = stats.stalled_frames;
    result.replaced_inputs = replaced_inputs_of(stats, session_.local_players());
    if (first_tick_) {
        result.sent_bytes_per_second =
            bytes_on_the_wire(stats.sent) * tick_rate / static_cast<double>(result.tick - *first_tick_);
    }
    return result;
}

Outcome SessionDriver::finish() {
    const retick::Ending& ending = *session_.ending();
    const bool as_planned = ending.reason == EndReason::finished || ending.reason == EndReason::left ||
                            (ending.reason == EndReason::host_left && options_.command == Command::loopback);
    Outcome outcome{.in_sync = as_planned && session_.desync() == nullptr};
    if (first_tick_) {
        outcome.peers = {result()};
        outcome.errors = files_.close(session_.confirmed_world());
    }
    if (const retick::DesyncReport* desync = session_.desync()) {
        outcome.errors.push_back("desync: " + desync->text);
    } else if (!as_planned) {
        outcome.errors.push_back(ending.message);
    } else if (options_.corrupt_at) {
        outcome.errors.emplace_back(
            "--corrupt-at caused no desync: no other peer was connected on that tick");
    }
    return outcome;
}

} // namespace demo
