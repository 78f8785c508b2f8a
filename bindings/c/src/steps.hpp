// The step that this thread is in.
#pragma once

#include "lost_draws.hpp"

#include <retick/core/step.hpp>
#include <retick/retick.h>

namespace retick::c {

struct StepInProgress {
    retick_step shown;
    const retick_type& input_type;
    const retick_world* starting_world;
    const World& world;
    const TickInputs& inputs;
    const StepOptions& options;
    LostDraws& draws;
    const StepInProgress* outer;

    [[nodiscard]] int tick_rate() const noexcept { return options.tick_rate; }
};

inline constinit thread_local const StepInProgress* current_step = nullptr;

const StepInProgress& step_at(const retick_step* step);

} // namespace retick::c
