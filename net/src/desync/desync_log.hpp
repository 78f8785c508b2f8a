// The desync reports that a session offers to the game.
#pragma once

#include "session/notice_queue.hpp"

#include <optional>
#include <vector>

namespace retick::detail {

class DesyncLog {
public:
    /// Each report also becomes a notice in `notices`, which must outlive the log.
    explicit DesyncLog(NoticeQueue& notices) noexcept : notices_(notices) {}

    void begin_frame() noexcept;

    /// A checksum differed, and nothing more is known yet.
    void detected(PeerId peer, Tick tick, Hash on_host, Hash on_client);
    /// The reference is valid until the next call.
    const DesyncReport& explained(DesyncReport report);

    [[nodiscard]] const DesyncReport* latest() const noexcept;
    [[nodiscard]] std::span<const DesyncReport> explained_this_frame() const noexcept { return explained_; }

private:
    NoticeQueue& notices_;
    std::vector<DesyncReport> explained_;
    std::optional<DesyncReport> latest_; ///< Empty if the latest is in `explained_`.
};

} // namespace retick::detail
