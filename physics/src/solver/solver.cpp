#include "solver/solver.hpp"

#include "solver/joint_rows.hpp"

#include <vector>

#ifdef _MSC_VER
#define RETICK_NOT_INLINED __declspec(noinline)
#else
#define RETICK_NOT_INLINED __attribute__((noinline))
#endif

namespace retick::detail {
namespace {

constexpr int rebound_rounds = 16;
constexpr float contact_damping = 10;
/// In units a second, and in radians a second.
constexpr float top_speed = 1'000'000;
constexpr float top_spin = 120;
/// Contacts of one colour share no moving body. Those that find none free get a batch each.
constexpr std::uint32_t colour_count = 31;

/// What acts on a body in each substep.
struct Drive {
    Lanes gain;
    Lanes kept;
    Lanes limit;
};

class Substeps {
public:
    /// It is not inlined, so that none of its work can move outside the float mode that is set around it.
    RETICK_NOT_INLINED void solve(int tick_rate, int count, std::span<SolverBody> bodies,
                                  std::span<SolverContact> contacts, std::span<SolverJoint> joints) {

        rate_ = static_cast<float>(tick_rate * count);
        load_bodies(bodies);
        const bool bounces = load_contacts(contacts);
        joints_.clear();
        for (SolverJoint& joint : joints) {
            joints_.emplace_back(joint, eases_.data(), 1 / rate_);
        }
        const Lanes substep = in_all(1 / rate_);
        for (int i = 0; i < count; ++i) {
            for (std::size_t body = 1; body < motions_.size(); ++body) {
                const Drive& drive = drives_[body];
                motions_[body].velocity =
                    most(least(motions_[body].velocity * drive.kept + drive.gain, drive.limit),
                         Lanes{} - drive.limit);
            }
            run<Pass::warm_start>();
            run<Pass::push_apart>();
            for (Motion& motion : motions_) {
                motion.moved = motion.moved + motion.velocity * substep;
            }
            run<Pass::relax>();
        }
        if (bounces) {
            rebound();
        }
        for (const ContactBatch& batch : batches_) {
            batch.store(rate_);
        }
        for (const JointRows& joint : joints_) {
            joint.store();
        }
        store_bodies(bodies);
    }

private:
    void load_bodies(std::span<const SolverBody> bodies) {
        motions_.resize(bodies.size());
        eases_.resize(bodies.size());
        drives_.resize(bodies.size());
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            const SolverBody& body = bodies[i];
            const float linear = body.mass > 0 ? 1 / float_of(body.mass) : 0;
            const float angular = body.inertia_per_mass > 0 ? linear / float_of(body.inertia_per_mass) : 0;
            eases_[i] = {linear, angular};
            motions_[i] = {
                Lanes{float_of(body.velocity.x), float_of(body.velocity.y), float_of(body.spin), 0}, Lanes{}};
            const Lanes acceleration{float_of(body.acceleration.x) + linear * float_of(body.force.linear.x),
                                     float_of(body.acceleration.y) + linear * float_of(body.force.linear.y),
                                     angular * float_of(body.force.torque), 0};
            const Lanes damping{float_of(body.damping), float_of(body.damping), float_of(body.spin_damping),
                                0};
            drives_[i] = {acceleration / in_all(rate_),
                          in_all(rate_) / (in_all(rate_) + most(damping, Lanes{})),
                          Lanes{top_speed, top_speed, top_spin, 0}};
        }
    }

    /// Returns whether any bounces.
    bool load_contacts(std::span<SolverContact> contacts) {
        // Each colour has a bucket for contacts with one spot, and one for those with two.
        std::array<std::uint32_t, std::size_t{2} * (colour_count + 1)> next_lanes{};
        const auto lanes_in = [](std::uint32_t bucket) { return bucket / 2 == colour_count ? 4U : 1U; };
        colours_.assign(motions_.size(), 0);
        buckets_.clear();
        for (const SolverContact& contact : contacts) {
            const auto colour =
                static_cast<std::uint32_t>(std::countr_one(colours_[contact.a] | colours_[contact.b]));
            const std::uint32_t bit = colour < colour_count ? 1U << colour : 0;
            colours_[contact.a] |= eases_[contact.a].linear != 0 ? bit : 0;
            colours_[contact.b] |= eases_[contact.b].linear != 0 ? bit : 0;
            const std::uint32_t bucket = buckets_.emplace_back(2 * colour + (contact.count == 2 ? 1 : 0));
            next_lanes[bucket] += lanes_in(bucket);
        }
        std::uint32_t lanes = 0;
        for (std::uint32_t& next : next_lanes) {
            lanes += (std::exchange(next, lanes) + 3) / 4 * 4;
        }
        batches_.clear();
        batches_.resize(lanes / 4);
        const float hertz = rate_ / 8;
        const ContactSoftness softness{Softness::of(hertz, contact_damping, 1 / rate_),
                                       Softness::of(2 * hertz, contact_damping, 1 / rate_)};
        for (std::size_t i = 0; i < contacts.size(); ++i) {
            const std::uint32_t lane =
                std::exchange(next_lanes[buckets_[i]], next_lanes[buckets_[i]] + lanes_in(buckets_[i]));
            batches_[lane / 4].set_lane(lane % 4, contacts[i], eases_.data(), softness, 1 / rate_);
        }
        bool bounces = false;
        for (ContactBatch& batch : batches_) {
            bounces = batch.prepare(motions_.data()) || bounces;
        }
        return bounces;
    }

    void rebound() {
        bouncing_.clear();
        for (ContactBatch& batch : batches_) {
            if (batch.has_hit()) {
                bouncing_.push_back(&batch);
            }
        }
        for (int round = 0; round < rebound_rounds; ++round) {
            for (ContactBatch* const batch : bouncing_) {
                batch->rebound(motions_.data());
            }
        }
    }

    template <Pass Which>
    void run() {
        for (JointRows& joint : joints_) {
            joint.run(motions_.data(), Which);
        }
        for (ContactBatch& batch : batches_) {
            batch.count == 1 ? batch.run<Which, 1>(motions_.data(), in_all(rate_))
                             : batch.run<Which, 2>(motions_.data(), in_all(rate_));
        }
    }

    void store_bodies(std::span<SolverBody> bodies) const {
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            if (SolverBody& body = bodies[i]; body.mass > 0) {
                const Motion& motion = motions_[i];
                body.velocity = {fixed_of(motion.velocity[0]), fixed_of(motion.velocity[1])};
                body.spin = fixed_of(motion.velocity[2]);
                body.moved = {fixed_of(motion.moved[0]), fixed_of(motion.moved[1])};
                body.turned = fixed_of(motion.moved[2]);
            }
        }
    }

    float rate_ = 0; // substeps a second
    std::vector<Motion> motions_;
    std::vector<Ease> eases_;
    std::vector<Drive> drives_;
    std::vector<std::uint32_t> colours_; // for each body, a bit for those that it has
    std::vector<std::uint32_t> buckets_; // for each contact
    std::vector<ContactBatch> batches_;
    std::vector<ContactBatch*> bouncing_;
    std::vector<JointRows> joints_;
};

} // namespace

struct Solver::Memory : Substeps {};

Solver::Solver() : memory_(std::make_unique<Memory>()) {}
Solver::~Solver() = default;

void Solver::solve(int tick_rate, int substeps, std::span<SolverBody> bodies,
                   std::span<SolverContact> contacts, std::span<SolverJoint> joints) {
    const PlainFloatMode mode;
    memory_->solve(tick_rate, substeps, bodies, contacts, joints);
}

} // namespace retick::detail
