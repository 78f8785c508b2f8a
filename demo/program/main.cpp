// retick-demo: plays the arena game in every way that retick offers, and checks that the peers agree.
#include "program/commands.hpp"
#include "program/offline_match.hpp"
#include "program/terminal.hpp"
#include "program/window/window.hpp"

namespace demo {
namespace {

Outcome run(const Options& options) {
    if (const auto writable = check_files(options); !writable) {
        return Outcome::failure(writable.error().message);
    }
    switch (options.command) {
    case Command::offline: {
        OfflineMatch match{options};
        return play(match, options);
    }
    case Command::simulate:
        return run_simulate(options);
    case Command::synctest:
        return run_synctest(options);
    case Command::replay:
        return run_replay(options);
    default:
        return run_over_enet(options);
    }
}

} // namespace

Outcome play(Match& match, const Options& options) {
    const retick::Result<> shown = options.window ? show_in_window(match) : retick::Result<>{};
    if (options.window) {
        match.leave();
    }
    run_to_end(match, /*show_progress=*/true);
    Outcome outcome = conclude(match);
    return shown ? outcome : Outcome::failure(shown.error().message);
}

} // namespace demo

int main(int argc, char** argv) {
    const auto parsed = demo::parse_command_line({argv + 1, argv + argc});
    if (const auto* status = std::get_if<demo::ExitStatus>(&parsed)) {
        return static_cast<int>(*status);
    }
    const auto& options = std::get<demo::Options>(parsed);
    demo::handle_signals();
    const demo::Outcome outcome = demo::run(options);
    demo::print(outcome, options.json);
    return static_cast<int>(outcome.status());
}
