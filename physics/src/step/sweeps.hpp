// Keeps fast bodies from passing through things. One that would is stopped just short, and meets it in the
// next step.
#pragma once

#include "step/contacts.hpp"

namespace retick::detail {

class Sweeps {
public:
    /// Shortens the moves that the solver has found, and tells `contacts` of the sensors that are passed on
    /// the way.
    void run(const Space& space, Roster& roster, const Joints& joints, Contacts& contacts);

private:
    /// Where a body first meets another that moves.
    struct Stop {
        Fixed fraction = 1;
        std::uint32_t other = 0; // an index, which settles a tie
        Vec2 carried;            // what that one's move adds to its own
        bool is_pressed =
            false; // deep into something at rest, so that even a short move could take it through
    };

    struct Scene {
        const Space& space;
        Roster& roster;
        const Joints& joints;

        [[nodiscard]] Vec2 move_of(const Proxy& proxy) const {
            return roster.bodies()[roster.mover_of(proxy.body)].moved;
        }
        [[nodiscard]] bool is_fast(std::uint32_t mover) const;
    };

    void index_fast_colliders(const Scene& scene);
    template <class Visit>
    void each_in_the_way(const Scene& scene, const Proxy& own, const Visit& visit) const;
    void stop_at_movers(const Scene& scene, const Proxy& own);
    [[nodiscard]] Fixed free_fraction(const Scene& scene, const Proxy& own) const;
    void report_sensors(const Scene& scene, const Proxy& own, Contacts& contacts) const;

    std::vector<std::uint32_t> fast_; // movers
    std::vector<BoundsTree::Item> items_;
    BoundsTree fast_colliders_; // with the whole of their moves
    std::vector<Stop> stops_;   // for each mover
};

} // namespace retick::detail
