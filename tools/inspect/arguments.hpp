// The command line of retick-inspect.
#pragma once

#include "commands.hpp"

namespace retick::inspect {

enum class Action : std::uint8_t { info, dump, diff, help, version };

struct Arguments {
    Action action = Action::help;
    std::vector<std::string> files; // as many as the action takes
    CommandOptions options;
    FileLimits limits;
    detail::OnDamage on_damage = detail::OnDamage::fail;
};

/// `words` leaves out the program's name. Wrong usage is an `invalid_argument` error.
Result<Arguments> parse_arguments(std::span<char*> words);

[[nodiscard]] std::string usage();

} // namespace retick::inspect
