#include "host/match/input_deadline.hpp"

#include <algorithm>
#include <cmath>

namespace retick::detail {
namespace {

/// The deadline moves by a sixtieth of a second in this time, so that the clients can follow it.
constexpr Time deadline_step_interval = std::chrono::milliseconds{500};

} // namespace

void InputDeadline::update(Time now) {
    const MatchSettings& settings = match_.settings();
    const double healthy_transit = (settings.prediction_window + settings.input_delay) / 2.0;
    int playing_clients = 0;
    int wanted = 0;
    for (const ClientRecord& client : clients_) {
        if (!client.active_players().empty()) {
            ++playing_clients;
            const double transit = client.connection().inputs().transit_ticks();
            // An odd tick goes to the way up, which costs a player more.
            const auto rounded = static_cast<int>(std::min(std::ceil(transit), std::floor(healthy_transit)));
            wanted = std::max(wanted, transit <= healthy_transit + (way_down_ > 0 ? 0.5 : 0) ? rounded : 0);
        }
    }
    if (playing_clients < 2) {
        wanted = 0; // no client waits for another's inputs
    }

    const int step = std::max(1, settings.tick_rate / 60);
    const bool is_off = wanted > way_down_ || wanted < way_down_ - step || (wanted == 0 && way_down_ > 0);
    if (!last_change_ || (is_off && now - *last_change_ >= deadline_step_interval)) {
        way_down_ = last_change_ ? std::clamp(wanted, way_down_ - step, way_down_ + step) : wanted;
        last_change_ = now;
    }

    if (settings.adaptive_delay) {
        const int hosts_head_start =
            host_plays_ ? settings.prediction_window + match_.input_delay() : match_.limits().input_lead;
        const message::InputTiming timing{ticks(), playing_clients > 1 ? way_down_ : hosts_head_start};
        for (ClientRecord& client : clients_) {
            if (!client.active_players().empty() && client.part().note_timing(timing)) {
                client.connection().send(timing);
            }
        }
    }
}

} // namespace retick::detail
