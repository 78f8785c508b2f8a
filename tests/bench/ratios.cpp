#include "ratios.hpp"

#include "harness.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <functional>
#include <map>
#include <set>

namespace bench {
namespace {

/// A round times each side of one case and size once, in random order.
constexpr std::size_t rounds = 15;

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
    {"spawn", by_entity, {"create"}, Goal::within, 2, {10'000}},
    {"spawn_subtree", by_entity, {"create"}, Goal::within, 2, {10'000}},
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
    {"session_frame", by_entity, {"steps"}, Goal::within, 1.25, {10'000, 100'000}},
    {"session_calm", by_entity, {"steps"}, Goal::within, 0, {10'000, 100'000}},
    {"session_culled", by_entity, {"whole"}, Goal::faster, 3.5, {4'000}},
    {"session_culled", by_entity, {"whole"}, Goal::faster, 0, {40'000}},
    {"kill_cam", by_entity, {"without"}, Goal::within, 1.02, {2'000}},
    {"physics_pile", by_entity, {"box2d"}, Goal::faster, 1.8, {1'000}},
    {"physics_pyramid", by_entity, {"box2d"}, Goal::faster, 1.8, {210}},
    {"physics_rollback", by_entity, {"steps"}, Goal::within, 1.1, {1'000}},
    {"physics_asleep", by_entity, {"alone"}, Goal::within, 3, {10'000}},
    {"physics_rays", by_entity, {"box2d"}, Goal::faster, 1, {10'000}},
    {"path_search", by_entity, {"a_star"}, Goal::faster, 5, {512}},
    {"horde", by_entity, {"tenth"}, Goal::within, 12, {20'000}},
    {"compile", packed, {"entt"}, Goal::faster, 1, {1}},
};

constexpr std::array scaling_cases{"iterate_group", "clone", "hash", "rollback_frame",
                                   "rollback_mostly_still"};

/// For each case and size, a pattern that matches all its sides.
std::set<std::string> contests() {
    std::set<std::string> patterns;
    const auto add_pattern = [&](const std::string& name, std::uint32_t size) {
        patterns.insert("^" + name + "/[a-z0-9_]+/" + std::to_string(size) + "(/|$)");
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

using Samples = std::vector<double>;

double median(Samples samples) {
    if (samples.empty()) {
        return 0;
    }
    const auto middle = samples.begin() + std::ssize(samples) / 2;
    std::ranges::nth_element(samples, middle);
    return *middle;
}

/// Keeps each benchmark's time in each round, in microseconds.
class Times : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.iterations != 0) {
                times_[run.run_name.function_name].push_back(run.GetAdjustedRealTime());
            } else if (failed_.insert(run.benchmark_name()).second) {
                std::fprintf(stderr, "%s failed its check\n", run.benchmark_name().c_str());
            }
        }
    }

    /// Empty unless it ran in every round.
    [[nodiscard]] Samples find(const std::string& name, const std::string& side, std::uint32_t size) const {
        const auto found = times_.find(name + "/" + side + "/" + std::to_string(size));
        return found != times_.end() && found->second.size() == rounds ? found->second : Samples{};
    }
    [[nodiscard]] bool all_ran() const { return failed_.empty(); }

private:
    std::map<std::string, Samples> times_;
    std::set<std::string> failed_;
};

void print_row(const Times& times, const Comparison& row, std::uint32_t size) {
    const Samples ours = times.find(row.name, row.ours, size);
    const std::string& peer = *std::ranges::min_element(
        row.peers, {}, [&](const std::string& side) { return median(times.find(row.name, side, size)); });
    const Samples theirs = times.find(row.name, peer, size);
    if (ours.empty() || theirs.empty()) {
        return;
    }
    const bool faster = row.goal == Goal::faster;
    // A shared machine can run at half speed for seconds. The sides of one round meet it in the same state,
    // whereas their medians could come from different ones.
    Samples ratios(rounds);
    std::ranges::transform(faster ? theirs : ours, faster ? ours : theirs, ratios.begin(), std::divides{});
    const double ratio = median(ratios);
    std::printf("| %-21s | %-9s | %8u | %11.2f | %-20s | %11.2f | %6.2f× %-8s | ", row.name.c_str(),
                row.ours == packed ? "packed" : "by entity", size, median(ours), peer.c_str(), median(theirs),
                ratio, faster ? "as fast" : "the time");
    // The targets are for large worlds, where a case has them.
    if (row.target == 0 || (size < 10'000 && row.sizes.size() > 1)) {
        std::printf("%-13s |\n", "");
    } else {
        const bool met = faster ? ratio >= row.target : ratio <= row.target;
        std::printf("%4g×, %-6s |\n", row.target, met ? "met" : "missed");
    }
}

void print_scaling(const Times& times) {
    std::printf("\n| Nanoseconds an entity | 10,000 | 100,000 | 1,000,000 |\n|---|--:|--:|--:|\n");
    for (const char* name : scaling_cases) {
        std::printf("| %-21s |", name);
        for (const std::uint32_t size : {10'000U, 100'000U, 1'000'000U}) {
            std::printf(" %7.2f |", median(times.find(name, "retick", size)) * 1000 / size);
        }
        std::printf("\n");
    }
}

} // namespace

bool print_ratios() {
    std::vector<std::string> flags{"retick-bench", "--benchmark_min_time=0.01",
                                   "--benchmark_enable_random_interleaving=true"};
    std::vector<char*> arguments(flags.size());
    std::ranges::transform(flags, arguments.begin(), [](std::string& flag) { return flag.data(); });
    int count = static_cast<int>(arguments.size());
    benchmark::Initialize(&count, arguments.data());

    std::fprintf(stderr, "Measuring, which takes a few minutes.\n");
    Times times;
    for (const std::string& pattern : contests()) {
        for (std::size_t round = 0; round < rounds; ++round) {
            benchmark::RunSpecifiedBenchmarks(&times, pattern);
        }
    }

    std::printf("| Case | Pools | Entities | retick, µs | Beside | Its µs | Ratio | Target "
                "|\n|---|---|--:|--:|---|--:|---|---|\n");
    for (const Comparison& row : comparisons) {
        for (const std::uint32_t size : row.sizes) {
            print_row(times, row, size);
        }
    }
    print_scaling(times);
    return times.all_ran();
}

} // namespace bench
