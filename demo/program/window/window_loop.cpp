// The window's frame: read the controls, update the match, move the camera, draw.
#include "program/window/window_loop.hpp"

#include "program/main_loop.hpp"
#include "program/process/signals.hpp"
#include "program/window/draw_scene.hpp"
#include "program/window/hud.hpp"
#include "program/window/network_panel.hpp"
#include "program/window/particles.hpp"
#include "program/window/replay_controls.hpp"
#include "program/window/ship_controls.hpp"

namespace demo {
namespace {

/// The local player's ship, or else the leader's.
std::optional<Point> point_of_interest(const Scene& scene) {
    const retick::PlayerId followed =
        scene.local_player.value_or(scene.current.singleton<arena::HighScore>().player);
    for (const auto [entity, ship] : scene.current.each(scene.arena.filters().ships)) {
        if (ship.player == followed) {
            return blended_position(scene, entity);
        }
    }
    return std::nullopt;
}

class Camera {
public:
    Canvas follow(const Scene& scene, Point shake) {
        constexpr float view_height = 760;
        constexpr Point beyond_walls{260, 110}; // So that no panel hides the ship that is followed.
        const ImGuiIO& io = ImGui::GetIO();
        const float zoom = std::max(io.DisplaySize.y, io.DisplaySize.x * 9 / 16) / view_height;
        const Point middle = to_point(scene.arena.field()) / 2.0F;
        const Point leeway = middle + beyond_walls - Canvas{middle, zoom}.reach();
        const Point offset = point_of_interest(scene).value_or(middle) - middle;
        const Point goal = middle + Point{std::clamp(offset.real(), -leeway.real(), leeway.real()),
                                          std::clamp(offset.imag(), -leeway.imag(), leeway.imag())};
        centre_ = goal + (centre_.value_or(goal) - goal) * std::exp(-5 * io.DeltaTime);
        return {*centre_ + shake, zoom};
    }

private:
    std::optional<Point> centre_;
};

class Window {
public:
    Window(Display& display, Match& match)
        : display_(display), match_(match), replay_(dynamic_cast<ReplayMatch*>(&match)) {
        if (auto* peer = dynamic_cast<Peer*>(&match)) {
            network_.emplace(*peer);
        }
    }

    /// False once the player has asked to quit.
    bool frame(Time now) {
        const bool open = display_.begin_frame() && read_keys();
        const bool running = !match_.over();
        if (running) {
            update(now);
        }
        const auto scene = match_.scene();
        if (scene) {
            draw(*scene, running);
        }
        announce(scene);
        display_.end_frame();
        return open;
    }

private:
    bool read_keys() {
        for (const SDL_Keycode key : display_.presses()) {
            overlay_shown_ = overlay_shown_ != (key == SDLK_TAB);
            if (network_) {
                network_->react_to(key);
            } else if (replay_ != nullptr) {
                control_replay(*replay_, key);
            }
        }
        return std::ranges::count(display_.presses(), SDLK_ESCAPE) == 0;
    }

    void update(Time now) {
        const arena::Input input = read_controls(display_);
        steered_ = steered_ || input != arena::Input{};
        if (steered_) {
            match_.steer(input);
        }
        match_.update(now);
        if (network_) {
            network_->sample(now);
        }
    }

    void draw(const Scene& scene, bool updated) {
        for (std::size_t i = 0; updated && i < scene.events.size(); ++i) {
            sparks_.react_to(scene.events[i]);
        }
        sparks_.advance(ImGui::GetIO().DeltaTime);
        const Canvas canvas = camera_.follow(scene, sparks_.shake());
        paint_scene(canvas, scene);
        sparks_.paint(canvas);

        show_scores(scene, display_.fonts());
        show_clock(scene, display_.fonts());
        if (overlay_shown_) {
            begin_panel("overlay", {1, 0});
            show_state(scene);
            if (network_) {
                network_->show();
            }
            ImGui::End();
        }
        if (replay_ != nullptr) {
            show_timeline(*replay_);
        } else if (!scene.local_player) {
            show_hint("Watching    Tab overlay    Esc quit");
        } else if (!steered_) {
            show_hint("A bot has your ship. Take over:  arrows or WASD steer    Space fire    Tab overlay    "
                      "Esc quit");
        }
    }

    void announce(const std::optional<Scene>& scene) const {
        const std::string hindrance = match_.hindrance();
        if (!hindrance.empty()) {
            show_banner(match_.over() ? "MATCH OVER" : "PLEASE WAIT", hindrance, display_.fonts());
        } else if (scene && match_.over()) {
            show_banner(verdict(*scene), "Esc closes the window", display_.fonts());
        }
    }

    Display& display_;
    Match& match_;
    ReplayMatch* replay_;
    Camera camera_;
    Sparks sparks_;
    std::optional<NetworkPanel> network_;
    bool overlay_shown_ = true;
    bool steered_ = false;
};

} // namespace

retick::Result<> show_in_window(Match& match) {
    Display display;
    if (auto opened = display.open(); !opened) {
        return opened;
    }
    set_hud_style();
    Window window{display, match};
    for (Time start = steady_now(); !interrupted() && window.frame(start); start = steady_now()) {
        // A little short of a refresh, so that this waits only where presenting the frame did not.
        idle_until(match, start + display.refresh_period() - std::chrono::milliseconds{1});
    }
    return {};
}

} // namespace demo
