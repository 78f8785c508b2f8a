// The transports that only some builds have.
#pragma once

#include "program/options.hpp"

namespace demo {

/// Whether this build can follow `--key` and `--rooms`, and their values are well formed.
retick::Result<> check_internet_options(const Options& options);

// The options of these two have passed that check.

/// `inner` with the options' key, or null if they have none.
std::unique_ptr<retick::Transport> encrypt(retick::Transport& inner, bool is_host, const Options& options);

/// A host waits for its room, and sets `options.room`.
retick::Result<std::unique_ptr<retick::Transport>> enter_room(Options& options);

} // namespace demo
