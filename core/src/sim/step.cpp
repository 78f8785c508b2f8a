#include <retick/core/debug_draw.hpp>
#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/reflect/untyped_access.hpp>
#include <retick/core/profiler.hpp>
#include <retick/core/step.hpp>
#include <retick/core/world.hpp>

namespace retick {
namespace {

/// Tells a world whose step is running on it.
class RunningStep {
public:
    RunningStep(World& world, Simulation& simulation)
        : running_(detail::Access::simulation(world)), outer_(std::exchange(running_, &simulation)) {}
    RunningStep(const RunningStep&) = delete;
    RunningStep& operator=(const RunningStep&) = delete;
    ~RunningStep() { running_ = outer_; }

private:
    Simulation*& running_;
    Simulation* outer_;
};

} // namespace

std::vector<detail::ContentManifest> detail::SimulationAccess::content(const Simulation& simulation) {
    struct Collector {
        std::vector<ContentManifest> found;
        std::vector<std::byte> unread;
    } collector;
    const auto append = [](void* self, std::size_t size) {
        std::vector<std::byte>& unread = static_cast<Collector*>(self)->unread;
        unread.resize(size);
        return std::span{unread};
    };
    const auto note = [](void* self, const ContentManifest& content) {
        std::vector<ContentManifest>& found = static_cast<Collector*>(self)->found;
        if (std::none_of(found.begin(), found.end(),
                         [&](const auto& other) { return other.hash == content.hash; })) {
            found.push_back(content);
        }
    };
    write_assets(simulation, {&collector, append, note});
    return std::move(collector.found);
}

bool detail::SimulationAccess::find_content(Simulation& simulation, std::uint64_t hash) {
    for (const ContentManifest& manifest : content(simulation)) {
        if (manifest.hash == hash) {
            simulation.known_content_.push_back(hash);
            return true;
        }
    }
    return false;
}

TickInputs Simulation::first_inputs(int player_count, PlayerSet resumed) const {
    TickInputs inputs{player_count, input_type_->packed_size};
    for (const PlayerId player : PlayerSet::first(player_count)) {
        inputs.set_status(player, resumed.contains(player) ? PlayerStatus::present : PlayerStatus::joined);
        inputs.set_input_bytes(player, default_input_);
    }
    return inputs;
}

const detail::TypeInfo& detail::input_type_of(const Simulation& simulation) noexcept {
    return *simulation.input_type_;
}

void detail::require_outside_parallel_loop(const World& world, const char* call) {
    Access::registry(world).tasks().require_no_tasks(call);
}

void Simulation::step(World& world, const TickInputs& inputs, const StepOptions& options) {
    if (inputs.input_size() != input_type_->packed_size) [[unlikely]] {
        detail::fail("got inputs of " + std::to_string(inputs.input_size()) +
                     " bytes, but the step function takes " + signature(*input_type_) + ", of " +
                     std::to_string(input_type_->packed_size));
    }
    for (const PlayerId player : inputs.players()) {
        if (!detail::is_valid_packed(*input_type_, inputs.input_bytes(player))) [[unlikely]] {
            detail::fail("the input of player " + std::to_string(player.index) + " is not a valid value of " +
                         signature(*input_type_));
        }
    }
    const detail::ProfiledZone zone{Zone::step, "step"};
    const RunningStep running{world, *this};
    if (options.drawing != nullptr) {
        options.drawing->clear();
    }
    const Tick tick = world.tick();
    step_(world, tick, inputs, options);
    world.set_tick(tick + 1);
    world.set_players(inputs.players());
    detail::Access::origin(world).tick_rate = options.tick_rate;
}

} // namespace retick
