#include "program/drivers/lobby.hpp"

#include "program/process/terminal.hpp"

#include <algorithm>

namespace demo {

struct PauseRequest {
    bool paused = false;
};
RETICK_STRUCT(PauseRequest, paused);

std::string name_of(const retick::PeerInfo& peer) {
    return peer.profile.name.empty() ? "peer " + std::to_string(static_cast<std::uint64_t>(peer.peer))
                                     : peer.profile.name;
}

const retick::PeerInfo* Lobby::find(retick::PeerId peer) const {
    const auto roster = session_.roster();
    const auto found = std::find_if(roster.begin(), roster.end(),
                                    [&](const retick::PeerInfo& info) { return info.peer == peer; });
    return found == roster.end() ? nullptr : &*found;
}

void Lobby::update(retick::Time now) {
    now_ = now;
    for (const retick::PeerMessage& message : session_.messages()) {
        const retick::PeerInfo* const sender = find(message.from);
        if (message.text) {
            add_said(message.from, *message.text);
        } else if (const auto request = message.as<PauseRequest>();
                   request && session_.is_host() && sender != nullptr && !sender->players.empty()) {
            (void)session_.set_paused(request->paused, message.from); // The match may have ended meanwhile.
        }
    }
}

void Lobby::note(std::string text) {
    constexpr std::size_t max_lines = 8;
    chat_.push_back({std::move(text), now_});
    if (chat_.size() > max_lines) {
        chat_.pop_front();
    }
}

void Lobby::add_said(retick::PeerId speaker, std::string_view text) {
    const retick::PeerInfo* const info = find(speaker);
    const std::string line =
        "<" + name_of(info != nullptr ? *info : retick::PeerInfo{.peer = speaker}) + "> " + std::string{text};
    print_message(line);
    note(line);
}

void Lobby::note_failure(const retick::Result<>& result) {
    if (!result) {
        note(result.error().message);
    }
}

void Lobby::say(const std::string& text) {
    const retick::Result<> sent = session_.send_message(text);
    sent ? add_said(session_.local_peer(), text) : note_failure(sent);
}

void Lobby::toggle_ready() {
    if (const retick::PeerInfo* const own = find(session_.local_peer())) {
        note_failure(session_.set_ready(!own->is_ready));
    }
}

void Lobby::toggle_pause() {
    const bool paused = !session_.paused_on();
    note_failure(session_.is_host() ? session_.set_paused(paused)
                                    : session_.send_message(PauseRequest{paused}, session_.host_peer()));
}

int Lobby::player_count() const {
    int count = 0;
    for (const retick::PeerInfo& peer : session_.roster()) {
        count += peer.players.size();
    }
    return count;
}

} // namespace demo
