// `host`, `join` and `spectate` with `--rooms`.
#include "program/commands/commands.hpp"
#include "program/drivers/session_driver.hpp"
#include "program/internet.hpp"
#include "program/main_loop.hpp"
#include "program/process/terminal.hpp"

namespace demo {

Outcome run_room_command(Options options) {
    const auto transport = enter_room(options);
    if (!transport) {
        return Outcome::failure(transport.error().message);
    }
    if (options.command == Command::host) {
        print_message("the room code is " + options.room);
    }
    SessionDriver peer{role_of(options.command), **transport, options};
    return play(peer, options);
}

} // namespace demo
