// Making a session, running it, and telling it what to do.
#include "sessions.hpp"

#include "loops.hpp"

#include <retick/net/detail/session_access.hpp>

namespace retick::c {
namespace {

MatchSettings to_settings(const retick_match* given) {
    const retick_match match = read_options(given, "the match");
    MatchSettings settings{.prediction_window = match.lockstep ? 0 : automatic,
                           .input_delay = match.no_input_delay ? 0 : automatic,
                           .resync = match.resync,
                           .paced = !match.unpaced,
                           .game = copy_of(match.game, "the match's game"),
                           .replace_late_inputs = match.replace_late_inputs,
                           .adaptive_delay = !match.fixed_delay,
                           .resumed_players = PlayerSet::from_mask(match.resumed_players)};
    override_default(settings.players, match.players);
    override_default(settings.tick_rate, match.tick_rate);
    override_default(settings.prediction_window, match.lockstep ? 0 : match.prediction_window);
    override_default(settings.input_delay, match.no_input_delay ? 0 : match.input_delay);
    override_default(settings.hash_interval, match.hash_interval);
    override_default(settings.end_tick, Tick{match.end_tick});
    return settings;
}

retick_session_options session_options(const retick_session_options* given) {
    retick_session_options options = read_options(given, "the session's options");
    options.local_players = options.has_no_players       ? 0
                            : options.local_players != 0 ? options.local_players
                                                         : 1;
    return options;
}

LocalOptions local_options(const retick_session_options& options) {
    LocalOptions local{.game_version = options.game_version != nullptr ? options.game_version : "",
                       .track_entities = options.track_entities,
                       .profile = {options.name != nullptr ? options.name : ""},
                       .track_corrections = options.track_corrections,
                       .allow_plain_secrets = options.allow_plain_secrets,
                       .record = {options.record != nullptr ? path_at(options.record) : ""},
                       .keep_past = to_time(options.keep_past, "`keep_past`")};
    if (options.timeout != 0) {
        local.timeout = to_time(options.timeout, "the timeout");
        local.interrupt_after = std::min(local.interrupt_after, local.timeout / 2);
    }
    if (options.replay_writer != nullptr) {
        local.on_confirmed = [shared = at(options.replay_writer).shared](const ConfirmedStep& step) {
            if (std::optional<ReplayWriter>& writer = *shared) {
                step.fresh ? writer->start(step.before) : void();
                writer->record(step.inputs, step.after);
            }
        };
    }
    return local;
}

/// Returns the message of its failure.
std::optional<std::string> try_callback(const char* name, auto* function, auto... arguments) {
    try {
        const LoopScope loops;
        call_back(name, function, arguments...);
        return std::nullopt;
    } catch (const Failure& failure) {
        return failure.message;
    }
}

decltype(HostOptions::admit) admission(const retick_session_options& options) {
    if (options.admit == nullptr) {
        return {};
    }
    return [admit = options.admit, user = options.user](const Applicant& applicant) {
        const retick_peer peer = to_c(applicant.peer, applicant.players, applicant.profile);
        const retick_bytes ticket{applicant.ticket.data(), applicant.ticket.size()};
        retick_status status = RETICK_OK;
        const auto keep_status = [&](auto... arguments) { return status = admit(arguments...); };
        const std::optional<std::string> error = try_callback("admit", &keep_status, user, &peer, &ticket);
        // Any other error is about the host's own program, and no business of a stranger's.
        return error && status != RETICK_ERROR_CALLBACK ? "it could not check this client" : error;
    };
}

GameFactory game_factory(const retick_session_options& options) {
    return [make = options.make_game, user = options.user](const MatchSettings& settings) -> Result<Game> {
        const retick_match match = to_c(settings);
        // With room for a later version's fields, which a game that was built for one would write.
        struct {
            retick_game game{sizeof game};
            std::array<std::byte, 1024> room{};
        } made;
        if (const std::optional<std::string> error =
                try_callback("make_game", make, user, &match, &made.game)) {
            return Error{ErrorCode::mismatch, *error};
        }
        return make_game(&made.game);
    };
}

std::optional<RejoinToken> to_token(retick_bytes given) {
    RejoinToken token;
    const auto bytes = bytes_at(given.data, given.size, "the token");
    if (!bytes.empty() && bytes.size() != token.bytes.size()) {
        misuse("a token has 16 bytes, and this one has " + std::to_string(bytes.size()));
    }
    std::copy(bytes.begin(), bytes.end(), token.bytes.begin());
    return bytes.empty() ? std::nullopt : std::optional{token};
}

std::optional<PeerId> to_recipient(const std::uint64_t* peer) {
    return peer != nullptr ? std::optional{PeerId{*peer}} : std::nullopt;
}

void require_no_loops(const Object<retick_session>& object) {
    const Session& session = object.session;
    if (session.has_world()) {
        for (const World* world : {&session.world(), &session.previous_world(), &session.confirmed_world()}) {
            require_no_loop(*world);
        }
    }
    for (std::size_t i = 0; !object.corrections.empty() && i < session.corrections().size(); ++i) {
        require_no_loop(session.corrections()[i].before);
        require_no_loop(session.corrections()[i].after);
    }
}

/// For a call that may be made from the session's own callbacks.
retick_status tell(retick_session* session, const auto& action) {
    return guarded([&] {
        const Locked locked{at(session).lock};
        unwrap(action(at(session).session));
    });
}

/// For one that may not.
retick_status direct(retick_session* session, const auto& action) {
    return tell(session, [&](Session& own) {
        const InUse in_use{session};
        return action(own);
    });
}

} // namespace

retick_match to_c(const MatchSettings& settings) {
    return {sizeof(retick_match),
            {settings.game.data(), settings.game.size()},
            settings.end_tick.value_or(Tick{}).value,
            settings.resumed_players.mask(),
            settings.players,
            settings.tick_rate,
            std::max(settings.prediction_window, 0),
            std::max(settings.input_delay, 0),
            settings.hash_interval,
            settings.prediction_window == 0,
            settings.input_delay == 0,
            !settings.adaptive_delay,
            !settings.paced,
            settings.resync,
            settings.replace_late_inputs};
}

} // namespace retick::c

