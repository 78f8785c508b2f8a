// Four contacts that share no moving body, solved at once. Only solver.cpp includes this.
#pragma once

#include "solver/floats.hpp"
#include "solver/solver.hpp"

namespace retick::detail {
namespace {

/// The inverses of a body's mass and inertia.
struct Ease {
    float linear, angular;
};

/// Four bodies, one in each lane.
struct FourBodies {
    Lanes x, y, angle;

    static FourBodies gather(const Motion* motions, const std::uint32_t* bodies, Lanes Motion::*part) {
        FourBodies four{motions[bodies[0]].*part, motions[bodies[1]].*part, motions[bodies[2]].*part};
        Lanes last = motions[bodies[3]].*part;
        transpose(four.x, four.y, four.angle, last);
        return four;
    }
    void scatter(Motion* motions, const std::uint32_t* bodies) const {
        Lanes rows[] = {x, y, angle, Lanes{}};
        transpose(rows[0], rows[1], rows[2], rows[3]);
        for (std::size_t lane = 0; lane < 4; ++lane) {
            motions[bodies[lane]].velocity = rows[lane];
        }
    }
};

struct ContactSoftness {
    Softness usual, against_ground;
};

/// An empty lane joins the ground to itself. The tangent is the normal turned a quarter towards the y axis.
struct ContactBatch {
    struct Spot {
        Lanes normal_arm_a, normal_arm_b, tangent_arm_a, tangent_arm_b;
        Lanes normal_mass, tangent_mass;
        Lanes distance;
        Lanes normal_impulse, tangent_impulse;
        Lanes pushed; // in the whole tick
    };

    std::uint32_t a[4], b[4];
    std::size_t count; // of spots, in every lane
    Lanes normal_x, normal_y;
    Lanes ease_a, ease_b, turn_ease_a, turn_ease_b;
    Lanes friction, push_limit;
    Lanes bias_rate, mass_scale, impulse_scale;
    Spot spots[2];
    Lanes bounce[2]; // the speed at which each spot is to part, or 0
    SolverContact* contacts[4];

    void set_lane(std::size_t lane, SolverContact& contact, const Ease* eases,
                  const ContactSoftness& softness, float substep) {
        contacts[lane] = &contact;
        a[lane] = contact.a;
        b[lane] = contact.b;
        count = contact.count;
        const float x = normal_x[lane] = static_cast<float>(contact.normal.x) * 0x1p-30F;
        const float y = normal_y[lane] = static_cast<float>(contact.normal.y) * 0x1p-30F;
        ease_a[lane] = eases[contact.a].linear;
        ease_b[lane] = eases[contact.b].linear;
        turn_ease_a[lane] = eases[contact.a].angular;
        turn_ease_b[lane] = eases[contact.b].angular;
        friction[lane] = float_of(contact.friction);
        push_limit[lane] = -6 * float_of(contact.scale);
        bounce[0][lane] = float_of(contact.restitution);
        const Softness& soft = eases[contact.a].linear == 0 || eases[contact.b].linear == 0
                                   ? softness.against_ground
                                   : softness.usual;
        bias_rate[lane] = soft.bias_rate;
        mass_scale[lane] = soft.mass_scale;
        impulse_scale[lane] = soft.impulse_scale;
        for (std::size_t i = 0; i < contact.count; ++i) {
            const SolverContact::Spot& given = contact.spots[i];
            const float ax = raw_to_float(given.from_a.x), ay = raw_to_float(given.from_a.y);
            const float bx = raw_to_float(given.from_b.x), by = raw_to_float(given.from_b.y);
            Spot& spot = spots[i];
            spot.normal_arm_a[lane] = ax * y - ay * x;
            spot.normal_arm_b[lane] = bx * y - by * x;
            spot.tangent_arm_a[lane] = ax * x + ay * y;
            spot.tangent_arm_b[lane] = bx * x + by * y;
            spot.distance[lane] = contact.is_shielded ? 0x1p20F : raw_to_float(given.distance);
            spot.normal_impulse[lane] = contact.impulses[2 * i] * substep;
            spot.tangent_impulse[lane] = contact.impulses[2 * i + 1] * substep;
        }
    }

