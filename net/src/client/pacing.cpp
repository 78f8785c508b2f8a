#include "client/pacing.hpp"

#include <algorithm>

namespace retick::detail {

Time ClientPacing::moment_after(Time wait) const noexcept {
    const MatchSettings& settings = match_.settings();
    Time moment = local_.now() + wait - host_.round_trip() / 2;
    if (is_spectator_ && settings.paced) {
        moment +=
            host_.round_trip() + Time{std::chrono::seconds{spectator_buffer(settings)}} / settings.tick_rate;
    }
    return moment;
}

/// A `Start` that had to be sent again names too late a moment, so a player also follows a host that has
/// begun.
bool ClientPacing::is_start_due() const noexcept {
    const auto hosts_ticks = static_cast<double>(host_.remote_tick() - match_.start());
    return to_ticks(local_.now() - starts_at_, match_.settings().tick_rate) >= adaptive_.lag() ||
           (!is_spectator_ && hosts_ticks > adaptive_.lag());
}

void ClientPacing::adapt_delay() noexcept {
    const MatchSettings& settings = match_.settings();
    if (settings.adaptive_delay) {
        const int most = std::min(local_.options().max_adaptive_delay.value_or(settings.tick_rate),
                                  match_.limits().input_delay);
        adaptive_.update(local_.now(), host_.transit_ticks(),
                         {match_.input_delay(), std::max(most, match_.input_delay())}, settings.tick_rate);
    }
}

int ClientPacing::input_delay() const noexcept {
    return std::max(match_.input_delay(), adaptive_.delay());
}

AdvanceParams ClientPacing::advance_params(bool gives_inputs) noexcept {
    const MatchSettings& settings = match_.settings();
    const MatchRunner& match = match_.runner();
    AdvanceParams params{.delay = input_delay(),
                         .paced = settings.paced,
                         .horizon = host_.remote_tick() + match_.limits().simulation_lead};
    std::optional<double> target;
    if (gives_inputs) {
        params.window = settings.prediction_window;
        // The host's rulings may undo each unconfirmed tick, so there is a bound on how long they may take.
        const auto answer_ticks =
            static_cast<std::int64_t>(to_ticks(time_to_answer(host_.round_trip()), settings.tick_rate));
        const Tick ruled = std::min(match.sim().tick(), match.log().first_incomplete_tick());
        params.horizon =
            std::min(*params.horizon, ruled + params.window + answer_ticks + match.max_ticks_per_update());
        if (const std::optional<double> host_clock = host_.remote_clock(local_.now())) {
            target = *host_clock - adaptive_.lag();
        }
    } else {
        const Tick newest = std::min(match.log().first_incomplete_tick(), host_.remote_tick());
        input_clock_.observe(static_cast<double>(newest - match.start() - spectator_buffer(settings)), true,
                             local_.now());
        target = input_clock_.position(local_.now());
    }
    if (target) {
        params.steering = Steering::Kind::follow;
        params.target = *target;
    }
    return params;
}

} // namespace retick::detail
