#include "match/validate_options.hpp"

#include "match/settings.hpp"
#include "rollback/game_access.hpp"

#include <retick/core/detail/reflect/packing.hpp>
#include <retick/net/detail/names.hpp>

#include <algorithm>
#include <initializer_list>

namespace retick::detail {
namespace {

Result<> in_range(const char* name, std::int64_t value, std::int64_t least, std::int64_t most) {
    if (least <= value && value <= most) {
        return {};
    }
    return Error{ErrorCode::invalid_argument, std::string{name} + " is " + std::to_string(value) +
                                                  ", and must be from " + std::to_string(least) + " to " +
                                                  std::to_string(most)};
}

Result<> in_size(const char* name, std::size_t size, std::size_t most) {
    return in_range(name, static_cast<std::int64_t>(size), 0, static_cast<std::int64_t>(most));
}

Result<> in_time(const char* name, Time time, std::int64_t least = 1) {
    return in_range(name, time.count(), least, max_option_time.count());
}

Result<> holds(bool condition, const char* otherwise) {
    return condition ? Result<>{} : Error{ErrorCode::invalid_argument, otherwise};
}

Result<> first_error(std::initializer_list<Result<>> results) {
    const auto* failed = std::find_if(results.begin(), results.end(), [](const Result<>& ok) { return !ok; });
    return failed == results.end() ? Result<>{} : *failed;
}

/// A folder that is missing would otherwise show only when the first match begins.
Result<> validate_recording(const RecordOptions& record) {
    std::error_code ignored;
    const std::filesystem::path folder = record.path.parent_path();
    return first_error({
        holds(!record.to_memory || record.path.empty(), "record has both a path and to_memory"),
        holds(record.path.empty() || !std::filesystem::is_directory(record.path, ignored),
              "record.path is a folder, and must name a file"),
        holds(folder.empty() || std::filesystem::is_directory(folder, ignored),
              "the folder of record.path does not exist"),
    });
}

Result<> validate_local(const LocalOptions& options, const TickLimits& limits) {
    const auto is_printable = [](unsigned char letter) { return letter >= 0x20 && letter != 0x7F; };
    return first_error({
        in_size("the size of game_version", options.game_version.size(), max_version_size),
        holds(std::all_of(options.game_version.begin(), options.game_version.end(), is_printable),
              "game_version has a control character"),
        validate_input_delay(options.input_delay.value_or(0), limits),
        in_range("max_adaptive_delay", options.max_adaptive_delay.value_or(0), 0,
                 TickLimits{max_tick_rate}.input_delay),
        in_time("interrupt_after, in microseconds,", options.interrupt_after),
        in_time("timeout, in microseconds,", options.timeout),
        in_range("max_ticks_per_update", options.max_ticks_per_update.value_or(1), 1, limits.simulation_lead),
        validate(options.profile),
        in_time("lobby_timeout, in microseconds,", options.lobby_timeout, 0),
        in_range("keep_past, in microseconds,", options.keep_past.count(), 0,
                 Time{std::chrono::minutes{1}}.count()),
        validate_recording(options.record),
    });
}

Result<> validate_wanted_slots(PlayerSet wanted, int local_players) {
    if (wanted.empty() || (wanted.size() >= local_players && local_players > 0)) {
        return {};
    }
    return Error{ErrorCode::invalid_argument, "wanted_slots has " + std::to_string(wanted.size()) +
                                                  " slots, and local_players is " +
                                                  std::to_string(local_players)};
}

Result<> within_match(const char* name, PlayerSet slots, int players) {
    const PlayerSet outside = slots - PlayerSet::first(std::clamp(players, 0, max_player_slots));
    if (outside.empty()) {
        return {};
    }
    return Error{ErrorCode::invalid_argument, std::string{name} + " has " + name_of(outside) +
                                                  ", in a match of " + std::to_string(players)};
}

Result<> same_input(const char* function, const TypeInfo* given, const TypeInfo& taken) {
    if (given == nullptr || signature(*given) == signature(taken)) {
        return {};
    }
    return Error{ErrorCode::invalid_argument, std::string{function} + " returns " + signature(*given) +
                                                  ", but the step function takes " + signature(taken)};
}

} // namespace

Result<> validate_input_delay(int ticks, const TickLimits& limits) {
    return in_range("input_delay", ticks, 0, limits.input_delay);
}

Result<> validate(MatchSettings settings) {
    settings = with_defaults(std::move(settings));
    const TickLimits limits{settings.tick_rate};
    return first_error({
        in_range("players", settings.players, 1, max_player_slots),
        in_range("tick_rate", settings.tick_rate, 1, max_tick_rate),
        in_range("prediction_window", settings.prediction_window, 0, limits.prediction_window),
        validate_input_delay(settings.input_delay, limits),
        in_range("hash_interval", settings.hash_interval, 1, max_hash_interval),
        in_size("the size of the game's settings", settings.game.size(), max_attachment_size),
        within_match("resumed_players", settings.resumed_players, settings.players),
    });
}

Result<> validate(const PeerProfile& profile) {
    return first_error({
        in_size("the size of the profile's name", profile.name.size(), max_peer_name_size),
        in_size("the size of the profile's data", profile.data.size(), max_peer_data_size),
    });
}

Result<> validate(const MatchSettings& settings, const Game& game, bool has_players, bool can_migrate) {
    if (Result<> valid = validate(game, has_players); !valid) {
        return valid;
    }
    return first_error(
        {validate(settings),
         within_match("the starting world", resumed_players_of(settings, game.world), settings.players),
         validate_end_tick(settings, game.world.tick()),
         validate_handles(input_type_of(game.step), "input", settings, can_migrate)});
}

Result<> validate_handles(const TypeInfo& type, const char* what, const MatchSettings& settings,
                          bool can_migrate) {
    const char* const cause = settings.prediction_window != 0 ? "its prediction window"
                              : settings.replace_late_inputs  ? "replace_late_inputs"
                              : can_migrate                   ? "migrate_host"
                                                              : nullptr;
    if (cause == nullptr || !contains(type, TypeKind::entity)) {
        return {};
    }
    return Error{
        ErrorCode::invalid_argument,
        std::string{"the "} + what + " " + std::string{type.name} + " holds an Entity. Because of " + cause +
            " this match can roll back, and the handle could then name another entity. Use a StableId"};
}

Result<> validate_secret(const char* what, const Transport& transport, const LocalOptions& options) {
    if (options.allow_plain_secrets || !transport.transport_status().is_plain) {
        return {};
    }
    return Error{ErrorCode::invalid_argument, std::string{what} +
                                                  " would cross plain ENet, where others can read it. "
                                                  "Use encryption, or set LocalOptions::allow_plain_secrets"};
}

Result<> validate(const HostOptions& options, const Game& game) {
    return first_error({
        validate(options.match, game, options.local_players > 0, options.migrate_host),
        in_range("local_players", options.local_players, 0, options.match.players),
        in_range("start_with", options.start_with.value_or(0), 0, options.match.players),
        validate_wanted_slots(options.wanted_slots, options.local_players),
        within_match("wanted_slots", options.wanted_slots, options.match.players),
        in_range("max_spectators", options.max_spectators, 0, max_spectator_count),
        in_time("hold_slots_for, in microseconds,", options.hold_slots_for, 0),
        holds(options.entropy != nullptr, "entropy is empty"),
        validate_local(options.local, TickLimits{options.match.tick_rate}),
    });
}

Result<> validate(const JoinOptions& options) {
    return first_error({
        in_range("local_players", options.local_players, 0, max_player_slots),
        validate_wanted_slots(options.wanted_slots, options.local_players),
        in_size("the size of the ticket", options.ticket.size(), max_attachment_size),
        holds(!options.token || options.local_players > 0,
              "a token takes players back, so local_players cannot be 0"),
        in_time("connect_timeout, in microseconds,", options.connect_timeout),
        validate_local(options.local, TickLimits{1}), // the match's tick rate is not known yet
    });
}

Result<> validate(const Game& game, bool has_players) {
    const bool needs_input = has_players && input_type_of(game.step).packed_size != 0;
    return first_error({
        holds(!needs_input || GameAccess::type(game.input) != nullptr,
              "a peer with players needs an input function"),
        same_input("the input function", GameAccess::type(game.input), input_type_of(game.step)),
        same_input("the predictor", GameAccess::type(game.predictor), input_type_of(game.step)),
        same_input("the replacer", GameAccess::type(game.replacer), input_type_of(game.step)),
        in_range("the starting world's tick", game.world.tick().value, -max_start_tick, max_start_tick),
    });
}

Result<> validate_end_tick(const MatchSettings& settings, Tick start) {
    return in_range("end_tick", settings.end_tick.value_or(start + 1).value, start.value + 1,
                    start.value + max_match_length);
}

} // namespace retick::detail
