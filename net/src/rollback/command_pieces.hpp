// A large command travels as pieces, each of which fits in one tick's entry. To the log, the wire and the
// rules for late inputs a piece is one more command. Only the simulation sees the whole.
#pragma once

#include <retick/core/tick.hpp>
#include <retick/core/tick_inputs.hpp>

#include <algorithm>

namespace retick::detail {

/// The top two bits of a prefix. A first piece begins with the whole command's size, in 16 bits.
enum class Piece : std::uint8_t { whole, first, middle, last };

void append_pieces(std::vector<std::byte>& pieces, std::span<const std::byte> command);

/// The size in bytes of the leading pieces that fit in one entry.
[[nodiscard]] std::size_t pieces_that_fit(std::span<const std::byte> pieces) noexcept;

/// For bytes from a peer.
[[nodiscard]] inline bool are_one_entrys_pieces(std::span<const std::byte> pieces) noexcept {
    return pieces_that_fit(pieces) == pieces.size();
}

[[nodiscard]] bool has_piece(std::span<const std::byte> pieces, std::initializer_list<Piece> kinds) noexcept;

/// What one sender had sent of a large command before some tick. Pieces that do not add up to one are
/// dropped, by every peer alike.
///
/// `pieces_at(tick)` gives that sender's entries.
class PartialCommand {
public:
    /// The size and then the bytes so far.
    static constexpr std::size_t max_size = command_prefix_size + max_large_command_size;

    explicit PartialCommand(Tick tick, std::span<const std::byte> bytes = {})
        : tick_(tick), bytes_(bytes.begin(), bytes.end()) {}

    [[nodiscard]] std::span<const std::byte> bytes() const noexcept { return bytes_; }

    /// Does nothing if it is past `tick` already.
    template <class PiecesAt>
    void advance_to(Tick tick, const PiecesAt& pieces_at) {
        // No entry before a first or last piece matters.
        Tick from = std::max(tick - 1, tick_);
        while (from > tick_ && !has_piece(pieces_at(from), {Piece::first, Piece::last})) {
            from = from - 1;
        }
        for (; from < tick; ++from) {
            add(pieces_at(from), nullptr);
        }
        tick_ = from;
    }

    /// The commands that apply on `tick`, which is not before this one's, in the form of `append_command`.
    template <class PiecesAt>
    [[nodiscard]] std::span<const std::byte> commands_on(Tick tick, const PiecesAt& pieces_at,
                                                         std::vector<std::byte>& buffer) const {
        const std::span<const std::byte> pieces = pieces_at(tick);
        if (pieces.empty() || !has_piece(pieces, {Piece::first, Piece::middle, Piece::last})) {
            return pieces;
        }
        PartialCommand before = has_piece(pieces, {Piece::last}) ? *this : PartialCommand{tick};
        before.advance_to(tick, pieces_at);
        buffer.clear();
        before.add(pieces, &buffer);
        return buffer;
    }

private:
    void add(std::span<const std::byte> pieces, std::vector<std::byte>* commands);

    Tick tick_;
    std::vector<std::byte> bytes_; ///< Empty between commands.
};

} // namespace retick::detail
