// Recording and playing.
#include "games.hpp"

#include <retick/core/detail/reflect/untyped_access.hpp>

namespace retick::c {

template <>
struct Object<retick_replay_player> {
    static constexpr const char* name = "the replay player";

    ReplayPlayer player;
    Loan<retick_world> world{{.find = [this]() -> const World& { return player.world(); }}};
};

namespace {

/// `move` returns what the exported function does.
retick_status play(retick_replay_player* player, const auto& move) {
    return guarded([&] {
        const InUse in_use{player};
        require_no_loop(at(player).player.world());
        return move(at(player).player);
    });
}

} // namespace
} // namespace retick::c

using namespace retick;
using namespace retick::c;

retick_status retick_replay_writer_new(const char* path, const retick_type* input_type, int32_t tick_rate,
                                       retick_replay_writer** writer) {
    return guarded([&] {
        need(writer, "the result");
        const Simulation rules = detail::SimulationAccess::make(input_type_at(input_type).info, {});
        hand_out(writer, std::make_shared<std::optional<ReplayWriter>>(
                             unwrap(ReplayWriter::create(path_at(path), rules, {.tick_rate = tick_rate}))));
    });
}

retick_status retick_replay_writer_start(retick_replay_writer* writer, const retick_world* world) {
    return guarded([&] {
        ReplayWriter& own = **at(writer).shared;
        own.start(sound_world_at(world));
        unwrap(own.status());
    });
}

retick_status retick_replay_writer_record(retick_replay_writer* writer, const retick_inputs* inputs,
                                          const retick_world* world) {
    return guarded([&] {
        ReplayWriter& own = **at(writer).shared;
        own.record(at(inputs).inputs, sound_world_at(world));
        unwrap(own.status());
    });
}

retick_status retick_replay_writer_free(retick_replay_writer* writer) {
    return guarded([&] {
        if (const auto owned = take_back(writer)) {
            unwrap(std::exchange(*owned->shared, std::nullopt)->finish());
        }
    });
}

retick_status retick_replay_player_new(const char* path, const retick_game* game,
                                       retick_replay_player** player) {
    return guarded([&] {
        Simulation rules = make_simulation(game);
        hand_out(player,
                 unwrap(ReplayPlayer::open(path_at(path), world_at(game->world).schema(), std::move(rules))));
    });
}

retick_status retick_replay_player_ticks(const retick_replay_player* player, int64_t* first, int64_t* last) {
    return guarded([&] {
        const ReplayPlayer& own = at(player).player;
        std::tie(need(first, "the first tick"), need(last, "the last tick")) =
            std::pair{own.first_tick().value, own.last_tick().value};
    });
}

retick_status retick_replay_player_world(const retick_replay_player* player, const retick_world** world) {
    return guarded([&] { need(world, "the result") = at(player).world.from(player); });
}

retick_status retick_replay_player_step(retick_replay_player* player) {
    return play(player, [](ReplayPlayer& own) {
        if (own.at_end()) {
            return false;
        }
        unwrap(own.step());
        return true;
    });
}

retick_status retick_replay_player_seek(retick_replay_player* player, int64_t tick) {
    return play(player, [&](ReplayPlayer& own) { unwrap(own.seek({tick})); });
}

retick_status retick_replay_player_free(retick_replay_player* player) {
    return guarded([&] {
        take_back<retick_replay_player>(player, [](const auto& own) { require_no_loop(own.player.world()); });
    });
}

retick_status retick_verify_replay(const char* path, const retick_game* game,
                                   const retick_verify_options* options, retick_world** world) {
    return guarded([&] {
        const retick_verify_options given = read_options(options, "the options for verifying");
        VerifyOptions verify;
        override_default(verify.players, given.players);
        override_default(verify.tick_rate, given.tick_rate);
        override_default(verify.end_tick, Tick{given.end_tick});
        Simulation rules = make_simulation(game);
        const World start = sound_world_at(game->world);
        hand_out_world(world, unwrap(verify_replay(path_at(path), start, std::move(rules), verify)));
    });
}
