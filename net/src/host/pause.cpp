#include "host/pause.hpp"

#include "host/pacing.hpp"

#include <algorithm>
#include <cmath>

namespace retick::detail {
namespace {

/// No client can have confirmed an incomplete tick. It is also as far ahead as the clients will be when they
/// hear of it, so that only one with a bad link has to go back.
Tick tick_to_pause_on(const SessionContext& session, const ClientTable& clients) {
    double transit = 0;
    for (const ClientRecord& client : clients) {
        if (!client.active_players().empty()) {
            transit = std::max(transit, client.connection.inputs().transit_ticks());
        }
    }
    const MatchRunner& match = *session.match;
    const auto lead =
        static_cast<std::int64_t>(std::ceil(std::min(transit, session.settings.tick_rate / 8.0)));
    const Tick tick = std::max(match.log().first_incomplete_tick(), match.sim().tick() + lead);
    return std::min(tick, session.end_tick().value_or(tick));
}

} // namespace

void set_paused(SessionContext& session, ClientTable& clients, bool paused) {
    PauseState& pause = session.match_state.pause;
    if (paused == pause.lasting_tick().has_value()) {
        return;
    }
    const Time wait = paused ? Time{} : start_delay(session, clients);
    if (paused) {
        session.pause_on(tick_to_pause_on(session, clients));
    } else {
        pause.ends_at = session.now + wait;
    }
    const message::Pause change{++pause.serial, pause.lasting_tick(), wait};
    for (ClientRecord& client : clients) {
        if (client.is_in_match()) {
            client.connection.send(change);
        }
    }
}

void send_course_of_match(const SessionContext& session, ClientRecord& client) {
    if (const PauseState& pause = session.match_state.pause; pause.serial != 0 || session.epoch != 0) {
        client.connection.send(message::Pause{pause.serial, pause.lasting_tick()});
    }
    if (const std::optional<Tick> end = session.match_state.early_end) {
        client.connection.send(message::EndTick{*end});
    }
}

} // namespace retick::detail
