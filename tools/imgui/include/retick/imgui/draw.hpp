// Puts what a step has drawn on the screen.
#pragma once

#include <retick/core/debug_draw.hpp>

#include <imgui.h>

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

/// By default it lies over the game, and under the windows.
inline void draw(const DebugDrawing& drawing, const Camera& camera = {},
                 ImDrawList& list = *ImGui::GetBackgroundDrawList()) {
    drawing.each([&](const DebugShape& shape) {
        using Kind = DebugShape::Kind;
        const auto rgb = static_cast<std::uint32_t>(shape.colour);
        const ImU32 colour = IM_COL32(rgb >> 16U & 0xFFU, rgb >> 8U & 0xFFU, rgb & 0xFFU, 0xFFU);
        const auto at = [&](std::size_t point) {
            return camera.to_screen(shape.points[point % shape.points.size()]);
        };
        if (shape.kind == Kind::circle) {
            list.AddCircle(at(0), std::abs(shape.radius.to_float() * camera.scale.x), colour);
        } else if (shape.kind == Kind::text && !shape.text.empty()) {
            list.AddText(at(0), colour, shape.text.data(), shape.text.data() + shape.text.size());
        }
        for (std::size_t i = shape.kind == Kind::polygon ? 0 : 1; i < shape.points.size(); ++i) {
            list.AddLine(at(i + shape.points.size() - 1), at(i), colour);
        }
    });
}

} // namespace retick::imgui
