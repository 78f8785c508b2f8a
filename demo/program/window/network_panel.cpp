// Ping, bandwidth, stalls, replaced inputs and a graph of rollbacks.
#include "program/window/network_panel.hpp"

#include "program/process/terminal.hpp"
#include "program/window/hud.hpp"

namespace demo {
namespace {

std::string rounded(double number, const char* unit) {
    return std::to_string(std::llround(number)) + unit;
}

} // namespace

void NetworkPanel::handle(SDL_Keycode key) {
    const auto change = [key](SDL_Keycode less, SDL_Keycode more) {
        return key == more ? 1 : key == less ? -1 : 0;
    };
    const int rtt = change(SDLK_1, SDLK_2);
    const int loss = change(SDLK_3, SDLK_4);
    const int delay = change(SDLK_5, SDLK_6);
    if (rtt == 0 && loss == 0 && delay == 0) {
        return;
    }
    Impairment impairment = driver_.impairment();
    impairment.rtt_ms = std::max(impairment.rtt_ms + 25 * rtt, 0.0);
    impairment.loss_percent = std::clamp(impairment.loss_percent + 5 * loss, 0.0, 100.0);
    driver_.set_impairment(impairment);
    retick::Session& session = driver_.session();
    (void)session.set_input_delay(session.input_delay() + delay); // Out of range, it stays as it is.
    print_message("added round trip " + rounded(impairment.rtt_ms, " ms") + ", added loss " +
                  rounded(impairment.loss_percent, "%") + ", input delay " +
                  std::to_string(session.input_delay()));
}

void NetworkPanel::sample(Time now) {
    const retick::SessionStats& stats = driver_.session().stats();
    std::shift_left(rollback_depths_.begin(), rollback_depths_.end(), 1);
    rollback_depths_.back() = static_cast<float>(stats.rollback_depth);
    if (const double seconds = std::chrono::duration<double>{now - last_stats_time_}.count(); seconds >= 1) {
        sent_per_second_ =
            (driver_.bytes_on_the_wire(stats.sent) - driver_.bytes_on_the_wire(last_stats_.sent)) / seconds;
        received_per_second_ =
            (driver_.bytes_on_the_wire(stats.received) - driver_.bytes_on_the_wire(last_stats_.received)) /
            seconds;
        stalled_fraction_ =
            static_cast<double>(stats.stalled_frames - last_stats_.stalled_frames) /
            static_cast<double>(std::max<std::uint64_t>(stats.frames - last_stats_.frames, 1));
        last_stats_ = stats;
        last_stats_time_ = now;
    }
}

void NetworkPanel::show() const {
    const retick::Session& session = driver_.session();
    const int window = session.settings().prediction_window;
    Time ping{};
    for (const retick::PeerStats& other : session.peers()) {
        ping = std::max(ping, other.round_trip);
    }
    ImGui::Separator();
    show_row("mode", window == 0 ? "lockstep" : "rollback");
    if (!driver_.room_code().empty()) {
        show_row("room", driver_.room_code());
    }
    if (const std::string path = driver_.path_text(); !path.empty()) {
        show_row("path", path);
    }
    show_row("ping", rounded(static_cast<double>(ping.count()) / 1000, " ms"));
    show_row("up", rounded(sent_per_second_, " B/s"));
    show_row("down", rounded(received_per_second_, " B/s"));
    show_row("stalled", rounded(100 * stalled_fraction_, "% of frames"));
    if (session.settings().replace_late_inputs) {
        const retick::PlayerSet own = session.local_players();
        const retick::PlayerSet others = retick::PlayerSet::first(session.settings().players) - own;
        show_row("replaced", std::to_string(replaced_inputs_of(session.stats(), own)) + " of yours");
        show_row("", std::to_string(replaced_inputs_of(session.stats(), others)) + " of others'");
    }
    show_row("rollbacks", std::to_string(session.stats().rollbacks));
    const float row_width = ImGui::GetItemRectMax().x - ImGui::GetCursorScreenPos().x;
    ImGui::PlotHistogram("##depth", rollback_depths_.data(), static_cast<int>(rollback_depths_.size()), 0,
                         nullptr, 0, static_cast<float>(std::max(window, 1)), {row_width, 40});
    ImGui::Separator();
    show_row("1 2 +lag", rounded(driver_.impairment().rtt_ms, " ms"));
    show_row("3 4 +loss", rounded(driver_.impairment().loss_percent, "%"));
    show_row("5 6 delay", std::to_string(session.input_delay()) + " ticks");
}

} // namespace demo
