// The body of an input packet: one acknowledgement, and entries of the sender's log. A client sends its
// pending inputs and the host sends its whole log, in the same form.
#pragma once

#include "protocol/bit_io.hpp"
#include "protocol/limits.hpp"
#include "protocol/outcome.hpp"
#include "rollback/input_log.hpp"

#include <retick/net/detail/names.hpp>

namespace retick::detail {

/// The numbers of packets that a receiver can ask each entry to be sent in.
inline constexpr std::array<int, 4> copy_counts{2, 3, 4, 6};

struct InputAck {
    Tick next;            ///< The first tick that the receiver lacks for any slot.
    bool has_gap = false; ///< It lacks an entry that later packets no longer carry.
    int copies = copy_counts[0];
};

// In these, `base` is the packet's own tick.
void write_ack(const std::optional<InputAck>& ack, Tick base, BitWriter& out);
[[nodiscard]] std::optional<InputAck> read_ack(Tick base, BitReader& in);

/// What the sender knows of the log that it writes to.
struct RemoteLog {
    Tick origin;
    /// The receiver's own slots. From `own_from` on it has their sampled entries, so those are only accepted.
    PlayerSet own_slots;
    Tick own_from;
};

/// For each slot, the entries from `firsts` up to `ends`.
struct EntryRanges {
    SlotTicks firsts;
    SlotTicks ends;
};

/// Sets `ranges.ends` to take the entries before `limit` that are sure to fit in `size` bytes, the oldest
/// ticks first so that no slot starves another. Returns whether that is all of them.
bool fit_entries(const InputLog& log, const RemoteLog& remote, Tick limit, std::size_t size,
                 EntryRanges& ranges);

/// `sent_before` is for a packet that does not start at the acknowledgement: every slot's entries before that
/// tick have been sent.
void write_entries(const InputLog& log, const RemoteLog& remote, const EntryRanges& ranges,
                   std::optional<Tick> sent_before, Tick base, BitWriter& out);

/// For a peer that sends no entries yet, or none at all.
inline void write_no_entries(BitWriter& out) {
    out.flag(false);
}
/// For a peer that expects none.
Outcome read_no_entries(BitReader& in, Side sender);

/// What the other end may write into a log.
struct Authority {
    Side side = Side::client;
    Tick limit; ///< A client may not send entries from here on. The host's are skipped.
    /// On a client: the inputs that the host may accept.
    const InputLog* pending = nullptr;
};

struct EntriesRead {
    bool has_entries = false;
    Tick first;           ///< Of the packet's earliest entry.
    bool has_gap = false; ///< Some entries were skipped, since earlier ones are missing.
    std::optional<Tick> sent_before;
};

/// Adds the entries that continue `log`, so old and repeated packets are harmless.
Outcome read_entries(BitReader& in, Tick base, const Authority& sender, InputLog& log, EntriesRead& read);

} // namespace retick::detail
