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
    std::string ours;
    std::vector<std::string> peers; // the fastest of them counts
    Goal goal;
    double target; // zero for none
    Sizes sizes = usual_sizes;
};

constexpr const char* packed = "retick";
constexpr const char* by_entity = "retick_by_entity";

const std::vector<Comparison> comparisons{
    {"systems", by_entity, {"arrays"}, Goal::within, 1.25},
    {"systems", packed, {"arrays"}, Goal::within, 0},
    {"systems", by_entity, {"entt"}, Goal::faster, 0},
    {"systems", packed, {"entt"}, Goal::faster, 0},
    {"systems_sparse", by_entity, {"entt"}, Goal::faster, 0},
    {"systems_sparse", packed, {"entt"}, Goal::faster, 0},
    {"systems_range", by_entity, {"callback_by_entity"}, Goal::within, 1.2},
    {"systems_range", packed, {"callback"}, Goal::within, 1.2},
    {"systems_rollback", by_entity, {"entt"}, Goal::faster, 3, {1'000, 10'000}},
    {"systems_rollback", by_entity, {"entt"}, Goal::faster, 5, {100'000}},
    {"systems_rollback", packed, {"entt"}, Goal::faster, 0},
    {"systems_parallel", by_entity, {"one_thread_by_entity"}, Goal::faster, 1.7},
    {"systems_parallel", packed, {"one_thread"}, Goal::faster, 1.7},
    {"iterate_filter", by_entity, {"entt"}, Goal::faster, 7},
    {"iterate_filter", packed, {"entt"}, Goal::faster, 2},
    {"iterate_group", packed, {"entt"}, Goal::faster, 1.5},
    {"iterate_group", packed, {"arrays"}, Goal::within, 1.1},
    {"iterate_group_range", packed, {"callback"}, Goal::within, 1.2},
    {"tag_churn", by_entity, {"entt"}, Goal::faster, 2},
    {"tag_churn", packed, {"entt"}, Goal::faster, 2},
    {"tag_churn_singly", by_entity, {"entt"}, Goal::faster, 1.2},
    {"tag_churn_singly", packed, {"entt"}, Goal::faster, 1.2},
    {"create_destroy", by_entity, {"entt"}, Goal::faster, 2},
    {"create_destroy", packed, {"entt"}, Goal::faster, 2},
    {"create_destroy_singly", by_entity, {"entt"}, Goal::faster, 2},
    {"create_destroy_singly", packed, {"entt"}, Goal::faster, 0},
    {"random_get", by_entity, {"entt"}, Goal::faster, 1.5},
    {"random_get", packed, {"entt"}, Goal::faster, 1},
    {"objects", packed, {"heap"}, Goal::faster, 20},
    {"clone", packed, {"memcpy"}, Goal::within, 1.2},
    {"hash", packed, {"memcpy"}, Goal::within, 1.5},
    {"hash_padded", packed, {"memcpy"}, Goal::within, 1.2},
    {"hash_padded", by_entity, {"memcpy_by_entity"}, Goal::within, 1.2},
    {"rollback_frame", by_entity, {"entt", "entt_group"}, Goal::faster, 7},
    {"rollback_frame", packed, {"entt", "entt_group"}, Goal::faster, 4},
    {"rollback_mostly_still", by_entity, {"entt", "entt_group"}, Goal::faster, 35},
    {"rollback_mostly_still", packed, {"entt", "entt_group"}, Goal::faster, 15},
    {"roomy_save", packed, {"tight"}, Goal::within, 1.5, {1'000}},
    {"roomy_restore", packed, {"tight"}, Goal::within, 1.5, {1'000}},
    {"roomy_hash", packed, {"tight"}, Goal::within, 1.5, {1'000}},
    {"list_iterate", by_entity, {"vector"}, Goal::within, 1.2},
    {"list_append", by_entity, {"vector"}, Goal::within, 2},
    {"list_grow", by_entity, {"vector"}, Goal::within, 2},
    {"map_frame", packed, {"full"}, Goal::faster, 50, {10'000'000}},
    {"compile", packed, {"entt"}, Goal::faster, 1, {1}},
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
    const auto ours = medians.find(row.name, row.ours, size);
    const std::string& peer = *std::ranges::min_element(
        row.peers, {}, [&](const std::string& side) { return medians.find(row.name, side, size); });
    const auto theirs = medians.find(row.name, peer, size);
    if (!ours || !theirs) {
        return;
    }
    const bool faster = row.goal == Goal::faster;
    const double ratio = faster ? *theirs / *ours : *ours / *theirs;
    std::printf("| %-21s | %-9s | %8u | %11.2f | %-20s | %11.2f | %6.2f× %-8s | ", row.name.c_str(),
                row.ours == packed ? "packed" : "by entity", size, *ours, peer.c_str(), *theirs, ratio,
                faster ? "as fast" : "the time");
    // The targets are for large worlds, where a case has them.
    if (row.target == 0 || (size < 10'000 && row.sizes.size() > 1)) {
        std::printf("%-13s |\n", "");
    } else {
        const bool met = faster ? ratio >= row.target : ratio <= row.target;
        std::printf("%4g×, %-6s |\n", row.target, met ? "met" : "missed");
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

    std::printf("| Case | Pools | Entities | retick, µs | Beside | Its µs | Ratio | Target "
                "|\n|---|---|--:|--:|---|--:|---|---|\n");
    for (const Comparison& row : comparisons) {
        for (const std::uint32_t size : row.sizes) {
            print_row(medians, row, size);
        }
    }
    print_scaling(medians);
    return medians.all_ran();
}

} // namespace bench
