// A joint as rows, each of which holds one thing still. Only solver.cpp includes this.
#pragma once

#include "solver/contact_batch.hpp"

namespace retick::detail {
namespace {

struct Arrow {
    float x, y;

    static Arrow of(Vec2 v) { return {float_of(v.x), float_of(v.y)}; }
    Arrow operator+(Arrow other) const { return {x + other.x, y + other.y}; }
    Arrow operator-(Arrow other) const { return {x - other.x, y - other.y}; }
    [[nodiscard]] float dot(Arrow other) const { return x * other.x + y * other.y; }
    [[nodiscard]] float cross(Arrow other) const { return x * other.y - y * other.x; }
    [[nodiscard]] Arrow turned(Arrow by) const { return {x * by.x - y * by.y, x * by.y + y * by.x}; }

    /// For the turn of one tick. It takes a quarter of the angle from the tangent of an eighth, and doubles
    /// that twice.
    static Arrow heading(float angle) {
        const float eighth = angle / 8;
        const float tangent = eighth * (15 - eighth * eighth) / (15 - 6 * eighth * eighth);
        const float scale = 1 / (1 + tangent * tangent);
        const Arrow quarter{(1 - tangent * tangent) * scale, 2 * tangent * scale};
        return quarter.turned(quarter).turned(quarter.turned(quarter));
    }
};

class JointRows {
public:
    JointRows(SolverJoint& joint, const Ease* eases, float substep)
        : joint_(&joint), ease_a_(eases[joint.a]), ease_b_(eases[joint.b]), from_a_(Arrow::of(joint.from_a)),
          from_b_(Arrow::of(joint.from_b)), apart_(Arrow::of(joint.apart)), axis_(Arrow::of(joint.axis)),
          substep_(substep), rigid_(Softness::of(0.25F / substep, 2, substep)),
          has_spring_(joint.options.spring.hertz > 0), has_motor_(joint.options.motor.max_force > 0),
          has_low_(joint.options.limit.low != Fixed::min()),
          has_high_(joint.options.limit.high != Fixed::max()) {
        if (has_spring_) {
            spring_ = Softness::of(float_of(joint.options.spring.hertz),
                                   most(float_of(joint.options.spring.damping), 0), substep);
        }
        const bool is_used[] = {true,        true,       joint.kind != JointKind::distance || is_rod(),
                                has_spring_, has_motor_, has_low_,
                                has_high_};
        for (std::size_t row = 0; row < joint.impulses.size(); ++row) {
            impulses_[row] = is_used[row] ? joint.impulses[row] * substep : 0;
        }
    }

    void run(Motion* motions, Pass pass) {
        a_ = &motions[joint_->a];
        b_ = &motions[joint_->b];
        pass_ = pass;
        const Arrow heading = Arrow::heading(a_->moved[2]);
        const Arrow arm_a = from_a_.turned(heading);
        const Arrow arm_b = from_b_.turned(Arrow::heading(b_->moved[2]));
        const Arrow apart = apart_ + Arrow{b_->moved[0] - a_->moved[0], b_->moved[1] - a_->moved[1]} +
                            (arm_b - from_b_) - (arm_a - from_a_);
        const Row angle{{0, 0}, 1, 1, float_of(joint_->angle) + (b_->moved[2] - a_->moved[2])};
        const auto along = [&](Arrow axis) {
            return Row{axis, (apart + arm_a).cross(axis), arm_b.cross(axis), apart.dot(axis)};
        };
        const Arrow axis = axis_.turned(heading);
        switch (joint_->kind) {
        case JointKind::distance: {
            const float length = ::sqrtf(apart.dot(apart));
            const Row row = along(length > 0 ? Arrow{apart.x / length, apart.y / length} : Arrow{1, 0});
            return is_rod() ? hold(row, float_of(joint_->rest), impulses_[lock_row]) : leave_free(row, row);
        }
        case JointKind::revolute:
            leave_free(angle, angle);
            return pin(arm_a, arm_b, apart);
        case JointKind::prismatic:
            leave_free(along(axis), along(axis));
            hold(angle, 0, impulses_[lock_row]);
            return hold(along({-axis.y, axis.x}), 0, impulses_[first_row]);
        case JointKind::weld:
            has_spring_ ? solve(angle, angle.position * spring_.bias_rate, spring_, impulses_[spring_row])
                        : hold(angle, 0, impulses_[lock_row]);
            return pin(arm_a, arm_b, apart);
        case JointKind::wheel:
            leave_free(along(axis), angle);
            return hold(along({-axis.y, axis.x}), 0, impulses_[first_row]);
        }
    }

    void store() const {
        for (std::size_t row = 0; row < joint_->impulses.size(); ++row) {
            joint_->impulses[row] = within(impulses_[row] / substep_, FLT_MAX);
        }
    }

private:
    enum : std::uint8_t { first_row, second_row, lock_row, spring_row, motor_row, low_row, high_row };

