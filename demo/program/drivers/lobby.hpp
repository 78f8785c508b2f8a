// What the people in a session say to each other: names, readiness, chat and requests to pause.
#pragma once

#include "program/drivers/player_words.hpp"

#include <retick/net/session.hpp>

#include <deque>
#include <map>
#include <string>

namespace demo {

struct ChatLine {
    std::string text;
    retick::Time time{};
};

class Lobby {
public:
    explicit Lobby(retick::Session& session) : session_(session) {}

    /// After each update of the session.
    void update(retick::Time now);

    void say(const std::string& text);
    /// Shows a line to this peer alone.
    void note(std::string text);
    /// The last hundred lines, the oldest first.
    [[nodiscard]] const std::deque<ChatLine>& chat() const { return chat_; }

    void toggle_ready();
    /// Only the host can pause, so a client asks it to.
    void toggle_pause();

    [[nodiscard]] int player_count() const;

private:
    [[nodiscard]] const retick::PeerInfo* find(retick::PeerId peer) const;
    [[nodiscard]] std::string name_of_peer(retick::PeerId peer) const;
    void add_said(retick::PeerId speaker, std::string_view text);

    retick::Session& session_;
    retick::Time now_{};
    std::deque<ChatLine> chat_;
    std::map<retick::PeerId, std::string> names_; ///< As of the last update, for those who have left since.
};

} // namespace demo
