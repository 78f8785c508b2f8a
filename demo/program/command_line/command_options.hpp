// The options of each command.
#pragma once

#include "program/options.hpp"

#include <CLI/CLI.hpp>

namespace demo {

/// Parsing `app` will fill in `options`.
void declare_options(CLI::App& app, Command command, Options& options);

/// Applies the defaults and checks that depend on more than one option. Throws a `CLI::ValidationError`.
void check_combinations(const CLI::App& app, Options& options);

} // namespace demo