    /// One coordinate, and how it changes as the bodies move.
    struct Row {
        Arrow direction;
        float arm_a, arm_b;
        float position;
    };

    [[nodiscard]] bool is_rod() const { return !has_spring_ && !has_motor_ && !has_low_ && !has_high_; }
    [[nodiscard]] Softness softness() const { return pass_ == Pass::push_apart ? rigid_ : Softness{}; }

    [[nodiscard]] float speed_of(const Row& row) const {
        return row.direction.dot({b_->velocity[0] - a_->velocity[0], b_->velocity[1] - a_->velocity[1]}) +
               (row.arm_b * b_->velocity[2] - row.arm_a * a_->velocity[2]);
    }
    [[nodiscard]] float ease_between(const Row& one, const Row& other) const {
        return (ease_a_.linear + ease_b_.linear) * one.direction.dot(other.direction) +
               ease_a_.angular * one.arm_a * other.arm_a + ease_b_.angular * one.arm_b * other.arm_b;
    }
    void push(const Row& row, float impulse) const {
        a_->velocity =
            a_->velocity - Lanes{ease_a_.linear * row.direction.x, ease_a_.linear * row.direction.y,
                                 ease_a_.angular * row.arm_a, 0} *
                               in_all(impulse);
        b_->velocity =
            b_->velocity + Lanes{ease_b_.linear * row.direction.x, ease_b_.linear * row.direction.y,
                                 ease_b_.angular * row.arm_b, 0} *
                               in_all(impulse);
    }

    /// Brings the row's speed towards `-bias`, with a whole impulse from `low` to `high`.
    void solve(const Row& row, float bias, Softness soft, float& impulse, float low = -FLT_MAX,
               float high = FLT_MAX) const {
        const float ease = ease_between(row, row);
        if (pass_ == Pass::warm_start) {
            push(row, impulse);
        } else if (ease > 0) {
            const float wanted = most(least(impulse - soft.mass_scale * (speed_of(row) + bias) / ease -
                                                soft.impulse_scale * impulse,
                                            high),
                                      low);
            push(row, wanted - impulse);
            impulse = wanted;
        }
    }

    void hold(const Row& row, float position, float& impulse) const {
        solve(row, (row.position - position) * softness().bias_rate, softness(), impulse);
    }

    void leave_free(const Row& row, const Row& driven) {
        const JointOptions& options = joint_->options;
        if (has_spring_) {
            solve(row, (row.position - float_of(joint_->rest)) * spring_.bias_rate, spring_,
                  impulses_[spring_row]);
        }
        if (has_motor_) {
            const float strength = float_of(options.motor.max_force) * substep_;
            solve(driven, -float_of(options.motor.speed), {}, impulses_[motor_row], -strength, strength);
        }
        if (has_low_) {
            const float room = row.position - float_of(options.limit.low);
            solve(row, room > 0 ? room / substep_ : room * softness().bias_rate,
                  room > 0 ? Softness{} : softness(), impulses_[low_row], 0);
        }
        if (has_high_) {
            const float excess = row.position - float_of(options.limit.high);
            solve(row, excess < 0 ? excess / substep_ : excess * softness().bias_rate,
                  excess < 0 ? Softness{} : softness(), impulses_[high_row], -FLT_MAX, 0);
        }
    }

    /// Holds the anchors together, in both directions at once.
    void pin(Arrow arm_a, Arrow arm_b, Arrow apart) {
        const Row x{{1, 0}, -arm_a.y, -arm_b.y, apart.x};
        const Row y{{0, 1}, arm_a.x, arm_b.x, apart.y};
        Arrow impulse{impulses_[first_row], impulses_[second_row]};
        if (pass_ != Pass::warm_start) {
            // Scaled, since the product of two eases can be too small for a float.
            const float scale = 1 / ease_between(x, x);
            const float xy = ease_between(x, y) * scale;
            const float yy = ease_between(y, y) * scale;
            const float determinant = yy - xy * xy;
            const Softness soft = softness();
            const Arrow error{speed_of(x) + soft.bias_rate * apart.x, speed_of(y) + soft.bias_rate * apart.y};
            const float factor = determinant > 0 ? soft.mass_scale * scale / determinant : 0;
            impulse = {factor * (xy * error.y - yy * error.x) - soft.impulse_scale * impulse.x,
                       factor * (xy * error.x - error.y) - soft.impulse_scale * impulse.y};
            impulses_[first_row] += impulse.x;
            impulses_[second_row] += impulse.y;
        }
        push(x, impulse.x);
        push(y, impulse.y);
    }

    SolverJoint* joint_;
    Ease ease_a_, ease_b_;
    Arrow from_a_, from_b_, apart_, axis_;
    float substep_;
    Softness rigid_, spring_;
    bool has_spring_, has_motor_, has_low_, has_high_;
    float impulses_[7];
    Motion* a_ = nullptr; // these three are those of the current pass
    Motion* b_ = nullptr;
    Pass pass_ = Pass::warm_start;
};

} // namespace
} // namespace retick::detail
