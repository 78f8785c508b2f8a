// Events and steps whose types are known only at run time.
#pragma once

#include <retick/core/detail/reflect/packing.hpp>
#include <retick/core/detail/reflect/value_parts.hpp>
#include <retick/core/step.hpp>

namespace retick::detail {

struct EventAccess {
    [[nodiscard]] static const TypeInfo& type(const Event& event) { return *event.type_; }
    [[nodiscard]] static std::span<const std::byte> packed(const Event& event) { return event.packed_; }
    [[nodiscard]] static Event make(const TypeInfo& type, std::span<const std::byte> packed,
                                    std::optional<std::uint64_t> key) {
        return {type, packed, key};
    }
};

struct SimulationAccess {
    static void write_assets(const Simulation& simulation, AssetSink sink) {
        if (simulation.assets_ != nullptr) {
            simulation.write_assets_(simulation.assets_, sink);
        }
    }

    /// Of all the content in its assets. It goes through all the assets.
    [[nodiscard]] static std::vector<ContentManifest> content(const Simulation& simulation);
    /// Whether its assets hold the content that has this hash.
    [[nodiscard]] static bool has_content(Simulation& simulation, std::uint64_t hash);

    [[nodiscard]] static Simulation
    make(const TypeInfo& input,
         std::function<void(World&, Tick, const TickInputs&, const StepOptions&)> step) {
        Simulation simulation;
        simulation.input_type_ = &input;
        std::vector<std::byte> value(input.size);
        write_defaults(input, value);
        simulation.default_input_.resize(input.packed_size);
        pack(input, value, simulation.default_input_);
        simulation.step_ = std::move(step);
        return simulation;
    }
    /// The simulation's step must own them.
    static void set_assets(Simulation& simulation, const void* assets,
                           void (*write)(const void*, AssetSink)) {
        simulation.assets_ = assets;
        simulation.write_assets_ = write;
    }
};

} // namespace retick::detail
