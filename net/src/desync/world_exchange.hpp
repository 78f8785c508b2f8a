// The last part of a desync hunt, alike at both ends: the two peers swap their worlds of one tick and
// compare.
#pragma once

#include "connection/state_transfer.hpp"
#include "session/notice_queue.hpp"

#include <optional>

namespace retick::detail {

class Inspection {
public:
    /// `peer` is the joiner, whichever end this is. `link` and `transfer` must outlive the inspection.
    Inspection(const message::Inspect& subject, PeerId peer, bool on_host, std::size_t max_state_size,
               Link& link, StateTransfer& transfer);

    [[nodiscard]] Tick tick() const noexcept { return report_.tick; }

    /// Keeps and sends this end's world, if it is the one wanted.
    void offer(const World& confirmed);
    /// Tells the other end that this one no longer has that world.
    void offer_nothing();

    [[nodiscard]] bool can_explain() const noexcept {
        return has_offered_ && transfer_.download.is_complete();
    }
    /// Reads the other end's world, and puts the report into the journal.
    Fault explain(const Schema& schema, Journal& journal);

private:
    DesyncReport report_;
    bool on_host_;
    bool has_offered_ = false;
    std::size_t max_state_size_;
    Link& link_;
    StateTransfer& transfer_;
};

} // namespace retick::detail
