// Notices when the match runs slow because its delay and window are too short for the players' links.
#pragma once

#include "host/clients/client_table.hpp"

namespace retick::detail {

class WindowCheck {
public:
    /// Returns the ticks of delay and window that are needed: once, and again only if that grows by much. Is
    /// called once a frame while the match runs.
    [[nodiscard]] std::optional<int> update(const Match& match, const ClientTable& clients, Time now);

    /// The match stands still on purpose.
    void skip() noexcept { period_start_.reset(); }

private:
    std::optional<Time> period_start_;
    Tick tick_at_period_start_;
    int reported_ticks_ = 0;
};

} // namespace retick::detail
