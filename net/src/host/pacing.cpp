#include "host/pacing.hpp"

#include <algorithm>

namespace retick::detail {

Time start_delay(const SessionContext& session, const ClientTable& clients) {
    Time delay{};
    for (const ClientRecord& client : clients) {
        const bool starts = client.stage == ClientStage::in_lobby || client.stage == ClientStage::playing;
        if (starts && !client.players.empty() && session.settings.paced) {
            const Time round_trip = client.connection.inputs().round_trip();
            delay = std::max<Time>(delay, round_trip * 3 / 2 + std::chrono::milliseconds{50});
        }
    }
    return std::min<Time>(delay, session.settings.replace_late_inputs ? std::chrono::milliseconds{750}
                                                                      : max_claimed_time);
}

AdvanceParams host_advance_params(const SessionContext& session, const ClientTable& clients) {
    AdvanceParams params{.delay = session.input_delay(),
                         .window = session.settings.prediction_window,
                         .paced = session.settings.paced};
    if (session.settings.replace_late_inputs || session.settings.adaptive_delay) {
        return params;
    }
    for (const ClientRecord& client : clients) {
        if (client.active_players().empty() ||
            client.connection.inputs().remote_tick() < client.first_input) {
            continue;
        }
        const std::optional<double> clock = client.connection.inputs().remote_clock(session.now);
        if (clock && (params.steering == Steering::Kind::none || *clock < params.target)) {
            params.steering = Steering::Kind::slow_down;
            params.target = *clock;
        }
    }
    return params;
}

} // namespace retick::detail
