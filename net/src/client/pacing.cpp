#include "client/pacing.hpp"

#include <algorithm>

namespace retick::detail {

void ClientPacing::schedule_start(const message::Start& start, bool is_spectator) noexcept {
    const MatchSettings& settings = session_.settings;
    starts_at_ = session_.now + start.wait - host_.round_trip() / 2;
    if (is_spectator && settings.paced) {
        starts_at_ +=
            host_.round_trip() + Time{std::chrono::seconds{spectator_buffer(settings)}} / settings.tick_rate;
    }
}

AdvanceParams ClientPacing::advance_params(bool gives_inputs) noexcept {
    const MatchSettings& settings = session_.settings;
    AdvanceParams params{.delay = session_.input_delay(),
                         .paced = settings.paced,
                         .horizon = host_.remote_tick() + max_simulation_lead};
    std::optional<double> target;
    if (gives_inputs) {
        params.window = settings.prediction_window;
        target = host_.remote_clock(session_.now);
    } else {
        const MatchRunner& match = *session_.match;
        const Tick newest = std::min(match.log().first_incomplete_tick(), host_.remote_tick());
        input_clock_.observe(static_cast<double>(newest - match.start() - spectator_buffer(settings)), true,
                             session_.now);
        target = input_clock_.position(session_.now);
    }
    if (target) {
        params.steering = Steering::Kind::follow;
        params.target = *target;
    }
    return params;
}

} // namespace retick::detail
