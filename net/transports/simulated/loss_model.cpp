// Loss, bursts, outages, latency and reordering, drawn from a seed.
#include "simulated/loss_model.hpp"

#include <retick/core/failure.hpp>

#include <algorithm>
#include <string>

namespace retick::detail {
namespace {

void require_chance(const char* field, double chance) {
    if (!(chance >= 0 && chance <= 1)) { // NaN fails too
        fail(std::string{"NetworkConditions::"} + field + " is " + std::to_string(chance) +
             ", but must be between 0 and 1");
    }
}

void require_duration(const char* field, Time time) {
    if (time < Time{}) {
        fail(std::string{"NetworkConditions::"} + field + " is " + std::to_string(time.count()) +
             " microseconds, but must not be negative");
    }
}

} // namespace

void require_valid(const NetworkConditions& conditions) {
    require_chance("loss", conditions.loss);
    require_chance("duplication", conditions.duplication);
    require_chance("bursts", conditions.bursts);
    require_chance("reordering", conditions.reordering);
    require_duration("latency", conditions.latency);
    require_duration("jitter", conditions.jitter);
    require_duration("reordering_delay", conditions.reordering_delay);
    require_duration("outage_interval", conditions.outage_interval);
    require_duration("outage_length", conditions.outage_length);
    if (conditions.burst_length < 1) {
        fail("NetworkConditions::burst_length is " + std::to_string(conditions.burst_length) +
             ", but must be at least 1");
    }
}

void LossModel::set_conditions(const NetworkConditions& conditions) {
    if (conditions.outage_interval != conditions_.outage_interval) {
        next_outage_.reset();
    }
    if (conditions.bursts == 0) {
        burst_left_ = 0;
    }
    conditions_ = conditions;
}

std::optional<Time> LossModel::arrival(Time now) {
    if (is_cut_ || in_outage(now) || in_burst() || happens(conditions_.loss)) {
        return std::nullopt;
    }
    Time travel = std::max(conditions_.latency - conditions_.jitter + up_to(2 * conditions_.jitter), Time{});
    if (happens(conditions_.reordering)) {
        travel += conditions_.reordering_delay;
    }
    return now + travel;
}

bool LossModel::in_outage(Time now) {
    if (conditions_.outage_interval == Time{}) {
        return false;
    }
    const auto gap = [this] { return Time{1} + up_to(2 * conditions_.outage_interval); };
    if (!next_outage_) {
        next_outage_ = now + gap();
    }
    while (now >= *next_outage_ + conditions_.outage_length) {
        *next_outage_ += conditions_.outage_length + gap();
    }
    return now >= *next_outage_;
}

bool LossModel::in_burst() {
    if (burst_left_ == 0 && happens(conditions_.bursts)) {
        burst_left_ = conditions_.burst_length;
    }
    if (burst_left_ == 0) {
        return false;
    }
    --burst_left_;
    return true;
}

bool LossModel::happens(double chance) {
    return chance > 0 && random_.chance(Fixed::from_double(chance));
}

Time LossModel::up_to(Time most) {
    return most == Time{} ? most : Time{random_.between(0, most.count())};
}

} // namespace retick::detail
