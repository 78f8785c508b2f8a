// Sets a session up from the options, and reports on it.
#include "program/drivers/session_driver.hpp"

#include "arena/bots.hpp"
#include "program/drivers/output_files.hpp"
#include "program/drivers/saved_match.hpp"
#include "program/process/terminal.hpp"

namespace demo {
namespace {

using retick::EndReason;
using retick::Session;
using retick::SessionState;

constexpr int most_spectators = 8;
constexpr Time instant_replay_length = std::chrono::seconds{3};

retick::MatchSettings match_settings(const Options& options) {
    retick::MatchSettings match{.players = options.players,
                                .tick_rate = tick_rate,
                                .prediction_window = options.rollback ? retick::automatic : 0,
                                .end_tick = Tick{options.ticks},
                                .paced = !options.fast,
                                .game = retick::to_bytes(options.settings),
                                .replace_late_inputs = options.replace_late,
                                .adaptive_delay = options.adaptive_delay};
    match.input_delay = options.delay.value_or(match.input_delay);
    return match;
}

retick::PlayerSet wanted_slots(const Options& options) {
    retick::PlayerSet slots;
    if (options.slot) {
        slots.insert(retick::PlayerId{static_cast<std::uint8_t>(*options.slot)});
    }
    return slots;
}

/// The outcome reports the end of the session, and the lobby shows the profiles.
bool is_printed(const retick::Notice& notice) {
    using enum retick::Notice::Kind;
    return notice.kind != ended && notice.kind != profile_changed && notice.kind != recorded &&
           notice.reason != EndReason::finished && notice.reason != EndReason::host_left;
}

} // namespace

SessionDriver::SessionDriver(Role role, retick::Transport& transport, const Options& options)
    : options_(options), transport_(transport, options.settings.seed, options.impairment.conditions()),
      session_(start(role)) {
    transport_.set_uplink(options.impairment.uplink());
}

// The command line has checked every option, so neither of these can fail.
Session SessionDriver::start(Role role) {
    const auto factory = [this](const retick::MatchSettings& match) -> retick::Result<retick::Game> {
        const auto settings = read_settings(match.game);
        return settings ? retick::Result<retick::Game>{make_game(*settings)} : settings.error();
    };
    const auto admit = [this](const retick::Applicant& applicant) -> std::optional<std::string> {
        on_admitted(applicant);
        return std::nullopt;
    };
    const auto assign_slots = [this](const retick::Applicant& applicant) {
        return slots_for(applicant, session_.world(), *arena_);
    };
    if (role == Role::host) {
        // A disconnected client's slot is free at once. Its token is good until someone takes that.
        return *Session::host(transport_, make_game(options_.settings, options_.saved_match.get()),
                              {.match = match_settings(options_),
                               .local_players = options_.dedicated ? 0 : 1,
                               .start_with = options_.window ? std::nullopt : options_.start_with,
                               .max_spectators = most_spectators,
                               .hold_slots_for = Time{},
                               .admit = admit,
                               .local = local_options(),
                               .send_world = options_.saved_match != nullptr,
                               .lobby = options_.window,
                               .migrate_host = options_.migrate,
                               .wanted_slots = wanted_slots(options_),
                               .assign_slots = assign_slots,
                               .make_game = factory});
    }
    return *Session::join(transport_, factory,
                          {.local_players = role == Role::player ? 1 : 0,
                           .token = options_.token,
                           .connect_timeout = options_.timeout,
                           .local = local_options(),
                           .wanted_slots = wanted_slots(options_),
                           .admit = admit,
                           .assign_slots = assign_slots});
}

void SessionDriver::on_admitted(const retick::Applicant& applicant) {
    if (applicant.late && !applicant.rejoining && !has_finished()) {
        for (const retick::PlayerId player : applicant.players) {
            (void)session_.send_host_command(arena::NewPilot{player}); // It fails only as the session ends.
        }
    }
}

retick::Game SessionDriver::make_game(const arena::Settings& settings, const SavedMatch* saved) {
    arena_ = saved != nullptr ? saved->arena : arena::Arena{settings};
    return {.world = saved != nullptr ? saved->world : arena_->make_world(),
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
            .track_entities = options_.window,
            .on_confirmed =
                [this](const retick::ConfirmedStep& /*step*/) {
                    is_playing_ = true;
                    ++ticks_played_;
                },
            .profile = {options_.name},
            .allow_plain_secrets = true, // for a build without encryption
            // The peers of `loopback` are one command, and end together.
            .lobby_timeout =
                options_.command == Command::loopback ? Time{} : retick::LocalOptions{}.lobby_timeout,
            .record = {.path = options_.record_file, .replace = true},
            .keep_past = options_.window ? instant_replay_length : Time{}};
}

void SessionDriver::update(Time now) {
    session_.update(now);
    if (instant_replay_ && (instant_replay_->at_end() || session_.state() != SessionState::running)) {
        instant_replay_.reset();
    } else if (instant_replay_) {
        instant_replay_->update(now);
    }
    events_.clear();
    for (const retick::GameEvent& event : instant_replay_ ? instant_replay_->events() : session_.events()) {
        events_.add(event);
    }
    for (const retick::Notice& notice : session_.notices()) {
        on_notice(notice);
    }
    lobby_.update(now);
    if (session_.has_world()) {
        pilots_.update(session_, *arena_, has_finished());
    }
    report_connections();
    if (is_in_lobby() && (session_.is_host() || !options_.window)) {
        (void)session_.set_ready(true); // It fails only while the session is ending.
    }
    should_start_ = should_start_ && is_in_lobby();
    if (should_start_ && session_.all_ready()) {
        start_match();
    }
    const bool starts_itself = match_number_ == 1 && !options_.lobby && session_.is_host() && is_in_lobby();
    if (starts_itself && lobby_.player_count() >= options_.start_with.value_or(session_.settings().players)) {
        (void)session_.start(); // It fails only on a new host that came after the match.
    }
}

void SessionDriver::show_instant_replay() {
    if (auto replay = session_.instant_replay(instant_replay_length)) {
        instant_replay_ = std::move(*replay);
    }
}

std::string SessionDriver::path_text() const {
    const auto peers = session_.peers();
    const auto relayed =
        std::count_if(peers.begin(), peers.end(), [](const retick::PeerStats& peer) { return peer.relayed; });
    if (options_.rooms.empty() || peers.empty()) {
        return "";
    }
    return relayed == 0 ? "direct"
           : relayed == std::ssize(peers)
               ? "relayed"
               : std::to_string(relayed) + " of " + std::to_string(peers.size()) + " relayed";
}

void SessionDriver::report_connections() {
    if (const std::string path = path_text(); session_.state() <= SessionState::running && !path.empty() &&
                                              std::exchange(reported_path_, path) != path) {
        print_message("the path is " + path);
    }
    const std::optional<retick::Error> error = transport_.transport_status().error;
    if (!options_.rooms.empty() && !session_.roster().empty() && !over() &&
        std::exchange(is_room_lost_, error.has_value()) != error.has_value()) {
        print_message(error ? "nobody else can join: " + error->message : "the room is open again");
        lobby_.note(error ? "The room is closed, so nobody else can join" : "The room is open again");
    }
}

void SessionDriver::on_notice(const retick::Notice& notice) {
    using enum retick::Notice::Kind;
    if (!notices_muted_ && is_printed(notice)) {
        print_message(notice.message);
    }
    if (notice.kind == recorded && !session_.recording()->status) {
        print_message("the recording has stopped, and the match goes on");
        outcome_.errors.push_back(session_.recording()->status.error().message);
    } else if (notice.kind == finished) {
        close_match();
        // Only a person asks for a rematch. The bots of `loopback` stay as long as theirs does.
        if (!options_.window && options_.command != Command::loopback) {
            session_.leave();
        }
    }
}

bool SessionDriver::has_finished() const {
    return session_.has_world() && session_.confirmed_world().tick() == session_.settings().end_tick;
}

bool SessionDriver::set_match(retick::MatchSettings match, arena::Settings settings) {
    should_start_ = false;
    const bool has_new_map = retick::to_bytes(settings) != match.game;
    const bool resumes = match_number_ == 1 && !has_new_map && !session_.world().players().empty();
    const SavedMatch* const saved = resumes ? options_.saved_match.get() : nullptr;
    match.game = retick::to_bytes(settings);
    const arena::Arena last = *arena_;
    const retick::Result<> set = session_.set_match(make_game(settings, saved), match);
    if (!set) {
        arena_ = last;
        lobby_.note(set.error().message);
    }
    return static_cast<bool>(set);
}

void SessionDriver::start_match() {
    should_start_ = !session_.all_ready();
    if (should_start_) {
        lobby_.note("The match starts when every player is ready");
    } else if (!has_finished() || set_match(session_.settings(), arena_->settings())) {
        (void)session_.start(); // A match is set, and has not started.
    }
}

void SessionDriver::switch_mode() {
    retick::MatchSettings match = session_.settings();
    match.prediction_window = match.prediction_window == 0 ? retick::automatic : 0;
    set_match(std::move(match), arena_->settings());
}

void SessionDriver::next_map() {
    arena::Settings settings = arena_->settings();
    ++settings.seed;
    set_match(session_.settings(), settings);
}

void SessionDriver::toggle_bots() {
    arena::Settings settings = arena_->settings();
    settings.bots = settings.bots == 0 ? 3 : 0;
    should_start_ =
        set_match(session_.settings(), settings) && settings.bots != 0 && lobby_.player_count() == 1;
}

void SessionDriver::set_impairment(const Impairment& impairment) {
    options_.impairment = impairment;
    transport_.set_conditions(impairment.conditions());
}

std::optional<Scene> SessionDriver::scene() const {
    if (!session_.has_world()) {
        return std::nullopt;
    }
    const auto& replay = instant_replay_;
    return Scene{.arena = *arena_,
                 .previous = replay ? replay->previous_world() : session_.previous_world(),
                 .current = replay ? replay->world() : session_.world(),
                 .blend = replay ? replay->blend() : session_.blend(),
                 .confirmed = session_.confirmed_world(),
                 .events = events_,
                 .end = session_.settings().end_tick,
                 .local_player = pilots_.own(),
                 .names = pilots_.names(),
                 .changes = options_.window && !replay ? session_.entity_changes() : retick::EntityChanges{},
                 .has_rolled_back = !replay && session_.stats().rollback_depth > 0};
}

std::string SessionDriver::status_text() const {
    const retick::JoinProgress progress = session_.join_progress();
    switch (session_.state()) {
    case SessionState::connecting:
        return "Connecting to the host";
    case SessionState::waiting:
        return has_finished() ? "Waiting for a rematch" : "Waiting for the other players";
    case SessionState::downloading:
        return "Loading the match: " +
               std::to_string(100 * progress.received_bytes /
                              std::max<std::uint64_t>(progress.total_bytes, 1)) +
               "%";
    case SessionState::catching_up:
        return "Catching up";
    case SessionState::ended:
        return words_for(*session_.ending());
    default:
        break;
    }
    for (const retick::PeerInfo& peer : session_.roster()) {
        if (peer.is_interrupted && peer.peer != session_.local_peer() &&
            (peer.peer == session_.host_peer() || !peer.players.empty())) {
            return name_of(peer) + " is not responding";
        }
    }
    return session_.paused_on() ? "The match is paused" : instant_replay_ ? "Replay" : "";
}

PeerResult SessionDriver::result() const {
    const retick::SessionStats& stats = session_.stats();
    PeerResult result = Outcome::of(session_.confirmed_world()).peers[0];
    result.rollbacks = stats.rollbacks;
    result.max_rollback_depth = stats.max_rollback_depth;
    result.frames = stats.frames;
    result.stalled_frames = stats.stalled_frames;
    for (const retick::PlayerId player : session_.local_players()) {
        result.replaced_inputs += stats.replaced_inputs[player.index];
    }
    result.sent_bytes_per_second =
        static_cast<double>(stats.sent.bytes + header_bytes() * stats.sent.messages) * tick_rate /
        static_cast<double>(ticks_played_);
    return result;
}

void SessionDriver::close_match() {
    if (std::exchange(is_playing_, false)) {
        outcome_.peers = {result()};
        if (const auto saved =
                save_match(options_.save_file, match_number_++, *arena_, session_.confirmed_world());
            !saved) {
            outcome_.errors.push_back(saved.error().message);
        }
    }
}

Outcome SessionDriver::finish() {
    const retick::Ending& ending = *session_.ending();
    const bool may_end = options_.command == Command::loopback || (match_number_ > 1 && !is_playing_);
    const bool as_planned = ending.reason == EndReason::finished || ending.reason == EndReason::left ||
                            (ending.reason == EndReason::host_left && may_end);
    close_match();
    Outcome outcome = outcome_;
    outcome.in_sync = as_planned && session_.desync() == nullptr;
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
