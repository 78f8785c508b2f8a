#include "harness.hpp"

#include <benchmark/benchmark.h>

#include <map>

namespace bench {
namespace {

std::uint64_t result_of(const Factory& make, std::uint32_t entities) {
    const auto workload = make(entities);
    workload->run();
    workload->run();
    return workload->result();
}

} // namespace

void add(const std::string& name, const std::string& implementation, const Sizes& sizes, const Factory& make,
         Timing timing) {
    static std::map<std::string, Factory> references;
    const Factory& reference = references.try_emplace(name, make).first->second;
    for (const std::uint32_t entities : sizes) {
        auto measure = [=, kept = std::make_shared<std::unique_ptr<Workload>>()](benchmark::State& state) {
            if (!*kept && result_of(make, entities) != result_of(reference, entities)) {
                state.SkipWithError("its result differs from that of the case's first implementation");
                return;
            }
            // A small world's speed depends on where it falls in the cache, so each repetition gets a new
            // one. A large one is kept, as ageing it takes longer than timing it.
            if (!*kept || entities <= 10'000) {
                *kept = make(entities);
            }
            Workload& workload = **kept;
            workload.run();
            for ([[maybe_unused]] const auto iteration : state) {
                workload.run();
                benchmark::ClobberMemory();
                if (timing == Timing::own) {
                    state.SetIterationTime(workload.own_time().count());
                }
            }
            state.SetItemsProcessed(state.iterations() * entities);
        };
        std::string full_name = name;
        full_name.append("/").append(implementation).append("/").append(std::to_string(entities));
        auto* const registered =
            benchmark::RegisterBenchmark(full_name.c_str(), measure)->Unit(benchmark::kMicrosecond);
        if (timing == Timing::own) {
            registered->UseManualTime();
        }
    }
}

} // namespace bench
