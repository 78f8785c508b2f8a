// What a session tells the game about comparing hashes.
#pragma once

#include "match/reports/notice_queue.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace retick::detail {

class DesyncLog {
public:
    /// The references must outlive the log.
    DesyncLog(NoticeQueue& notices, SessionStats& stats) noexcept : notices_(notices), stats_(stats) {}

    void begin_frame() noexcept;

    /// Another peer had the same hash on `tick`.
    void agreed(Tick tick) noexcept {
        stats_.agreed_tick = std::max(stats_.agreed_tick.value_or(tick), tick);
    }
    /// A checksum differed, and nothing more is known yet.
    void detected(PeerId peer, Tick tick, Hash on_host, Hash on_client);
    /// The reference is valid until the next call.
    const DesyncReport& explained(DesyncReport report);
    void resynced(PeerId peer, Tick tick) { notices_.resynced(peer, tick); }

    [[nodiscard]] const DesyncReport* latest() const noexcept;
    [[nodiscard]] std::span<const DesyncReport> explained_this_frame() const noexcept { return explained_; }

private:
    NoticeQueue& notices_;
    SessionStats& stats_;
    std::vector<DesyncReport> explained_;
    std::optional<DesyncReport> latest_; ///< Empty if the latest is in `explained_`.
};

} // namespace retick::detail
