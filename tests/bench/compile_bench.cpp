// How long the compiler takes over a file that includes the world's header and runs one filter.
#include "harness.hpp"

#include <benchmark/benchmark.h>

#include <cstdlib>

namespace bench {

void add_compile_cases() {
#ifdef RETICK_BENCH_ENTT
    for (const std::string side : {"retick", "entt"}) {
        const std::string command = "'" RETICK_COMPILER "' -std=c++20 -O2 -DNDEBUG -c -o /dev/null"
                                    " '-I" ENTT_INCLUDE_DIR "' '-I" RETICK_SOURCE_DIR "/core/include'"
                                    " '" RETICK_SOURCE_DIR "/tests/bench/compile_time/" +
                                    side + "_filter.cpp'";
        const auto compile = [command](benchmark::State& state) {
            for ([[maybe_unused]] const auto iteration : state) {
                if (std::system(command.c_str()) != 0) {
                    state.SkipWithError("the file does not compile");
                    return;
                }
            }
        };
        benchmark::RegisterBenchmark(("compile/" + side + "/1").c_str(), compile)
            ->Unit(benchmark::kMicrosecond)
            ->UseRealTime();
    }
#endif
}

} // namespace bench