using namespace retick;
using namespace retick::c;

retick_status retick_session_host(retick_transport* transport, const retick_game* game,
                                  const retick_match* match, const retick_session_options* options,
                                  retick_session** session) {
    return guarded([&] {
        const retick_session_options given = session_options(options);
        const HostOptions host{.match = to_settings(match),
                               .local_players = given.local_players,
                               .start_with =
                                   given.start_with != 0 ? std::optional{given.start_with} : std::nullopt,
                               .max_spectators = given.max_spectators,
                               .admit = admission(given),
                               .local = local_options(given),
                               .send_world = given.send_world,
                               .lobby = given.lobby,
                               .migrate_host = given.migrate_host,
                               .wanted_slots = PlayerSet::from_mask(given.wanted_slots),
                               .make_game = given.make_game != nullptr ? game_factory(given) : GameFactory{}};
        const Locked locked{at(transport).lock};
        const std::shared_ptr<Transport>& shared = at(transport).shared;
        hand_out(session, shared, at(transport).lock, unwrap(Session::host(*shared, make_game(game), host)));
    });
}

retick_status retick_session_join(retick_transport* transport, const retick_game* game,
                                  const retick_session_options* options, retick_session** session) {
    return guarded([&] {
        const retick_session_options given = session_options(options);
        const LocalOptions local = local_options(given);
        const JoinOptions join{.local_players = given.local_players,
                               .ticket = copy_of(given.ticket, "the ticket"),
                               .token = to_token(given.token),
                               .connect_timeout = local.timeout,
                               .local = local,
                               .wanted_slots = PlayerSet::from_mask(given.wanted_slots),
                               .admit = admission(given)};
        const Locked locked{at(transport).lock};
        const std::shared_ptr<Transport>& shared = at(transport).shared;
        Session joined = unwrap(given.make_game != nullptr ? Session::join(*shared, game_factory(given), join)
                                                           : Session::join(*shared, make_game(game), join));
        hand_out(session, shared, at(transport).lock, std::move(joined));
    });
}

retick_status retick_session_free(retick_session* session) {
    return guarded([&] { free_locked(session, require_no_loops); });
}

retick_status retick_session_update(retick_session* session, double now) {
    return direct(session, [&](Session& own) {
        const Time time = to_time(now, "the time");
        require_no_loops(at(session));
        at(session).corrections.clear();
        try {
            own.update(time);
        } catch (...) {
            own.update(time); // which sees that the last did not return, and ends the match
            throw;
        }
        return Result<>{};
    });
}

retick_status retick_session_send_command(retick_session* session, int32_t player, const retick_type* type,
                                          const void* value, size_t size) {
    return tell(session, [&](Session& own) {
        const std::vector<std::byte> command = command_bytes(type, value, size);
        if (type != nullptr) {
            unwrap(detail::SessionAccess::check_command_type(own, type->info));
        }
        return player == RETICK_HOST ? own.send_host_command(command)
                                     : own.send_command(to_player(player), command);
    });
}

retick_status retick_session_send_message(retick_session* session, const uint64_t* to,
                                          const retick_type* type, const void* value, size_t size) {
    return tell(session, [&](Session& own) {
        return own.send_message(std::span<const std::byte>{command_bytes(type, value, size)},
                                to_recipient(to));
    });
}

retick_status retick_session_send_text(retick_session* session, const uint64_t* to, const char* text) {
    return tell(session, [&](Session& own) {
        return own.send_message(std::string_view{&need(text, "the text")}, to_recipient(to));
    });
}

retick_status retick_session_set_profile(retick_session* session, const char* name, const void* data,
                                         size_t size) {
    return tell(session, [&](Session& own) {
        return own.set_profile({&need(name, "the name"), copy_of({data, size}, "the data")});
    });
}

retick_status retick_session_set_input_delay(retick_session* session, int32_t ticks) {
    return tell(session, [&](Session& own) { return own.set_input_delay(ticks); });
}

retick_status retick_session_set_ready(retick_session* session, bool is_ready) {
    return tell(session, [&](Session& own) { return own.set_ready(is_ready); });
}

retick_status retick_session_leave(retick_session* session) {
    return direct(session, [](Session& own) {
        own.leave();
        return Result<>{};
    });
}

retick_status retick_session_set_match(retick_session* session, const retick_game* game,
                                       const retick_match* match) {
    return direct(session, [&](Session& own) { return own.set_match(make_game(game), to_settings(match)); });
}

retick_status retick_session_start(retick_session* session) {
    return direct(session, [](Session& own) { return own.start(); });
}

retick_status retick_session_set_paused(retick_session* session, bool paused) {
    return direct(session, [&](Session& own) { return own.set_paused(paused); });
}

retick_status retick_session_kick(retick_session* session, uint64_t peer, const char* reason) {
    return direct(session,
                  [&](Session& own) { return own.kick(PeerId{peer}, reason != nullptr ? reason : ""); });
}
