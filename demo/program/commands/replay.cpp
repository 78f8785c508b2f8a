// The `replay` command.
#include "program/commands/commands.hpp"
#include "program/drivers/replay_driver.hpp"
#include "program/main_loop.hpp"
#include "program/process/terminal.hpp"

namespace demo {

Outcome run_replay(const Options& options) {
    const auto settings = read_file_settings(options.replay_file);
    if (!settings) {
        return Outcome::failure(settings.error().message);
    }
    const arena::Arena arena{*settings};
    auto player = retick::ReplayPlayer::open(options.replay_file, arena.schema(), make_simulation(arena));
    if (!player) {
        return Outcome::failure(player.error().message);
    }
    if (player->is_cut_short()) {
        print_message("the recording was cut short: it plays up to tick " +
                      std::to_string(player->last_tick().value));
    }
    ReplayDriver driver{arena, *std::move(player), options};
    return play(driver, options);
}

} // namespace demo
