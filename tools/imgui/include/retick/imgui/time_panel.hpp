// Shows the time of each system, and of the library's own work.
#pragma once

#include <retick/core/frame_times.hpp>

#include <imgui.h>

#include <algorithm>
#include <utility>

namespace retick::imgui {

class TimePanel {
public:
    /// Give it to a ProfileScope around the session's update, or around the step of a game that has no
    /// session.
    [[nodiscard]] Profiler& profiler() noexcept { return collected_; }

    /// Into the current window, outside any update. It has the averages of the last 30 frames or more.
    void show() {
        if (frames_of(collected_) >= 30 || shown_.rows().empty()) {
            shown_ = std::exchange(collected_, {});
        }
        if (!ImGui::BeginTable("times", 3, ImGuiTableFlags_RowBg)) {
            return;
        }
        ImGui::TableSetupColumn("In a frame", ImGuiTableColumnFlags_WidthStretch);
        ImGui::TableSetupColumn("calls", ImGuiTableColumnFlags_WidthFixed);
        ImGui::TableSetupColumn("microsec.", ImGuiTableColumnFlags_WidthFixed);
        ImGui::TableHeadersRow();
        const auto frames = static_cast<double>(std::max<std::uint64_t>(frames_of(shown_), 1));
        for (const Zone zone : {Zone::update, Zone::step, Zone::system}) {
            show_rows(frames, [zone](Zone each) { return each == zone; });
        }
        show_rows(frames, [](Zone each) { return each > Zone::system; });
        ImGui::EndTable();
    }

private:
    /// With no session, each step counts as a frame.
    static std::uint64_t frames_of(const FrameTimes& times) {
        return times.calls(times.calls(Zone::update) != 0 ? Zone::update : Zone::step);
    }

    void show_rows(double frames, const auto& is_wanted) const {
        for (const FrameTimes::Row& row : shown_.rows()) {
            if (is_wanted(row.zone)) {
                ImGui::TableNextColumn();
                ImGui::Text("%s%s", row.zone == Zone::system ? "  " : "", row.name.c_str());
                ImGui::TableNextColumn();
                ImGui::Text("%5.1f", static_cast<double>(row.calls) / frames);
                ImGui::TableNextColumn();
                ImGui::Text("%9.1f", static_cast<double>(row.time.count()) / 1000 / frames);
            }
        }
    }

    FrameTimes collected_;
    FrameTimes shown_;
};

} // namespace retick::imgui
