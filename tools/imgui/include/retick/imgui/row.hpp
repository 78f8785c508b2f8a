// The line that the panels are made of, for a game to add its own beside them.
#pragma once

#include <imgui.h>

#include <string>

namespace retick::imgui {

/// A dim label, and its value on the right.
inline void show_row(const char* label, const std::string& value) {
    ImGui::TextDisabled("%-9s", label);
    ImGui::SameLine();
    ImGui::Text("%16s", value.c_str());
}

} // namespace retick::imgui
