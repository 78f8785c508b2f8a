#include <retick/core/debug_draw.hpp>
#include <retick/core/detail/base/names.hpp>
#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/reflect/untyped_access.hpp>
#include <retick/core/profiler.hpp>
#include <retick/core/step.hpp>
#include <retick/core/world.hpp>

#include <algorithm>

namespace retick {
namespace {

thread_local Simulation* running_simulation = nullptr;

class RunningStep {
public:
    explicit RunningStep(Simulation& simulation) : outer_(std::exchange(running_simulation, &simulation)) {}
    RunningStep(const RunningStep&) = delete;
    RunningStep& operator=(const RunningStep&) = delete;
    ~RunningStep() { running_simulation = outer_; }

private:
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

bool detail::SimulationAccess::has_content(Simulation& simulation, std::uint64_t hash) {
    std::vector<std::uint64_t>& known = simulation.known_content_;
    if (known.empty()) [[unlikely]] {
        for (const ContentManifest& manifest : content(simulation)) {
            known.push_back(manifest.hash);
            known.insert(known.end(), manifest.sources.begin(), manifest.sources.end());
        }
        std::sort(known.begin(), known.end());
    }
    return std::binary_search(known.begin(), known.end(), hash);
}

void detail::require_in_assets(std::uint64_t hash, const char* kind, std::string_view name) {
    if (running_simulation != nullptr && hash != 0 &&
        !SimulationAccess::has_content(*running_simulation, hash)) [[unlikely]] {
        fail(std::string{"a step used the "} + kind + " " + in_quotes(name) +
             ", which no peer could compare. Put what it was loaded as in the step's assets, as in "
             "retick::Simulation{step, prefabs}, or in a field of them. If the assets are a class, have a "
             "base class or "
             "keep it in an unordered container, list it in their hashed_fields");
    }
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
    const RunningStep running{*this};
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
