#include <retick/core/step.hpp>
#include <retick/core/world.hpp>

namespace retick {

TickInputs Simulation::first_inputs(int player_count) const {
    TickInputs inputs{player_count, input_type_->packed_size};
    for (const PlayerId player : PlayerSet::first(player_count)) {
        inputs.set_status(player, PlayerStatus::joined);
        inputs.set_input_bytes(player, default_input_);
    }
    return inputs;
}

const detail::TypeInfo& detail::input_type_of(const Simulation& simulation) noexcept {
    return *simulation.input_type_;
}

void Simulation::step(World& world, const TickInputs& inputs, const StepOptions& options) {
    detail::require(inputs.input_size() == input_type_->packed_size,
                    "these inputs are not of the type that the step function takes");
    for (const PlayerId player : inputs.players()) {
        detail::require(detail::is_valid_packed(*input_type_, inputs.input_bytes(player)),
                        "an input's bytes are not a valid value of the type that the step function takes");
    }
    const Tick tick = world.tick();
    step_(world, tick, inputs, options);
    world.set_tick(tick + 1);
}

} // namespace retick
