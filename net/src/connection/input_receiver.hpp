// Adds the entries of one peer's packets to a log, in whatever order the packets arrive.
#pragma once

#include "protocol/input_codec.hpp"

#include <vector>

namespace retick::detail {

class InputReceiver {
public:
    /// `log` must outlive the receiver.
    explicit InputReceiver(InputLog& log) noexcept : log_(log), sent_before_(log.origin()) {}

    /// `body` starts with the packet's acknowledgement, which is skipped.
    Outcome receive(ByteReader body, Tick base, const Authority& sender);

    [[nodiscard]] bool has_received_entries() const noexcept { return has_received_entries_; }
    /// `loss` is the share of the sender's packets that do not arrive.
    [[nodiscard]] InputAck ack(double loss) const;

private:
    /// One whose entries are coded against others that are still missing.
    struct EarlyPacket {
        Tick first;
        Tick base;
        std::vector<std::byte> body;
    };

    Outcome read(ByteReader& body, Tick base, const Authority& sender, EntriesRead& entries);
    void keep(EarlyPacket packet);
    Outcome read_early_packets(const Authority& sender);
    [[nodiscard]] std::int64_t entry_count() const;

    InputLog& log_;
    Tick sent_before_;
    std::vector<EarlyPacket> early_; ///< The earliest entries first.
    bool has_received_entries_ = false;
};

} // namespace retick::detail
