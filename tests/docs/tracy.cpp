// The profiler for Tracy that docs/guide/frames.md shows. Tracy announces itself on the network, so the
// `recent` stage of CI runs this where there is none.
#include <retick/core/profiler.hpp>
#include <retick/core/step.hpp>
#include <retick/core/world.hpp>

#include <tracy/TracyC.h>

namespace {

struct TracyProfiler final : retick::Profiler {
    void begin(retick::Zone /*zone*/, std::string_view name) override {
        TracyCZone(zone, 1);
        TracyCZoneName(zone, name.data(), name.size());
        open.push_back(zone);
    }
    void end() noexcept override {
        TracyCZoneEnd(open.back());
        open.pop_back();
    }
    std::vector<TracyCZoneCtx> open;
};

} // namespace

int main() {
    TracyProfiler profiler;
    const retick::ProfileScope profiling{profiler};
    std::size_t open_in_the_step = 0;
    retick::Simulation simulation{[&](retick::World&, const retick::StepContext<retick::None>&) {
        open_in_the_step = profiler.open.size();
    }};
    retick::World world{retick::SchemaBuilder{}.build()};
    simulation.step(world, simulation.first_inputs(1));
    return open_in_the_step == 1 && profiler.open.empty() ? 0 : 1;
}
