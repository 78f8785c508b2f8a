// The runs whose hashes must be the same on every platform.
#pragma once

#include <retick/core/bytes.hpp>
#include <retick/snapshot/hash.hpp>

#include <vector>

namespace probe {

/// Every operator and function of Fixed, Vec2 and Vec3, and their text, over operands of all sizes.
retick::Hash sweep_maths();
retick::Hash sweep_saturation();
retick::Hash sweep_random();
/// Padded components and inline containers, through churn and rollbacks.
retick::Hash sweep_world(retick::PoolLayout pools);
retick::Hash sweep_lists();
/// Every tick of a scene with all the features of physics.
retick::Hash sweep_physics();
/// The same for navigation.
retick::Hash sweep_navigation();
/// Microseconds for a step of the benchmark's pile, for the targets that Google Benchmark does not reach.
double time_physics();

/// Collects results, to hash them all at once.
class Results {
public:
    template <class... Values>
    void add(const Values&... values) {
        (add_bytes(retick::to_bytes(values)), ...);
    }

    void add_bytes(std::span<const std::byte> bytes) {
        bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
    }
    [[nodiscard]] retick::Hash hash() const { return retick::hash_bytes(bytes_); }

private:
    std::vector<std::byte> bytes_;
};

} // namespace probe
