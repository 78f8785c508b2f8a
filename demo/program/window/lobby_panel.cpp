#include "program/window/lobby_panel.hpp"

#include "program/drawing/canvas.hpp"
#include "program/window/hud.hpp"

namespace demo {
namespace {

constexpr float lobby_width = 640;
constexpr std::size_t max_rows = 12;

void show_peer(const retick::PeerInfo& peer, const retick::Session& session) {
    const bool is_player = !peer.players.empty();
    ImGui::TextColored(ImColor{is_player ? colour_of(*peer.players.begin()) : steel}, "%-9s",
                       is_player ? colour_name(*peer.players.begin()).c_str() : "watching");
    ImGui::SameLine();
    const bool is_host = peer.peer == session.host_peer();
    const char* const role = peer.is_interrupted ? "silent"
                             : is_host           ? "host"
                             : !is_player        ? ""
                             : peer.is_ready     ? "ready"
                                                 : "not ready";
    ImGui::TextColored(ImColor{is_host || peer.is_ready ? gold : steel}, "%-10s", role);
    ImGui::SameLine();
    ImGui::Text("%s%s", name_of(peer).c_str(), peer.peer == session.local_peer() ? " (you)" : "");
}

const char* keys_of(SessionDriver& driver) {
    if (!driver.session().is_host()) {
        return "R ready    T chat    Esc quit";
    }
    return driver.has_finished() ? "Enter rematch    M mode    N new map    B bots    T chat    Esc quit"
                                 : "Enter start    M mode    N new map    B bots    T chat    Esc quit";
}

} // namespace

void handle_lobby_key(SessionDriver& driver, const Keystroke& keystroke) {
    if (!driver.session().is_host()) {
        if (keystroke.key == SDLK_r) {
            driver.lobby().toggle_ready();
        }
    } else if (keystroke.is_enter()) {
        driver.start_match();
    } else if (keystroke.key == SDLK_m) {
        driver.switch_mode();
    } else if (keystroke.key == SDLK_n) {
        driver.next_map();
    } else if (keystroke.key == SDLK_b) {
        driver.toggle_bots();
    }
}

void show_lobby(SessionDriver& driver, const Scene& scene, const Fonts& fonts) {
    const retick::Session& session = driver.session();
    const retick::MatchSettings& match = session.settings();
    begin_panel("lobby", {0.5F, 0.3F});
    ImGui::Dummy({lobby_width, 8});
    centred_text(driver.has_finished() ? winner_text(scene) : "LOBBY", fonts.large, gold, lobby_width);
    if (!driver.room_code().empty()) {
        centred_text("room code " + driver.room_code(), fonts.medium, white, lobby_width);
    }
    centred_text(std::string{match.prediction_window == 0 ? "lockstep" : "rollback"} + ", map " +
                     std::to_string(scene.arena.settings().seed) + ", " +
                     std::to_string(driver.lobby().player_count()) + " of " + std::to_string(match.players) +
                     " players",
                 fonts.small, white, lobby_width);
    ImGui::Separator();
    const auto roster = session.roster();
    for (const retick::PeerInfo& peer : roster.first(std::min(roster.size(), max_rows))) {
        show_peer(peer, session);
    }
    if (roster.size() > max_rows) {
        ImGui::TextDisabled("and %zu more", roster.size() - max_rows);
    }
    ImGui::Separator();
    centred_text(keys_of(driver), fonts.small, steel, lobby_width);
    ImGui::End();
}

} // namespace demo
