// Keys and widgets that pause, step and seek a replay.
#include "program/window/replay_controls.hpp"

#include "program/window/hud.hpp"

#include <retick/imgui/timeline.hpp>

namespace demo {
namespace {

void move_by(ReplayDriver& replay, std::int64_t ticks) {
    const retick::ReplayPlayer& player = replay.player();
    replay.seek(std::clamp(player.world().tick() + ticks, player.first_tick(), player.last_tick()));
}

void step_by(ReplayDriver& replay, std::int64_t ticks) {
    replay.set_paused(true);
    move_by(replay, ticks);
}

void toggle_pause(ReplayDriver& replay) {
    const bool was_paused = replay.paused();
    if (replay.player().at_end()) {
        replay.seek(replay.player().first_tick());
    }
    replay.set_paused(!was_paused);
}

} // namespace

void handle_replay_key(ReplayDriver& replay, SDL_Keycode key) {
    constexpr int jump = 5 * tick_rate;
    if (key == SDLK_SPACE) {
        toggle_pause(replay);
    } else if (key == SDLK_LEFT || key == SDLK_RIGHT) {
        step_by(replay, key == SDLK_LEFT ? -1 : 1);
    } else if (key == SDLK_DOWN || key == SDLK_UP) {
        move_by(replay, key == SDLK_DOWN ? -jump : jump);
    }
}

void show_replay_controls(ReplayDriver& replay) {
    begin_panel("replay controls", {0.5F, 1});
    ImGui::TextDisabled(
        "Space pause    Left, Right one tick    Down, Up five seconds    Tab overlay    Esc quit");
    bool paused = replay.paused();
    const auto tick =
        retick::imgui::show_timeline(replay.player(), paused, ImGui::GetIO().DisplaySize.x * 0.6F);
    replay.set_paused(paused);
    if (tick) {
        replay.seek(*tick);
    }
    ImGui::End();
}

} // namespace demo
