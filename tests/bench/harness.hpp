// Registers workloads as benchmarks named case/implementation/entities, and checks that they agree.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bench {

/// One implementation of a case. Its constructor takes the number of entities, and is not timed.
class Workload {
public:
    virtual ~Workload() = default;

    virtual void run() = 0;
    /// Sums up what the runs computed. All implementations of a case must give the same.
    virtual std::uint64_t result() = 0;
    /// With `Timing::own`: the part of the last run that counts.
    [[nodiscard]] virtual std::chrono::duration<double> own_time() const { return {}; }
};

using Factory = std::function<std::unique_ptr<Workload>(std::uint32_t entities)>;
using Sizes = std::vector<std::uint32_t>;

enum class Timing { whole_run, own };

inline const Sizes usual_sizes{1'000, 10'000, 100'000};

/// The first implementation of a case is the one that the others are checked against.
void add(const std::string& name, const std::string& implementation, const Sizes& sizes, const Factory& make,
         Timing timing = Timing::whole_run);

template <class Implementation>
void add(const std::string& name, const std::string& implementation, const Sizes& sizes = usual_sizes,
         Timing timing = Timing::whole_run) {
    add(
        name, implementation, sizes,
        [](std::uint32_t entities) { return std::make_unique<Implementation>(entities); }, timing);
}

void add_systems_cases();
void add_iteration_cases();
void add_structure_cases();
void add_spawn_cases();
void add_object_cases();
void add_snapshot_cases();
void add_list_cases();
void add_rollback_cases();
void add_session_cases();
void add_physics_cases();
void add_navigation_cases();
void add_parallel_cases();
void add_compile_cases();

} // namespace bench
