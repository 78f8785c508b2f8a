#include "connection/input_sender.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

// The most bytes that are spent on repeating all that is unacknowledged. A packet's headers take about 50.
constexpr std::size_t max_repeated_size = 128;
constexpr std::size_t max_repeated_size_if_congested = 32;
/// `fit_entries` counts each run at its largest, which is up to this many times its size.
constexpr std::size_t max_overestimate = 6;

} // namespace

InputSender::InputSender(const InputLog& log, const RemoteLog& remote, Tick from)
    : log_(log), remote_(remote), acknowledged_(from) {
    for (SlotTicks& unsent : unsent_) {
        unsent.fill(from);
    }
}

void InputSender::set_own_slots(PlayerSet slots, Tick first) noexcept {
    remote_.own_slots = slots;
    remote_.own_from = first;
}

void InputSender::on_ack(const InputAck& ack, Time now, Time resend_after) {
    if (ack.next < acknowledged_) {
        return; // it was overtaken
    }
    if (!ack.has_gap || ack.next > acknowledged_) {
        fruitless_resends_ = 0;
    }
    acknowledged_ = std::max(acknowledged_, std::min(ack.next, log_.first_incomplete_tick()));
    copies_ = ack.copies;
    // One tick can take several packets, and starting again before the last of them would never send it.
    const bool is_still_sending_it = backlog_from_ && *backlog_from_ <= acknowledged_;
    if (ack.has_gap && !is_still_sending_it && (!last_resend_ || now - *last_resend_ >= resend_after)) {
        backlog_from_ = acknowledged_;
        last_resend_ = now;
        ++fruitless_resends_;
        for (SlotTicks& unsent : unsent_) {
            unsent.fill(acknowledged_);
        }
    }
}

void InputSender::start_ranges(std::size_t packets_ago) {
    for (const PlayerId slot : log_.slots()) {
        ranges_.firsts[slot.index] = std::max(unsent_[packets_ago - 1][slot.index], acknowledged_);
    }
}

void InputSender::remember_sent() {
    for (const PlayerId slot : log_.slots()) {
        for (std::size_t age = unsent_.size() - 1; age > 0; --age) {
            unsent_[age][slot.index] = unsent_[age - 1][slot.index];
        }
        unsent_[0][slot.index] = ranges_.ends[slot.index];
    }
}

bool InputSender::write_all_unacknowledged(Tick limit, Tick base, std::size_t max_size, BitWriter& out) {
    ranges_.firsts.fill(acknowledged_);
    if (!fit_entries(log_, remote_, limit, max_overestimate * max_size, ranges_)) {
        return false;
    }
    WireWriter trial;
    BitWriter trial_bits{trial};
    write_entries(log_, remote_, ranges_, std::nullopt, base, trial_bits);
    if (trial.written().size() > max_size) {
        return false;
    }
    out.append(trial_bits);
    return true;
}

bool InputSender::write(Tick limit, Tick base, bool is_congested, BitWriter& out) {
    if (write_all_unacknowledged(limit, base,
                                 is_congested ? max_repeated_size_if_congested : max_repeated_size, out)) {
        remember_sent();
        backlog_from_.reset();
        return false;
    }
    // New entries come before repeats, if a packet has no room for both.
    bool has_all = false;
    for (auto copies = static_cast<std::size_t>(is_congested ? 1 : copies_); copies > 0 && !has_all;
         --copies) {
        start_ranges(copies);
        has_all = fit_entries(log_, remote_, limit, max_entries_size, ranges_);
    }
    Tick sent_before = limit;
    for (const PlayerId slot : log_.slots()) {
        sent_before = std::min(sent_before, ranges_.ends[slot.index]);
    }
    write_entries(log_, remote_, ranges_, sent_before, base, out);
    remember_sent();
    backlog_from_ = has_all ? std::nullopt : std::optional{sent_before};
    return !has_all;
}

} // namespace retick::detail
