// The match that --resume continues.
#pragma once

#include "program/options.hpp"

#include <retick/core/result.hpp>

namespace demo {

struct SavedMatch {
    arena::Arena arena;
    retick::World world;
};

/// Loads `options.resume_file`, and returns the options of the match that continues it.
retick::Result<Options> resume_saved_match(Options options);

} // namespace demo