    /// Once all lanes are set. Returns whether any bounces.
    bool prepare(const Motion* motions) {
        const Lanes restitution = std::exchange(bounce[0], Lanes{});
        const bool bounces = restitution[0] + restitution[1] + restitution[2] + restitution[3] > 0;
        const auto mass_for = [&](Lanes arm_a, Lanes arm_b) {
            const Lanes ease = ease_a + ease_b + turn_ease_a * arm_a * arm_a + turn_ease_b * arm_b * arm_b;
            return where_greater(ease, Lanes{}, in_all(1) / ease, Lanes{});
        };
        for (std::size_t i = 0; i < count; ++i) {
            spots[i].normal_mass = mass_for(spots[i].normal_arm_a, spots[i].normal_arm_b);
            spots[i].tangent_mass = mass_for(spots[i].tangent_arm_a, spots[i].tangent_arm_b);
            if (bounces) {
                const Lanes speed = parting(spots[i], FourBodies::gather(motions, a, &Motion::velocity),
                                            FourBodies::gather(motions, b, &Motion::velocity));
                // What comes slowly does not bounce, or nothing would come to rest.
                bounce[i] = where_greater(push_limit * in_all(1.0F / 3), speed, Lanes{} - speed * restitution,
                                          Lanes{});
            }
        }
        return bounces;
    }

    [[nodiscard]] Lanes parting(const Spot& spot, const FourBodies& of_a, const FourBodies& of_b) const {
        return (of_b.x - of_a.x) * normal_x + (of_b.y - of_a.y) * normal_y +
               (of_b.angle * spot.normal_arm_b - of_a.angle * spot.normal_arm_a);
    }

    void push(FourBodies& of_a, FourBodies& of_b, Lanes normal, Lanes tangent) const {
        const Lanes x = normal * normal_x - tangent * normal_y;
        const Lanes y = normal * normal_y + tangent * normal_x;
        of_a.x = of_a.x - ease_a * x;
        of_a.y = of_a.y - ease_a * y;
        of_b.x = of_b.x + ease_b * x;
        of_b.y = of_b.y + ease_b * y;
    }

    void turn(FourBodies& of_a, FourBodies& of_b, Lanes arm_a, Lanes arm_b, Lanes impulse) const {
        of_a.angle = of_a.angle - turn_ease_a * arm_a * impulse;
        of_b.angle = of_b.angle + turn_ease_b * arm_b * impulse;
    }

