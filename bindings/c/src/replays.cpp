// Recording and playing.
#include "games.hpp"
#include "loops.hpp"

#include <retick/core/detail/reflect/untyped_access.hpp>

struct retick_replay : retick::ReplayPlayer {}; // NOLINT(readability-identifier-naming): retick.h names it

using namespace retick;
using namespace retick::c;

retick_status retick_recorder_new(const char* path, const retick_type* input_type, int32_t tick_rate,
                                  retick_recorder** recorder) {
    return guarded([&] {
        need(recorder, "the result");
        const Simulation rules = detail::SimulationAccess::make(input_type_at(input_type).info, {});
        auto writer = std::make_shared<std::optional<ReplayWriter>>(
            unwrap(ReplayWriter::create(path_at(path), rules, {.tick_rate = tick_rate})));
        hand_out(recorder, std::make_unique<retick_recorder>(retick_recorder{std::move(writer)}));
    });
}

retick_status retick_recorder_add(retick_recorder* recorder, const retick_inputs* inputs,
                                  const retick_world* world) {
    return guarded([&] {
        ReplayWriter& writer = **need(recorder, "the recorder").writer;
        inputs != nullptr ? writer.record(inputs->inputs, world_at(world)) : writer.start(world_at(world));
        unwrap(writer.status());
    });
}

retick_status retick_recorder_free(retick_recorder* recorder) {
    return guarded([&] {
        if (const auto owned = take_back<retick_recorder>(recorder, "the recorder")) {
            unwrap(std::exchange(*owned->writer, std::nullopt)->finish());
        }
    });
}

retick_status retick_replay_open(const char* path, const retick_game* game, retick_replay** replay) {
    return guarded([&] {
        Simulation rules = make_simulation(game);
        hand_out(replay, std::make_unique<retick_replay>(retick_replay{unwrap(ReplayPlayer::open(
                             path_at(path), world_at(game->world).schema(), std::move(rules)))}));
    });
}

retick_status retick_replay_ticks(const retick_replay* replay, int64_t* first, int64_t* last) {
    return guarded([&] {
        std::tie(need(first, "the first tick"), need(last, "the last tick")) =
            std::pair{need(replay, "the replay").first_tick().value, replay->last_tick().value};
    });
}

retick_status retick_replay_world(const retick_replay* replay, const retick_world** world) {
    return guarded([&] { need(world, "the result") = handle_of(need(replay, "the replay").world()); });
}

retick_status retick_replay_step(retick_replay* replay) {
    return guarded([&] {
        const InUse in_use{&need(replay, "the replay"), "the replay"};
        end_loops_over(replay->world());
        const bool has_more = !replay->at_end();
        has_more ? unwrap(replay->step()) : void();
        return has_more;
    });
}

retick_status retick_replay_seek(retick_replay* replay, int64_t tick) {
    return guarded([&] {
        const InUse in_use{&need(replay, "the replay"), "the replay"};
        end_loops_over(replay->world());
        unwrap(replay->seek({tick}));
    });
}

retick_status retick_replay_free(retick_replay* replay) {
    return guarded([&] {
        if (const auto owned = take_back<retick_replay>(replay, "the replay")) {
            end_loops_over(owned->world());
        }
    });
}
