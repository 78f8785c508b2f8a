#include "ratios.hpp"

#include "harness.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <map>
#include <optional>
#include <set>

namespace bench {
namespace {

enum class Goal { faster, within };

struct Comparison {
    std::string name;
    std::vector<std::string> peers; // the fastest of them counts
    Goal goal;
    double target; // zero for none
    Sizes sizes = usual_sizes;
};

const std::vector<Comparison> comparisons{
    {"iterate_filter", {"entt"}, Goal::faster, 2},
    {"iterate_group", {"entt"}, Goal::faster, 1.5},
    {"iterate_group", {"arrays"}, Goal::within, 1.1},
    {"tag_churn", {"entt"}, Goal::faster, 2},
    {"create_destroy", {"entt"}, Goal::faster, 2},
    {"tag_churn_singly", {"entt"}, Goal::faster, 0},
    {"create_destroy_singly", {"entt"}, Goal::faster, 0},
    {"random_get", {"entt"}, Goal::faster, 1},
    {"systems_parallel", {"one_thread"}, Goal::faster, 1.7},
    {"objects", {"heap"}, Goal::faster, 20},
    {"clone", {"memcpy"}, Goal::within, 1.2},
    {"hash", {"memcpy"}, Goal::within, 1.5},
    {"rollback_frame", {"entt", "entt_group"}, Goal::faster, 4},
    {"rollback_mostly_still", {"entt", "entt_group"}, Goal::faster, 15},
    {"roomy_save", {"tight"}, Goal::within, 1.5, {1'000}},
    {"roomy_restore", {"tight"}, Goal::within, 1.5, {1'000}},
    {"roomy_hash", {"tight"}, Goal::within, 1.5, {1'000}},
    {"compile", {"entt"}, Goal::faster, 1, {1}},
};

constexpr std::array scaling_cases{"iterate_group", "clone", "hash", "rollback_frame",
                                   "rollback_mostly_still"};

/// For each case and size, a pattern that matches all its sides.
std::set<std::string> contests() {
    std::set<std::string> patterns;
    const auto add_pattern = [&](const std::string& name, std::uint32_t size) {
        patterns.insert("^" + name + "/[a-z_]+/" + std::to_string(size) + "(/|$)");
    };
    for (const Comparison& row : comparisons) {
        for (const std::uint32_t size : row.sizes) {
            add_pattern(row.name, size);
        }
    }
    for (const char* name : scaling_cases) {
        add_pattern(name, 1'000'000);
    }
    return patterns;
}

/// Keeps each benchmark's median, in microseconds.
class Medians : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type == Run::RT_Aggregate && run.aggregate_name == "median") {
                medians_[run.run_name.function_name] = run.GetAdjustedRealTime();
            } else if (run.run_type == Run::RT_Iteration && run.iterations == 0) {
                std::fprintf(stderr, "%s failed its check\n", run.benchmark_name().c_str());
                all_ran_ = false;
            }
        }
    }

    [[nodiscard]] std::optional<double> find(const std::string& name, const std::string& side,
                                             std::uint32_t size) const {
        const auto found = medians_.find(name + "/" + side + "/" + std::to_string(size));
        return found != medians_.end() ? std::optional{found->second} : std::nullopt;
    }
    [[nodiscard]] bool all_ran() const { return all_ran_; }

private:
    std::map<std::string, double> medians_;
    bool all_ran_ = true;
};

void print_row(const Medians& medians, const Comparison& row, std::uint32_t size) {
    const auto ours = medians.find(row.name, "retick", size);
    const std::string& peer = *std::ranges::min_element(
        row.peers, {}, [&](const std::string& side) { return medians.find(row.name, side, size); });
    const auto theirs = medians.find(row.name, peer, size);
    if (!ours || !theirs) {
        return;
    }
    const bool faster = row.goal == Goal::faster;
    const double ratio = faster ? *theirs / *ours : *ours / *theirs;
    std::printf("| %-21s | %8u | %11.2f | %-10s | %11.2f | %6.2f× %-8s | ", row.name.c_str(), size, *ours,
                peer.c_str(), *theirs, ratio, faster ? "as fast" : "the time");
    // The targets are for large worlds, where a case has them.
    if (row.target == 0 || (size < 10'000 && row.sizes.size() > 1)) {
        std::printf("%-13s |\n", "");
    } else {
        const bool met = faster ? ratio >= row.target : ratio <= row.target;
        std::printf("%4.1f×, %-6s |\n", row.target, met ? "met" : "missed");
    }
}

void print_scaling(const Medians& medians) {
    std::printf("\n| Nanoseconds an entity | 10,000 | 100,000 | 1,000,000 |\n|---|--:|--:|--:|\n");
    for (const char* name : scaling_cases) {
        std::printf("| %-21s |", name);
        for (const std::uint32_t size : {10'000U, 100'000U, 1'000'000U}) {
            std::printf(" %7.2f |", medians.find(name, "retick", size).value_or(0) * 1000 / size);
        }
        std::printf("\n");
    }
}

} // namespace

bool print_ratios() {
    std::vector<std::string> flags{"retick-bench", "--benchmark_repetitions=15", "--benchmark_min_time=0.02",
                                   "--benchmark_enable_random_interleaving=true"};
    std::vector<char*> arguments(flags.size());
    std::ranges::transform(flags, arguments.begin(), [](std::string& flag) { return flag.data(); });
    int count = static_cast<int>(arguments.size());
    benchmark::Initialize(&count, arguments.data());

    std::fprintf(stderr, "Measuring, which takes a few minutes.\n");
    Medians medians;
    // The sides of one case and size are shuffled among each other, so a slow spell of the machine falls on
    // all alike.
    for (const std::string& pattern : contests()) {
        benchmark::RunSpecifiedBenchmarks(&medians, pattern);
    }

    std::printf("| Case | Entities | retick, µs | Beside | Its µs | Ratio | Target "
                "|\n|---|--:|--:|---|--:|---|---|\n");
    for (const Comparison& row : comparisons) {
        for (const std::uint32_t size : row.sizes) {
            print_row(medians, row, size);
        }
    }
    print_scaling(medians);
    return medians.all_ran();
}

} // namespace bench