    template <Pass Which, std::size_t Count>
    void run(Motion* motions, Lanes substeps_a_second) {
        FourBodies of_a = FourBodies::gather(motions, a, &Motion::velocity);
        FourBodies of_b = FourBodies::gather(motions, b, &Motion::velocity);
        Lanes normal{};
        Lanes tangent{};
        if constexpr (Which == Pass::warm_start) {
            for (std::size_t i = 0; i < Count; ++i) {
                normal = normal + spots[i].normal_impulse;
                tangent = tangent + spots[i].tangent_impulse;
                turn(of_a, of_b, spots[i].normal_arm_a, spots[i].normal_arm_b, spots[i].normal_impulse);
                turn(of_a, of_b, spots[i].tangent_arm_a, spots[i].tangent_arm_b, spots[i].tangent_impulse);
            }
        } else {
            const FourBodies moved_a = FourBodies::gather(motions, a, &Motion::moved);
            const FourBodies moved_b = FourBodies::gather(motions, b, &Motion::moved);
            const Lanes ease = ease_a + ease_b;
            const Lanes speed_x = of_b.x - of_a.x;
            const Lanes speed_y = of_b.y - of_a.y;
            for (std::size_t i = 0; i < Count; ++i) {
                Spot& spot = spots[i];
                const Lanes distance = spot.distance + parting(spot, moved_a, moved_b);
                const Lanes speed = speed_x * normal_x + speed_y * normal_y + ease * normal +
                                    (of_b.angle * spot.normal_arm_b - of_a.angle * spot.normal_arm_a);
                // Across a gap it may close that gap in this substep, and no more.
                Lanes wanted = spot.normal_impulse -
                               spot.normal_mass * (speed + most(distance, Lanes{}) * substeps_a_second);
                if constexpr (Which == Pass::push_apart) {
                    const Lanes soft =
                        spot.normal_impulse -
                        spot.normal_mass * mass_scale * (speed + most(distance * bias_rate, push_limit)) -
                        impulse_scale * spot.normal_impulse;
                    wanted = where_greater(distance, Lanes{}, wanted, soft);
                }
                wanted = most(wanted, Lanes{});
                normal = normal + (wanted - spot.normal_impulse);
                turn(of_a, of_b, spot.normal_arm_a, spot.normal_arm_b, wanted - spot.normal_impulse);
                spot.normal_impulse = wanted;
                if constexpr (Which == Pass::relax) {
                    spot.pushed = spot.pushed + wanted;
                }
            }
            for (std::size_t i = 0; i < Count; ++i) {
                Spot& spot = spots[i];
                const Lanes speed = speed_y * normal_x - speed_x * normal_y + ease * tangent +
                                    (of_b.angle * spot.tangent_arm_b - of_a.angle * spot.tangent_arm_a);
                const Lanes grip = friction * spot.normal_impulse;
                const Lanes wanted =
                    most(least(spot.tangent_impulse - spot.tangent_mass * speed, grip), Lanes{} - grip);
                tangent = tangent + (wanted - spot.tangent_impulse);
                turn(of_a, of_b, spot.tangent_arm_a, spot.tangent_arm_b, wanted - spot.tangent_impulse);
                spot.tangent_impulse = wanted;
            }
        }
        push(of_a, of_b, normal, tangent);
        of_a.scatter(motions, a);
        of_b.scatter(motions, b);
    }

    /// Between the last substep and the rebounds. Returns whether any lane has hit, and is to bounce.
    bool has_hit() {
        bool any = false;
        for (std::size_t i = 0; i < count; ++i) {
            bounce[i] = where_greater(spots[0].pushed + spots[1].pushed, Lanes{}, bounce[i], Lanes{});
            any = any || bounce[i][0] + bounce[i][1] + bounce[i][2] + bounce[i][3] > 0;
        }
        return any;
    }

    /// It is repeated, and may take back what the contact has pushed so far. So a box that lands flat leaves
    /// flat, and a ball that hits two things at once gains no energy.
    void rebound(Motion* motions) {
        FourBodies of_a = FourBodies::gather(motions, a, &Motion::velocity);
        FourBodies of_b = FourBodies::gather(motions, b, &Motion::velocity);
        for (std::size_t i = 0; i < count; ++i) {
            const Lanes wanted = spots[i].normal_mass * (bounce[i] - parting(spots[i], of_a, of_b));
            const Lanes impulse =
                where_greater(bounce[i], Lanes{}, most(wanted, Lanes{} - spots[i].pushed), Lanes{});
            spots[i].pushed = spots[i].pushed + impulse;
            push(of_a, of_b, impulse, Lanes{});
            turn(of_a, of_b, spots[i].normal_arm_a, spots[i].normal_arm_b, impulse);
        }
        of_a.scatter(motions, a);
        of_b.scatter(motions, b);
    }

    void store(float rate) const {
        for (std::size_t lane = 0; lane < 4 && contacts[lane] != nullptr; ++lane) {
            // A NaN's bits would differ between processors.
            contacts[lane]->impulses = {within(spots[0].normal_impulse[lane] * rate, FLT_MAX),
                                        within(spots[0].tangent_impulse[lane] * rate, FLT_MAX),
                                        within(spots[1].normal_impulse[lane] * rate, FLT_MAX),
                                        within(spots[1].tangent_impulse[lane] * rate, FLT_MAX)};
            contacts[lane]->pushed = fixed_of(spots[0].pushed[lane] + spots[1].pushed[lane]);
        }
    }
};

} // namespace
} // namespace retick::detail
