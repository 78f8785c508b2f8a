#include "host/match/window_check.hpp"

#include <algorithm>
#include <cmath>

namespace retick::detail {
namespace {

constexpr Time speed_period = std::chrono::seconds{2};
constexpr double min_acceptable_speed = 0.97;

} // namespace

std::optional<int> WindowCheck::update(const Match& match, const ClientTable& clients, Time now) {
    if (period_start_ && now - *period_start_ < speed_period) {
        return std::nullopt;
    }
    const MatchSettings& settings = match.settings();
    const Tick tick = match.sim().tick();
    const auto simulated = static_cast<double>(tick - std::exchange(tick_at_period_start_, tick));
    const Time period = now - std::exchange(period_start_, now).value_or(now);
    if (simulated + 1 >= min_acceptable_speed * to_ticks(period, settings.tick_rate) || period == Time{}) {
        return std::nullopt;
    }

    // An input goes up one client's link and down another's, so the two longest count.
    std::array<double, 2> longest{};
    for (const ClientRecord& client : clients) {
        if (!client.active_players().empty()) {
            longest[1] = std::max(longest[1], client.connection().inputs().transit_ticks());
            std::sort(longest.begin(), longest.end(), std::greater{});
        }
    }
    const auto needed = static_cast<int>(std::ceil(longest[0] + longest[1]));
    if (needed <= settings.prediction_window + settings.input_delay || needed <= reported_ticks_ * 3 / 2) {
        return std::nullopt;
    }
    reported_ticks_ = needed;
    return needed;
}

} // namespace retick::detail
