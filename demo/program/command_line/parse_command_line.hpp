// Reads the command line.
#pragma once

#include "program/options.hpp"

#include <span>
#include <variant>

namespace demo {

/// The status to exit with, if the command line was wrong or asked only for help or the version. The message
/// has been printed.
std::variant<Options, ExitStatus> parse_command_line(std::span<char*> arguments);

} // namespace demo
