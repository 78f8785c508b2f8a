// Ping, bandwidth, stalls and a graph of rollbacks.
#include "program/window/network_panel.hpp"

#include "program/process/terminal.hpp"
#include "program/window/hud.hpp"

namespace demo {
namespace {

std::string whole(double number, const char* unit) {
    return std::to_string(std::llround(number)) + unit;
}

} // namespace

void NetworkPanel::react_to(SDL_Keycode key) {
    const auto change = [key](SDL_Keycode less, SDL_Keycode more) {
        return key == more ? 1 : key == less ? -1 : 0;
    };
    const int rtt = change(SDLK_1, SDLK_2);
    const int loss = change(SDLK_3, SDLK_4);
    const int delay = change(SDLK_5, SDLK_6);
    if (rtt == 0 && loss == 0 && delay == 0) {
        return;
    }
    Lag lag = peer_.lag();
    lag.rtt_ms = std::max(lag.rtt_ms + 25 * rtt, 0.0);
    lag.loss_percent = std::clamp(lag.loss_percent + 5 * loss, 0.0, 100.0);
    peer_.set_lag(lag);
    retick::Session& session = peer_.session();
    (void)session.set_input_delay(session.input_delay() + delay); // Out of range, it stays as it is.
    say("added round trip " + whole(lag.rtt_ms, " ms") + ", added loss " + whole(lag.loss_percent, "%") +
        ", input delay " + std::to_string(session.input_delay()));
}

void NetworkPanel::sample(Time now) {
    const retick::SessionStats& stats = peer_.session().stats();
    std::shift_left(rollback_depths_.begin(), rollback_depths_.end(), 1);
    rollback_depths_.back() = static_cast<float>(stats.rollback_depth);
    if (const double seconds = std::chrono::duration<double>{now - counted_at_}.count(); seconds >= 1) {
        sent_per_second_ = (bytes_on_the_wire(stats.sent) - bytes_on_the_wire(counted_.sent)) / seconds;
        received_per_second_ =
            (bytes_on_the_wire(stats.received) - bytes_on_the_wire(counted_.received)) / seconds;
        stalled_share_ = static_cast<double>(stats.stalled_frames - counted_.stalled_frames) /
                         static_cast<double>(std::max<std::uint64_t>(stats.frames - counted_.frames, 1));
        counted_ = stats;
        counted_at_ = now;
    }
}

void NetworkPanel::show() const {
    const retick::Session& session = peer_.session();
    const int window = session.settings().prediction_window;
    Time ping{};
    for (const retick::PeerStats& other : session.peers()) {
        ping = std::max(ping, other.round_trip);
    }
    ImGui::Separator();
    show_row("mode", window == 0 ? "lockstep" : "rollback");
    show_row("ping", whole(static_cast<double>(ping.count()) / 1000, " ms"));
    show_row("up", whole(sent_per_second_, " B/s"));
    show_row("down", whole(received_per_second_, " B/s"));
    show_row("stalled", whole(100 * stalled_share_, "%"));
    show_row("rollbacks", std::to_string(session.stats().rollbacks));
    const float row_width = ImGui::GetItemRectMax().x - ImGui::GetCursorScreenPos().x;
    ImGui::PlotHistogram("##depth", rollback_depths_.data(), static_cast<int>(rollback_depths_.size()), 0,
                         nullptr, 0, static_cast<float>(std::max(window, 1)), {row_width, 40});
    ImGui::Separator();
    show_row("1 2 +lag", whole(peer_.lag().rtt_ms, " ms"));
    show_row("3 4 +loss", whole(peer_.lag().loss_percent, "%"));
    show_row("5 6 delay", std::to_string(session.input_delay()) + " ticks");
}

} // namespace demo
