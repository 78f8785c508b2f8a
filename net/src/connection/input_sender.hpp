// Chooses the entries of a log that each packet to one peer carries.
#pragma once

#include "protocol/input_codec.hpp"

namespace retick::detail {

/// While all that is unacknowledged is small, every packet repeats it, and no loss costs a round trip. Past
/// that, an entry goes only into as many packets as the receiver's loss calls for, and is sent again when the
/// receiver reports a gap. So packets do not grow with a queue that delays the acknowledgements.
class InputSender {
public:
    /// `log` must outlive the sender. The receiver has the entries before `from`.
    InputSender(const InputLog& log, const RemoteLog& remote, Tick from);

    /// The first tick that the receiver is not known to have for every slot.
    [[nodiscard]] Tick acknowledged() const noexcept { return acknowledged_; }
    /// How often it has started again since the receiver last got any further.
    [[nodiscard]] int fruitless_resends() const noexcept { return fruitless_resends_; }
    /// From `first` on, the receiver has its own inputs for these slots.
    void set_own_slots(PlayerSet slots, Tick first) noexcept;

    /// `resend_after` is the time in which a resend would have been acknowledged.
    void on_ack(const InputAck& ack, Time now, Time resend_after);

    /// Writes one packet's entries from before `limit`. A congested path gets fewer repeats. Returns whether
    /// more are waiting.
    bool write(Tick limit, Tick base, bool is_congested, BitWriter& out);

private:
    [[nodiscard]] bool write_all_unacknowledged(Tick limit, Tick base, std::size_t max_size, BitWriter& out);
    /// Starts each slot where it ended `packets_ago`.
    void start_ranges(std::size_t packets_ago);
    void remember_sent();

    const InputLog& log_;
    RemoteLog remote_;
    Tick acknowledged_;
    int copies_ = copy_counts.front();
    EntryRanges ranges_; ///< Of the packet being written.
    /// For the last packets, the newest first: the first tick of each slot that had not been sent yet.
    std::array<SlotTicks, copy_counts.back()> unsent_;
    std::optional<Time> last_resend_;
    int fruitless_resends_ = 0;
    std::optional<Tick>
        backlog_from_; ///< The first tick that is not wholly sent, while entries wait for a packet.
};

} // namespace retick::detail
