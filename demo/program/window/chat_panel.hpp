// The chat's last lines, and the line that is being typed.
#pragma once

#include "program/drivers/lobby.hpp"
#include "window/sdl_window.hpp"

namespace demo {

class ChatPanel {
public:
    explicit ChatPanel(Lobby& lobby) : lobby_(lobby) {}

    /// Returns whether the key was for the chat.
    bool handle(const Keystroke& keystroke);
    [[nodiscard]] bool is_typing() const { return draft_.has_value(); }
    /// Old lines are hidden unless `shows_all`, or a line is being typed.
    void show(retick::Time now, bool shows_all) const;

private:
    Lobby& lobby_;
    std::optional<std::vector<std::string>> draft_; ///< The text of each keystroke.
};

} // namespace demo
