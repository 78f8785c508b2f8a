#include "rollback/command_pieces.hpp"

#include <utility>

namespace retick::detail {
namespace {

constexpr unsigned piece_size_bits = 14;

struct PieceHeader {
    Piece kind;
    std::size_t size; ///< With the prefix.
};

PieceHeader piece_at(const std::byte* prefix) noexcept {
    const std::size_t bits = command_prefix_at(prefix);
    return {static_cast<Piece>(bits >> piece_size_bits),
            command_prefix_size + bits % (1U << piece_size_bits)};
}

} // namespace

void append_pieces(std::vector<std::byte>& pieces, std::span<const std::byte> command) {
    if (command.size() <= max_command_size) {
        return append_command(pieces, command);
    }
    const auto append = [&](Piece kind, std::size_t size) {
        append_command_prefix(pieces, static_cast<std::size_t>(kind) << piece_size_bits | size);
        if (kind == Piece::first) {
            append_command_prefix(pieces, command.size());
            size -= command_prefix_size;
        }
        pieces.insert(pieces.end(), command.data(), command.data() + size);
        command = command.subspan(size);
    };
    append(Piece::first, max_command_size);
    while (command.size() > max_command_size) {
        append(Piece::middle, max_command_size);
    }
    append(Piece::last, command.size());
}

std::size_t pieces_that_fit(std::span<const std::byte> pieces) noexcept {
    const std::size_t limit = std::min(pieces.size(), command_prefix_size + max_command_size);
    std::size_t size = 0;
    while (size + command_prefix_size <= limit && size + piece_at(&pieces[size]).size <= limit) {
        size += piece_at(&pieces[size]).size;
    }
    return size;
}

bool has_piece(std::span<const std::byte> pieces, std::initializer_list<Piece> kinds) noexcept {
    for (; !pieces.empty(); pieces = pieces.subspan(piece_at(pieces.data()).size)) {
        if (std::find(kinds.begin(), kinds.end(), piece_at(pieces.data()).kind) != kinds.end()) {
            return true;
        }
    }
    return false;
}

void PartialCommand::add(std::span<const std::byte> pieces, std::vector<std::byte>* commands) {
    const auto deliver = [&](std::span<const std::byte> encoded) {
        if (commands != nullptr) {
            commands->insert(commands->end(), encoded.begin(), encoded.end());
        }
    };
    while (!pieces.empty()) {
        const auto [kind, size] = piece_at(pieces.data());
        const std::span<const std::byte> piece = std::exchange(pieces, pieces.subspan(size)).first(size);
        const std::span<const std::byte> body = piece.subspan(command_prefix_size);
        if (kind == Piece::whole) {
            deliver(piece);
        } else if (kind == Piece::first) {
            bytes_.assign(body.begin(), body.end());
        } else if (bytes_.size() >= command_prefix_size && bytes_.size() + body.size() <= max_size) {
            bytes_.insert(bytes_.end(), body.begin(), body.end());
        } else {
            bytes_.clear();
        }
        if (kind == Piece::last) {
            // A small one would let a tick hold more than its share.
            if (bytes_.size() > command_prefix_size + max_command_size &&
                command_prefix_size + command_prefix_at(bytes_.data()) == bytes_.size()) {
                deliver(bytes_);
            }
            bytes_.clear();
        }
    }
}

} // namespace retick::detail
