// All that the window shows: the list of scenes, the controls, each peer's picture, and retick's panels.
#pragma once

#include "samples/scene.hpp"
#include "samples/stage.hpp"

#include <retick/core/debug_draw.hpp>
#include <retick/imgui/inspector.hpp>
#include <retick/imgui/network_panel.hpp>
#include <retick/imgui/time_panel.hpp>

namespace samples {

/// It needs Dear ImGui, but no particular window.
class Panels {
public:
    explicit Panels(const Scene& scene) : scene_(&scene) { restart(); }
    Panels(const Panels&) = delete;
    Panels& operator=(const Panels&) = delete;

    /// A letter or a digit that the buttons name.
    void press(char key);
    /// Plays for `elapsed`, with the first player's controls, and draws a frame.
    void frame(retick::Time elapsed, const Controls& controls);

private:
    void restart();
    void start_replay();
    void seek(retick::Tick tick);
    void advance(retick::Time time);
    [[nodiscard]] retick::NetworkConditions link() const;

    void show_controls();
    void show_pictures();
    void show_picture(const retick::DebugDrawing& drawing, const std::string& title, ImVec2 size) const;
    void show_tools();

    const Scene* scene_;
    Controls controls_;
    int peers_ = 1;
    int round_trip_ms_ = 120;
    int loss_percent_ = 2;
    bool is_paused_ = false;
    retick::Time unplayed_{};
    std::string error_;

    std::optional<Stage> stage_;
    std::optional<retick::ReplayPlayer> replay_; // of `stage_`, once that has ended
    retick::DebugDrawing replayed_;

    retick::imgui::Inspector inspector_;
    retick::imgui::TimePanel times_;
    retick::imgui::NetworkPanel network_;
};

} // namespace samples
