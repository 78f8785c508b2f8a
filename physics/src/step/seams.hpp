// Keeps a body from catching where two things at rest meet, such as two bricks of a wall.
#pragma once

#include "solver/solver.hpp"

#include <vector>

namespace retick::detail {

class Seams {
public:
    void clear() { touches_.clear(); }
    /// For a contact between a collider that moves and something at rest.
    void note(std::uint32_t collider, std::uint32_t contact) { touches_.emplace_back(collider, contact); }
    /// Makes a contact do nothing if it lies behind the surface of another of the same collider, which
    /// shields it.
    void smooth(std::span<SolverContact> contacts);

private:
    std::vector<std::pair<std::uint32_t, std::uint32_t>> touches_;
};

} // namespace retick::detail
