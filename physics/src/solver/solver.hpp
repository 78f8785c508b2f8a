// Moves bodies through one tick, so that their contacts and joints hold.
//
// It takes several substeps with soft constraints. Each warm starts from the last, solves once with a bias
// that pushes overlaps apart, moves the bodies, and solves once more without that bias to take its energy out
// again.
//
// This is the only part that computes with floats, and it does so in solver.cpp alone.
#pragma once

#include "geometry/point.hpp"

#include <retick/physics/joint.hpp>

#include <memory>

namespace retick::detail {

struct SolverBody {
    Vec2 velocity;
    Fixed spin;
    Fixed mass;             // with 0, nothing moves it
    Fixed inertia_per_mass; // with 0, nothing turns it
    Vec2 acceleration;
    Force force;
    Fixed damping, spin_damping;
    Vec2 moved; // these two are results, as are the new velocity and spin
    Fixed turned;
};

struct SolverContact {
    struct Spot {
        Point from_a, from_b; // their centres
        std::int64_t distance;
    };

    std::uint32_t a, b;
    bool is_shielded; // it does nothing
    Point normal;
    Fixed friction, restitution, scale;
    std::size_t count;
    std::array<Spot, 2> spots;
    std::array<float, 4> impulses; // in and out, as in a Contact, for each second
    Fixed pushed;                  // out: the whole impulse along the normal
};

struct SolverJoint {
    std::uint32_t a, b;
    JointKind kind;
    Vec2 from_a, from_b; // from each centre to its anchor
    Vec2 apart;          // the anchors
    Vec2 axis;
    Fixed angle;
    Fixed rest;
    JointOptions options;
    std::array<float, 7> impulses; // in and out
};

class Solver {
public:
    Solver();
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    ~Solver();

    /// The first body is the ground, with all its fields 0.
    void solve(int tick_rate, int substeps, std::span<SolverBody> bodies, std::span<SolverContact> contacts,
               std::span<SolverJoint> joints);

private:
    struct Memory;
    std::unique_ptr<Memory> memory_;
};

} // namespace retick::detail
