// What a session collects for the game to read.
#pragma once

#include "match/reports/desync_log.hpp"
#include "match/reports/notice_queue.hpp"
#include "rollback/event_tracker.hpp"

namespace retick::detail {

/// No decision of a session depends on these.
struct Reports {
    SessionStats stats;
    NoticeQueue notices;
    EventTracker events; ///< It outlasts a match, so that the last events of one are settled too.
    DesyncLog desyncs{notices, stats};
};

} // namespace retick::detail
