// Plays a replay and seeks in it. Playing goes on past wrong hashes, which no fuzzer could put right.
#include "file_input.hpp"

std::vector<fuzz::Bytes> fuzz::seeds() {
    return replay_seeds();
}

void fuzz::run(std::span<const std::byte> input) {
    static const sample::Game game;
    const Bytes file = file_from(input);
    const auto open =
        input.size() % 2 == 0 ? retick::ReplayPlayer::from_bytes : retick::ReplayPlayer::recover_from_bytes;
    auto player = open(file, game.schema, game.simulation(), file_limits);
    if (!player) {
        return;
    }
    const retick::Tick first = player->first_tick();
    const retick::Tick last = player->last_tick();
    for (int i = 0; i < 40 && !player->at_end(); ++i) {
        (void)player->step();
    }
    retick::detail::require(files::survives_use(game, player->world()), "the played world is not valid");
    for (const retick::Tick tick : {last, first + (last - first) / 2, first + 1, last + 1, first}) {
        retick::detail::require(!player->seek(tick) || player->world().tick() == tick,
                                "a seek ended on another tick");
        (void)player->step();
    }
}
