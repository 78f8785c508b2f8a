#include "host/migration/quorum.hpp"

#include "match/reports/endings.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

/// What arrives this long after a loss was not sent before it.
constexpr Time max_packet_age = std::chrono::milliseconds{250};

} // namespace

void Quorum::on_takeover(std::vector<PeerId> electors, bool is_handover) {
    electors_ = std::move(electors);
    missing_answers_ = std::max<std::size_t>(electors_.size() / 2, is_handover ? 0 : 1);
}

void Quorum::on_answer(PeerId client) {
    if (std::erase(electors_, client) != 0 && missing_answers_ != 0) {
        --missing_answers_;
    }
}

/// Only input packets count. A reliable message may have been sent long before it arrives.
std::size_t Quorum::count_heard_after(Time time, bool only_successors) const {
    return static_cast<std::size_t>(
        std::count_if(clients_.begin(), clients_.end(), [&](const ClientRecord& client) {
            return client.is_admitted() && !client.is(ClientStage::awaited) &&
                   (client.is_successor() || !only_successors) &&
                   client.connection().inputs().last_received() > time;
        }));
}

/// A single successor cannot elect itself, unless the host leaves.
std::size_t Quorum::needed_acknowledgements() const noexcept {
    const std::size_t count = successors_.chosen().size() + successors_.lost();
    return count < 2 && !local_.wants_to_leave() ? 0 : (count + 1) / 2;
}

Outcome Quorum::check() {
    if (successors_.have_all_left()) {
        successors_.forget_losses();
    }
    std::erase_if(electors_, [&](PeerId peer) { return !clients_.has_admitted(peer); });
    const bool is_abandoned = electors_.size() < missing_answers_;
    const bool is_alone =
        std::none_of(clients_.begin(), clients_.end(), std::mem_fn(&ClientRecord::is_admitted));
    const std::size_t needed = needed_acknowledgements();
    const bool may_be_outvoted = needed > successors_.chosen().size();
    if (rival_ && (may_be_outvoted || is_abandoned)) {
        return Ending{EndReason::host_replaced,
                      "the others have gone on with " + name_of(rival_->info.peer) + " as their host"};
    }
    if (is_abandoned || (is_alone && may_be_outvoted)) {
        return cut_off();
    }
    const std::size_t heard =
        successors_.lost() != 0
            ? count_heard_after(successors_.last_loss() + max_packet_age, !may_be_outvoted)
            : 0;
    if (heard >= (may_be_outvoted ? 1 : needed)) {
        successors_.forget_losses();
        rival_.reset();
    }
    return {};
}

Tick Quorum::acknowledged(const Match& match) {
    const Tick complete = match.log().first_incomplete_tick();
    acknowledged_.clear();
    for (const ClientRecord& client : clients_) {
        if (client.is_successor() && client.part().has_finished()) {
            acknowledged_.push_back(complete);
        } else if (client.is_successor() && client.connection().inputs().is_remote_ready()) {
            acknowledged_.push_back(client.connection().inputs().acknowledged());
        }
    }
    const std::size_t needed = needed_acknowledgements();
    if (missing_answers_ != 0 || acknowledged_.size() < needed) {
        return match.start();
    }
    if (needed == 0) {
        // What lies past a pause is not sent, and by the time that it is, more may be needed.
        return std::min(complete, match.pause().lasting_tick().value_or(complete));
    }
    std::sort(acknowledged_.begin(), acknowledged_.end(), std::greater{});
    return acknowledged_[needed - 1];
}

} // namespace retick::detail
