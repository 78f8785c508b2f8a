#include "program/drivers/lobby.hpp"

#include "program/process/terminal.hpp"

#include <algorithm>

namespace demo {

struct PauseRequest {
    bool paused = false;
};
RETICK_STRUCT(PauseRequest, paused);

const retick::PeerInfo* Lobby::find(retick::PeerId peer) const {
    const auto roster = session_.roster();
    const auto found = std::find_if(roster.begin(), roster.end(),
                                    [&](const retick::PeerInfo& info) { return info.peer == peer; });
    return found == roster.end() ? nullptr : &*found;
}

void Lobby::update(retick::Time now) {
    now_ = now;
    for (const retick::Notice& notice : session_.notices()) {
        if (std::string words = words_for(notice, name_of_peer(notice.peer)); !words.empty()) {
            note(std::move(words));
        }
    }
    for (const retick::PeerMessage& message : session_.messages()) {
        const retick::PeerInfo* const sender = find(message.from);
        if (message.text) {
            add_said(message.from, *message.text);
        } else if (const auto request = message.as<PauseRequest>();
                   request && session_.is_host() && sender != nullptr && !sender->players.empty()) {
            (void)session_.set_paused(request->paused, message.from); // The match may have ended meanwhile.
        }
    }
    names_.clear();
    for (const retick::PeerInfo& peer : session_.roster()) {
        names_[peer.peer] = name_of(peer);
    }
}

std::string Lobby::name_of_peer(retick::PeerId peer) const {
    if (const retick::PeerInfo* const info = find(peer)) {
        return name_of(*info);
    }
    return names_.contains(peer) ? names_.at(peer) : "Someone";
}

void Lobby::note(std::string text) {
    constexpr std::size_t max_lines = 100;
    chat_.push_back({std::move(text), now_});
    if (chat_.size() > max_lines) {
        chat_.pop_front();
    }
}

void Lobby::add_said(retick::PeerId speaker, std::string_view text) {
    const std::string line = "<" + name_of_peer(speaker) + "> " + std::string{text};
    print_message(line);
    note(line);
}

void Lobby::say(const std::string& text) {
    const retick::Result<> sent = session_.send_message(text);
    sent ? add_said(session_.local_peer(), text)
         : note("That was not sent: you are writing too much at once");
}

void Lobby::toggle_ready() {
    if (const retick::PeerInfo* const own = find(session_.local_peer())) {
        (void)session_.set_ready(!own->is_ready); // The match may have started meanwhile.
    }
}

void Lobby::toggle_pause() {
    const bool paused = !session_.paused_on();
    if (!(session_.is_host() ? session_.set_paused(paused)
                             : session_.send_message(PauseRequest{paused}, session_.host_peer()))) {
        note("The match cannot be paused now");
    }
}

int Lobby::player_count() const {
    int count = 0;
    for (const retick::PeerInfo& peer : session_.roster()) {
        count += peer.players.size();
    }
    return count;
}

} // namespace demo
