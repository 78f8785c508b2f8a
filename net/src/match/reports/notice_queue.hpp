// Collects the notices of one update, and puts them into words.
#pragma once

#include "protocol/messages.hpp"

#include <retick/net/session_reports.hpp>

#include <string_view>
#include <vector>

namespace retick::detail {

class NoticeQueue {
public:
    void clear() noexcept { notices_.clear(); }
    [[nodiscard]] std::span<const Notice> notices() const noexcept { return notices_; }

    void started(PeerId peer, PlayerSet players, Tick tick);
    /// `detail` says more of why a peer left.
    void peer_event(const message::PeerEvent& event, std::string_view detail = {});
    void refused(const Ending& why);
    /// Reports the players who join or leave on a confirmed tick.
    void player_changes(const TickInputs& inputs, Tick tick);
    void inputs_replaced(PlayerSet players, Tick tick);
    /// `needed_ticks` are of delay and window together.
    void window_too_short(const MatchSettings& settings, int needed_ticks);
    void desync_detected(const DesyncReport& report);
    void desync_explained(const DesyncReport& report);
    void resynced(PeerId peer, Tick tick);
    void profile_changed(const PeerInfo& peer);
    void match_changed();
    void paused(Tick tick, PeerId asked_by);
    void unpaused(Tick tick, PeerId asked_by);
    void finished(Tick end);
    void host_changed(PeerId host, PlayerSet players);
    void recorded(const Recording& recording);
    void ended(PeerId peer, const Ending& ending);

private:
    std::vector<Notice> notices_;
};

} // namespace retick::detail
