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

void NetworkPanel::show() const {
    ImGui::Separator();
    if (!driver_.room_code().empty()) {
        show_row("room", driver_.room_code());
    }
    if (const std::string path = driver_.path_text(); !path.empty()) {
        show_row("path", path);
    }
    panel_.show(driver_.session());
    ImGui::Separator();
    show_row("1 2 +lag", rounded(driver_.impairment().rtt_ms, " ms"));
    show_row("3 4 +loss", rounded(driver_.impairment().loss_percent, "%"));
    show_row("5 6 delay", "less, more");
}

} // namespace demo
