#include "program/window/chat_panel.hpp"

#include "program/drawing/canvas.hpp"
#include "program/window/hud.hpp"

#include <numeric>

namespace demo {
namespace {

constexpr std::size_t max_keystrokes = 160;
constexpr std::chrono::seconds line_lifetime{10};
constexpr std::ptrdiff_t max_lines = 8;
constexpr float chat_width = 420;

std::string joined(const std::vector<std::string>& parts) {
    return std::accumulate(parts.begin(), parts.end(), std::string{});
}

} // namespace

bool ChatPanel::handle(const Keystroke& keystroke) {
    if (!draft_) {
        if (keystroke.key == SDLK_t) {
            draft_.emplace();
        }
        return is_typing();
    }
    if (keystroke.is_enter() && !draft_->empty()) {
        lobby_.say(joined(*draft_));
    }
    if (keystroke.is_enter() || keystroke.key == SDLK_ESCAPE) {
        draft_.reset();
    } else if (keystroke.key == SDLK_BACKSPACE && !draft_->empty()) {
        draft_->pop_back();
    } else if (!keystroke.text.empty() && draft_->size() < max_keystrokes) {
        draft_->push_back(keystroke.text);
    }
    return true;
}

void ChatPanel::show(retick::Time now, bool shows_all) const {
    const auto is_shown = [&](const ChatLine& line) {
        return shows_all || draft_ || now - line.time < line_lifetime;
    };
    if (!draft_ && std::ranges::none_of(lobby_.chat(), is_shown)) {
        return;
    }
    begin_panel("chat", {0, 0.92F});
    ImGui::Dummy({chat_width, 0});
    ImGui::PushTextWrapPos(chat_width);
    const std::deque<ChatLine>& lines = lobby_.chat();
    for (auto line = lines.end() - std::min(std::ssize(lines), max_lines); line != lines.end(); ++line) {
        if (is_shown(*line)) {
            ImGui::TextUnformatted(line->text.c_str());
        }
    }
    if (draft_) {
        ImGui::TextColored(ImColor{gold}, "Say: %s_", joined(*draft_).c_str());
    }
    ImGui::PopTextWrapPos();
    ImGui::End();
}

} // namespace demo
