// The window's frame: read the controls, update the match, move the camera, draw.
#include "program/window/window_loop.hpp"

#include "program/drawing/scene_view.hpp"
#include "program/main_loop.hpp"
#include "program/process/clock.hpp"
#include "program/process/signals.hpp"
#include "program/window/chat_panel.hpp"
#include "program/window/hud.hpp"
#include "program/window/lobby_panel.hpp"
#include "program/window/network_panel.hpp"
#include "program/window/replay_controls.hpp"
#include "program/window/ship_controls.hpp"

namespace demo {
namespace {

class GameWindow {
public:
    GameWindow(SdlWindow& window, Driver& driver)
        : window_(window), driver_(driver), replay_(dynamic_cast<ReplayDriver*>(&driver)),
          peer_(dynamic_cast<SessionDriver*>(&driver)) {
        if (peer_ != nullptr) {
            network_.emplace(*peer_);
            chat_.emplace(peer_->lobby());
        }
    }

    /// False once the player has asked to quit.
    bool frame(Time now) {
        const bool open = window_.begin_frame() && read_keys();
        const bool running = !driver_.over();
        if (running) {
            update(now);
        }
        const auto scene = driver_.scene();
        if (scene) {
            draw(*scene, running);
        }
        show_status(scene);
        if (chat_) {
            chat_->show(now, is_in_lobby() || is_paused());
        }
        window_.end_frame();
        return open;
    }

private:
    [[nodiscard]] bool is_in_lobby() const { return peer_ != nullptr && peer_->is_in_lobby(); }
    [[nodiscard]] bool is_paused() const {
        return peer_ != nullptr && !peer_->over() && peer_->session().paused_on();
    }

    bool read_keys() {
        is_typing_ = chat_ && chat_->is_typing();
        for (const Keystroke& keystroke : window_.keystrokes()) {
            if (chat_ && chat_->handle(keystroke)) {
                is_typing_ = true;
            } else if (keystroke.key == SDLK_ESCAPE) {
                return false;
            } else {
                handle(keystroke);
            }
        }
        return true;
    }

    void handle(const Keystroke& keystroke) {
        overlay_shown_ = overlay_shown_ != (keystroke.key == SDLK_TAB);
        if (replay_ != nullptr) {
            handle_replay_key(*replay_, keystroke.key);
        }
        if (network_) {
            network_->handle(keystroke.key);
        }
        if (is_in_lobby()) {
            handle_lobby_key(*peer_, keystroke);
        } else if (peer_ != nullptr && keystroke.key == SDLK_p) {
            peer_->lobby().toggle_pause();
        } else if (peer_ != nullptr && keystroke.key == SDLK_k) {
            peer_->show_instant_replay();
        }
    }

    void update(Time now) {
        const arena::Input input = is_typing_ ? arena::Input{} : read_ship_controls(window_);
        player_has_control_ = player_has_control_ || input != arena::Input{};
        if (player_has_control_) {
            driver_.set_player_input(input);
        }
        driver_.update(now);
        if (network_) {
            network_->sample(now);
        }
    }

    void draw(const Scene& scene, bool updated) {
        if (updated) {
            view_.update(scene);
        }
        const ImGuiIO& io = ImGui::GetIO();
        view_.draw(scene, {io.DisplaySize.x, io.DisplaySize.y}, io.DeltaTime);

        show_scores(scene, window_.fonts());
        show_clock(scene, window_.fonts());
        if (overlay_shown_) {
            begin_panel("overlay", {1, 0});
            show_state(scene);
            if (network_) {
                network_->show();
            }
            ImGui::End();
        }
        if (replay_ != nullptr) {
            show_replay_controls(*replay_);
        } else if (!is_in_lobby()) {
            show_keys(scene);
        }
    }

    void show_keys(const Scene& scene) const {
        const std::string last_keys = "Tab overlay    Esc quit";
        if (!scene.local_player) {
            show_hint("Watching    T chat    " + last_keys);
        } else if (!player_has_control_) {
            show_hint(std::string{"A bot has your ship. Take over:  arrows or WASD steer    Space fire    "} +
                      (chat_ ? "T chat    P pause    " : "") + last_keys);
        }
    }

    void show_status(const std::optional<Scene>& scene) const {
        const std::string status_text = driver_.status_text();
        if (scene && is_in_lobby()) {
            show_lobby(*peer_, *scene, window_.fonts());
        } else if (is_paused()) {
            show_banner("PAUSED", "P goes on    T chat", window_.fonts());
        } else if (!status_text.empty() && scene && !driver_.over()) {
            show_notice(status_text);
        } else if (!status_text.empty()) {
            show_banner(driver_.over() ? "MATCH OVER" : "PLEASE WAIT", status_text, window_.fonts());
        } else if (scene && driver_.over()) {
            show_banner(winner_text(*scene), "Esc closes the window", window_.fonts());
        }
    }

    SdlWindow& window_;
    Driver& driver_;
    ReplayDriver* replay_;
    SessionDriver* peer_;
    SceneView view_;
    std::optional<NetworkPanel> network_;
    std::optional<ChatPanel> chat_;
    bool overlay_shown_ = true;
    bool is_typing_ = false; ///< At any moment of this frame.
    bool player_has_control_ = false;
};

} // namespace

retick::Result<> show_in_window(Driver& driver) {
    SdlWindow window;
    if (auto opened = window.open("retick arena"); !opened) {
        return opened;
    }
    set_hud_style();
    GameWindow game{window, driver};
    for (Time start = steady_now(); !interrupted() && game.frame(start); start = steady_now()) {
        // A little short of a refresh, so that this waits only where presenting the frame did not.
        idle_until(driver, start + window.refresh_period() - std::chrono::milliseconds{1});
    }
    return {};
}

} // namespace demo
