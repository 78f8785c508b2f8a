// Records each of a session's matches, as `LocalOptions::record` asks.
#pragma once

#include "match/current_match.hpp"

#include <retick/snapshot/replay.hpp>

namespace retick::detail {

class Recorder {
public:
    /// The references must outlive this.
    Recorder(const LocalOptions& options, const CurrentMatch& match, NoticeQueue& notices);

    void on_confirmed(const ConfirmedStep& step);
    /// Finishes the recording if its match is over.
    void update();
    void finish();

    [[nodiscard]] const Recording* latest() const noexcept { return latest_ ? &*latest_ : nullptr; }

private:
    void begin();
    void report(Recording recording);

    const LocalOptions& options_;
    const CurrentMatch& match_;
    NoticeQueue& notices_;
    std::filesystem::path path_; ///< Absolute, so that the working directory may change.
    std::uint64_t match_number_ = 0;
    std::optional<ReplayWriter> writer_;
    std::optional<Recording> latest_;
};

} // namespace retick::detail
