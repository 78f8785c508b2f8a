// Counts the random matches in which each feature of the game took effect, so that none drops out unnoticed.
#pragma once

#include "net/support/match_harness.hpp"

#include <map>
#include <string_view>

namespace rig {

class FeatureCounts {
public:
    /// Reads what the peers confirmed. The game must have a fleet.
    void add(const Rig& rig);
    /// Fails the test for each feature that fewer than one match in thirty used.
    void expect_all_used() const;

private:
    int matches_ = 0;
    std::map<std::string_view, int> counts_;
};

} // namespace rig
