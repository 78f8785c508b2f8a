// Keeps the newest world from before and after each rollback of an update.
#pragma once

#include <retick/net/session_reports.hpp>
#include <retick/snapshot/history.hpp>

#include <deque>

namespace retick::detail {

class CorrectionLog {
public:
    void begin_rollback(const World& predicted);
    void end_rollback(const World& corrected);

    /// Makes `corrections` show the rollbacks since the last call.
    void publish();
    [[nodiscard]] std::span<const Correction> corrections() const noexcept { return published_; }

private:
    /// A history's copy takes only the memory that is live.
    struct Copies {
        History before{1};
        History after{1};
    };

    std::deque<Copies> copies_; ///< As many as one update has ever needed.
    const World* predicted_ = nullptr;
    std::vector<Correction> pending_;
    std::vector<Correction> published_;
};

} // namespace retick::detail
