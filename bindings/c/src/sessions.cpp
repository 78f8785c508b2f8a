// Making a session, running it, and telling it what to do.
#include "sessions.hpp"

#include "loops.hpp"

#include <retick/net/detail/session_access.hpp>

namespace retick::c {
namespace {

static_assert(RETICK_AUTOMATIC == automatic);

MatchSettings to_settings(const retick_match* given) {
    const retick_match match = read_options(given, "the match");
    return {.players = match.players,
            .tick_rate = match.tick_rate,
            .prediction_window = match.prediction_window,
            .input_delay = match.input_delay,
            .hash_interval = match.hash_interval,
            .end_tick = match.end_tick != 0 ? std::optional{Tick{match.end_tick}} : std::nullopt,
            .resync = match.resync,
            .paced = match.paced,
            .game = copy_of(match.game, "the match's game"),
            .replace_late_inputs = match.replace_late_inputs,
            .adaptive_delay = match.adaptive_delay,
            .resumed_players = PlayerSet::from_mask(match.resumed_players)};
}

retick_session_options session_options(const retick_session_options* given) {
    retick_session_options options = read_options_or_zeros(given, "the session's options");
    options.local_players = options.has_no_players       ? 0
                            : options.local_players != 0 ? options.local_players
                                                         : 1;
    return options;
}

LocalOptions local_options(const retick_session_options& options) {
    LocalOptions local{.game_version = options.game_version != nullptr ? options.game_version : "",
                       .track_entities = options.track_entities,
                       .profile = {options.name != nullptr ? options.name : ""},
                       .allow_plain_secrets = options.allow_plain_secrets};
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
}

/// For a call that may be made from the session's own callbacks.
retick_status tell(retick_session* session, const auto& action) {
    return guarded([&] { unwrap(action(at(session).session)); });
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
            settings.prediction_window,
            settings.input_delay,
            settings.hash_interval,
            settings.resync,
            settings.paced,
            settings.replace_late_inputs,
            settings.adaptive_delay};
}

} // namespace retick::c

using namespace retick;
using namespace retick::c;

retick_status retick_match_defaults(retick_match* match, size_t size) {
    return guarded([&] {
        detail::require_in_range("the size of the match", static_cast<std::int64_t>(size),
                                 sizeof(retick_match), 1024);
        std::memset(&need(match, "the match"), 0, size);
        *match = to_c(MatchSettings{});
        match->size = size;
    });
}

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
                               .wanted_slots = PlayerSet::from_mask(given.wanted_slots)};
        const std::shared_ptr<Transport>& shared = at(transport).shared;
        hand_out(session, shared, unwrap(Session::host(*shared, make_game(game), host)));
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
        const std::shared_ptr<Transport>& shared = at(transport).shared;
        Session joined = unwrap(given.make_game != nullptr ? Session::join(*shared, game_factory(given), join)
                                                           : Session::join(*shared, make_game(game), join));
        hand_out(session, shared, std::move(joined));
    });
}

retick_status retick_session_free(retick_session* session) {
    return guarded([&] { take_back(session, require_no_loops); });
}

retick_status retick_session_update(retick_session* session, double now) {
    return direct(session, [&](Session& own) {
        const Time time = to_time(now, "the time");
        require_no_loops(at(session));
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
