// Collects what a session has to tell the game, and puts it into words.
#pragma once

#include "protocol/messages.hpp"

#include <retick/net/session_reports.hpp>

#include <string>
#include <vector>

namespace retick::detail {

/// "the host" or "peer 3".
[[nodiscard]] std::string name_of(PeerId peer);
[[nodiscard]] std::string name_of(Tick tick);

class Journal {
public:
    void begin_frame() noexcept;
    [[nodiscard]] std::span<const Notice> notices() const noexcept { return notices_; }

    [[nodiscard]] SessionStats& stats() noexcept { return stats_; }
    [[nodiscard]] const SessionStats& stats() const noexcept { return stats_; }
    [[nodiscard]] const DesyncReport* desync() const noexcept;
    [[nodiscard]] std::span<const DesyncReport> explained_desyncs() const noexcept { return explained_; }

    void started(PeerId peer, PlayerSet players, Tick tick);
    /// `detail` says more of why a peer left.
    void news(const message::News& news, std::string_view detail = {});
    void refused(const Ending& why);
    void roster_changes(const TickInputs& inputs, Tick tick);
    void agreed(Tick tick) noexcept;
    void desync_detected(PeerId peer, Tick tick, Hash on_host, Hash on_peer);
    void desync_explained(DesyncReport report);
    void resynced(PeerId peer, Tick tick);
    void ended(PeerId peer, const Ending& ending);

private:
    std::vector<Notice> notices_;
    SessionStats stats_;
    std::vector<DesyncReport> explained_; ///< In this frame.
    std::optional<DesyncReport> desync_;  ///< The latest, unless that is among the explained ones.
};

} // namespace retick::detail
