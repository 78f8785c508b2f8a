// Loss, bursts, outages, latency and reordering, drawn from a seed.
#include "transport/simulated/loss_model.hpp"

#include <retick/core/failure.hpp>

#include <algorithm>

namespace retick::detail {

void require_valid(const NetworkConditions& conditions) {
    for (const double chance :
         {conditions.loss, conditions.duplication, conditions.bursts, conditions.reordering}) {
        require(chance >= 0 && chance <= 1, "a chance in NetworkConditions is not between 0 and 1");
    }
    for (const Time time : {conditions.latency, conditions.jitter, conditions.reordering_delay,
                            conditions.outage_interval, conditions.outage_length}) {
        require(time >= Time{}, "a time in NetworkConditions is negative");
    }
    require(conditions.burst_length >= 1, "NetworkConditions::burst_length is less than 1");
}

void Impairment::set_conditions(const NetworkConditions& conditions) {
    if (conditions.outage_interval != conditions_.outage_interval) {
        next_outage_.reset();
    }
    if (conditions.bursts == 0) {
        burst_left_ = 0;
    }
    conditions_ = conditions;
}

std::optional<Time> Impairment::arrival(Time now) {
    if (in_outage(now) || in_burst() || happens(conditions_.loss)) {
        return std::nullopt;
    }
    Time travel = std::max(conditions_.latency - conditions_.jitter + up_to(2 * conditions_.jitter), Time{});
    if (happens(conditions_.reordering)) {
        travel += conditions_.reordering_delay;
    }
    return now + travel;
}

bool Impairment::in_outage(Time now) {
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

bool Impairment::in_burst() {
    if (burst_left_ == 0 && happens(conditions_.bursts)) {
        burst_left_ = conditions_.burst_length;
    }
    if (burst_left_ == 0) {
        return false;
    }
    --burst_left_;
    return true;
}

bool Impairment::happens(double chance) {
    return chance > 0 && random_.chance(Fixed::from_double(chance));
}

Time Impairment::up_to(Time most) {
    return most == Time{} ? most : Time{random_.between(0, most.count())};
}

} // namespace retick::detail
