#include "samples/stage.hpp"

namespace samples {

Stage::Stage(retick::Game game, int peers, const retick::NetworkConditions& link)
    : game_(std::move(game)), network_(1, link) {
    sessions_.push_back(
        *retick::Session::host(ends_.emplace_back(network_.listen()), game_,
                               {.match = {.players = peers}, .local = {.record = {.to_memory = true}}}));
    for (int peer = 1; peer < peers; ++peer) {
        sessions_.push_back(*retick::Session::join(ends_.emplace_back(network_.connect()), game_));
    }
}

void Stage::advance(retick::Time time, retick::Profiler& profiler) {
    network_.advance(time);
    {
        const retick::ProfileScope scope{profiler};
        sessions_[0].update(now());
    }
    for (retick::Session& client : peers().subspan(1)) {
        client.update(now());
    }
}

retick::Result<retick::ReplayPlayer> Stage::end_and_replay() {
    retick::Session& host = sessions_[0];
    // A host that leaves waits no longer than its timeout.
    for (host.leave(); host.ending() == nullptr;) {
        network_.advance(tick_time);
        for (retick::Session& session : sessions_) {
            session.update(now());
        }
    }
    if (host.recording() == nullptr) {
        return retick::Error{retick::ErrorCode::not_found, "no tick has been played yet"};
    }
    return retick::ReplayPlayer::from_bytes(host.recording()->bytes, game_.world.schema(), game_.step);
}

} // namespace samples
