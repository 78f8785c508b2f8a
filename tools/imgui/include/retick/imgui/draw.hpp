// Puts what a step has drawn on the screen.
#pragma once

#include <retick/core/debug_draw.hpp>

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace retick::imgui {

struct Camera {
    ImVec2 origin{0, 0}; ///< Where the game's (0, 0) lies on the screen.
    ImVec2 scale{1,
                 1}; ///< Pixels for one of the game's units. Make y negative if the game's y axis points up.

    [[nodiscard]] ImVec2 to_screen(Vec2 point) const noexcept {
        return {origin.x + point.x.to_float() * scale.x, origin.y + point.y.to_float() * scale.y};
    }
};

/// By default it lies over the game, and under the windows. A text shows its first 500 bytes.
inline void draw(const DebugDrawing& drawing, const Camera& camera = {},
                 ImDrawList& list = *ImGui::GetBackgroundDrawList()) {
    // A backend that cannot offset its 16-bit indices takes 65,536 vertices in a list, and a circle has up to
    // 2,048.
    const bool is_limited = sizeof(ImDrawIdx) == 2 && (list.Flags & ImDrawListFlags_AllowVtxOffset) == 0;
    const ImVec2 low = list.GetClipRectMin();
    const ImVec2 high = list.GetClipRectMax();
    bool is_cut_short = false;
    const auto is_shown = [&](ImVec2 a, ImVec2 b, float margin) {
        const bool is_in_view = std::max(a.x, b.x) + margin >= low.x &&
                                std::min(a.x, b.x) - margin <= high.x &&
                                std::max(a.y, b.y) + margin >= low.y && std::min(a.y, b.y) - margin <= high.y;
        is_cut_short = is_cut_short || (is_in_view && is_limited && list.VtxBuffer.Size > 60'000);
        return is_in_view && !is_cut_short;
    };
    drawing.each([&](const DebugShape& shape) {
        using Kind = DebugShape::Kind;
        const auto rgb = static_cast<std::uint32_t>(shape.colour);
        const ImU32 colour = IM_COL32(rgb >> 16U & 0xFFU, rgb >> 8U & 0xFFU, rgb & 0xFFU, 0xFFU);
        const auto at = [&](std::size_t point) {
            return camera.to_screen(shape.points[point % shape.points.size()]);
        };
        const float radius = std::abs(shape.radius.to_float() * camera.scale.x);
        const std::string_view text = shape.text.substr(0, 500);
        if (shape.kind == Kind::circle && is_shown(at(0), at(0), radius)) {
            list.AddCircle(at(0), radius, colour);
        } else if (!text.empty() &&
                   is_shown(at(0), at(0), ImGui::GetFontSize() * static_cast<float>(text.size()))) {
            list.AddText(at(0), colour, text.data(), text.data() + text.size());
        }
        for (std::size_t i = shape.kind == Kind::polygon ? 0 : 1; i < shape.points.size(); ++i) {
            if (const ImVec2 from = at(i + shape.points.size() - 1); is_shown(from, at(i), 1)) {
                list.AddLine(from, at(i), colour);
            }
        }
    });
    if (is_cut_short) {
        list.AddText(low, IM_COL32_WHITE, "Some shapes are left out: the backend lacks RendererHasVtxOffset");
    }
}

} // namespace retick::imgui
