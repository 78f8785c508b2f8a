// The controls of a replay: pause, single steps and a seek bar.
#pragma once

#include <retick/snapshot/replay.hpp>

#include <imgui.h>

#include <algorithm>

namespace retick::imgui {

/// Into the current window, on one line. It sets `paused`, and returns the tick that was asked for, to give
/// to `ReplayPlayer::seek`. The bar has this `width`, or by default the rest of the line.
[[nodiscard]] inline std::optional<Tick> show_timeline(const ReplayPlayer& replay, bool& paused,
                                                       float width = -1) {
    const ImS64 first = replay.first_tick().value;
    const ImS64 last = replay.last_tick().value;
    ImS64 tick = replay.world().tick().value;
    const bool is_still = paused || replay.at_end();
    if (ImGui::Button(is_still ? "Play###pause" : "Pause###pause", ImVec2{4.5F * ImGui::GetFontSize(), 0})) {
        paused = !is_still;
        tick = replay.at_end() ? first : tick;
    }
    for (const int step : {-1, 1}) {
        ImGui::SameLine();
        if (ImGui::ArrowButton(step < 0 ? "back" : "forward", step < 0 ? ImGuiDir_Left : ImGuiDir_Right)) {
            paused = true;
            tick = std::clamp(tick + step, first, last);
        }
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    ImGui::SliderScalar("##tick", ImGuiDataType_S64, &tick, &first, &last, "tick %lld",
                        ImGuiSliderFlags_NoInput);
    return tick != replay.world().tick().value ? std::optional{Tick{tick}} : std::nullopt;
}

} // namespace retick::imgui
