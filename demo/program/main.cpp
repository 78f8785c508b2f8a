// retick-demo: plays the arena game in every way that retick offers, and checks that the peers agree.
#include "program/command_line/parse_command_line.hpp"
#include "program/commands/commands.hpp"
#include "program/drivers/offline_driver.hpp"
#include "program/drivers/saved_match.hpp"
#include "program/main_loop.hpp"
#include "program/process/signals.hpp"

namespace demo {
namespace {

Outcome run(const Options& options) {
    if (!options.resume_file.empty() && !options.saved_match) {
        const auto resumed = resume_saved_match(options);
        return resumed ? run(*resumed) : Outcome::failure(resumed.error().message);
    }
    if (const auto writable = check_output_files(options); !writable) {
        return Outcome::failure(writable.error().message);
    }
    switch (options.command) {
    case Command::offline: {
        OfflineDriver driver{options};
        return play(driver, options);
    }
    case Command::simulate:
        return run_simulate(options);
    case Command::synctest:
        return run_synctest(options);
    case Command::replay:
        return run_replay(options);
    default:
        return options.rooms.empty() ? run_enet_command(options) : run_room_command(options);
    }
}

} // namespace

} // namespace demo

int main(int argc, char** argv) {
    const auto parsed = demo::parse_command_line({argv + 1, argv + argc});
    if (const auto* status = std::get_if<demo::ExitStatus>(&parsed)) {
        return static_cast<int>(*status);
    }
    const auto& options = std::get<demo::Options>(parsed);
    demo::handle_signals();
    const demo::Outcome outcome = demo::run(options);
    const bool is_printed = demo::print(outcome, options.json);
    return static_cast<int>(is_printed ? outcome.status() : demo::ExitStatus::failed);
}
