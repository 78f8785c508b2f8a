// With no arguments, prints the table of ratios. With any, behaves as every Google Benchmark program does.
#include "harness.hpp"
#include "ratios.hpp"

#include <benchmark/benchmark.h>

#include <iostream>

int main(int argc, char** argv) {
    bench::add_systems_cases();
    bench::add_iteration_cases();
    bench::add_structure_cases();
    bench::add_spawn_cases();
    bench::add_object_cases();
    bench::add_snapshot_cases();
    bench::add_list_cases();
    bench::add_rollback_cases();
    bench::add_session_cases();
    bench::add_physics_cases();
    bench::add_navigation_cases();
    bench::add_parallel_cases();
    bench::add_compile_cases();
#ifndef RETICK_BENCH_ENTT
    std::cerr
        << "EnTT 3.16 was not found, so its rows are skipped. Install it, or set EnTT_ROOT for CMake.\n";
#endif
    if (argc == 1) {
        return bench::print_ratios() ? 0 : 1;
    }
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    benchmark::RunSpecifiedBenchmarks();
}
