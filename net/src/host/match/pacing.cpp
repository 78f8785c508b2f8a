#include "host/match/pacing.hpp"

#include <algorithm>
#include <cmath>

namespace retick::detail {

Time start_delay(const MatchSettings& settings, const ClientTable& clients) {
    Time delay{};
    for (const ClientRecord& client : clients) {
        const bool starts = client.is(ClientStage::in_lobby, ClientStage::playing);
        if (starts && !client.players().empty() && settings.paced) {
            const Time round_trip = client.connection().inputs().round_trip();
            delay = std::max<Time>(delay, round_trip * 3 / 2 + std::chrono::milliseconds{50});
        }
    }
    return std::min<Time>(delay,
                          settings.replace_late_inputs ? std::chrono::milliseconds{750} : max_claimed_time);
}

Tick tick_to_pause_on(const Match& match, const ClientTable& clients) {
    double transit = 0;
    for (const ClientRecord& client : clients) {
        if (!client.active_players().empty()) {
            transit = std::max(transit, client.connection().inputs().transit_ticks());
        }
    }
    const auto lead =
        static_cast<std::int64_t>(std::ceil(std::min(transit, match.settings().tick_rate / 8.0)));
    return match.end().clamp(std::max(match.log().first_incomplete_tick(), match.sim().tick() + lead));
}

AdvanceParams host_advance_params(const Match& match, const ClientTable& clients, Time now) {
    const MatchSettings& settings = match.settings();
    AdvanceParams params{
        .delay = match.input_delay(), .window = settings.prediction_window, .paced = settings.paced};
    if (settings.replace_late_inputs || settings.adaptive_delay) {
        return params;
    }
    for (const ClientRecord& client : clients) {
        if (client.active_players().empty() ||
            client.connection().inputs().remote_tick() < client.part().first_input()) {
            continue;
        }
        const std::optional<double> clock = client.connection().inputs().remote_clock(now);
        if (clock && (params.steering == Steering::Kind::none || *clock < params.target)) {
            params.steering = Steering::Kind::slow_down;
            params.target = *clock;
        }
    }
    return params;
}

} // namespace retick::detail
