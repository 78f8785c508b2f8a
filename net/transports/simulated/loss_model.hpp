// Decides whether and when each packet on a link arrives.
#pragma once

#include <retick/core/random.hpp>
#include <retick/net/network_conditions.hpp>

#include <cstdint>
#include <optional>

namespace retick::detail {

/// Fails, naming the field, unless every chance and time is in range.
void require_valid(const NetworkConditions& conditions);

class LossModel {
public:
    /// Each `stream` of one seed draws numbers of its own.
    LossModel(std::uint64_t seed, std::uint64_t stream, const NetworkConditions& conditions)
        : conditions_(conditions), random_(seed, stream) {}

    [[nodiscard]] const NetworkConditions& conditions() const { return conditions_; }
    void set_conditions(const NetworkConditions& conditions);
    /// While it is cut, every packet is lost, whatever the conditions.
    void set_cut(bool is_cut) { is_cut_ = is_cut; }

    /// When a packet that is sent at `now` arrives, unless it is lost.
    std::optional<Time> arrival(Time now);

    bool duplicates() { return happens(conditions_.duplication); }

private:
    bool in_outage(Time now);
    bool in_burst();
    bool happens(double chance);
    Time up_to(Time most);

    NetworkConditions conditions_;
    Random random_;
    bool is_cut_ = false;
    int burst_left_ = 0;
    std::optional<Time> next_outage_;
};

} // namespace retick::detail
