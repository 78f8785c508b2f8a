// The players of a match: their ids, their status on a tick, and sets of them.
#pragma once

#include <retick/core/component.hpp>
#include <retick/core/failure.hpp>

#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <iterator>

namespace retick {

inline constexpr int max_players = 16;

/// A slot of the match, from 0. It is the same on every peer, and may be kept in a component.
struct PlayerId {
    std::uint8_t index = 0;

    friend constexpr auto operator<=>(PlayerId, PlayerId) = default;
};

template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, PlayerId player) {
    return out << unsigned{player.index};
}

RETICK_STRUCT(retick::PlayerId, index);

/// What a slot holds on one tick. The numbers are stored in replays.
enum class PlayerStatus : std::uint8_t {
    absent = 0,
    joined = 1,  ///< The player's first tick, with an input. Those who start a match join on its first tick.
    present = 2, ///< A later tick with an input.
    left = 3,    ///< The first tick without the player.
};

/// Whether a player of this status has an input.
[[nodiscard]] constexpr bool is_playing(PlayerStatus status) noexcept {
    return status == PlayerStatus::joined || status == PlayerStatus::present;
}

/// A set of players, which iterates in the order of their slots.
class PlayerSet {
public:
    class Iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = PlayerId;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = PlayerId;

        constexpr Iterator() = default;

        constexpr PlayerId operator*() const noexcept {
            return {static_cast<std::uint8_t>(std::countr_zero(remaining_))};
        }
        constexpr Iterator& operator++() noexcept {
            remaining_ &= remaining_ - 1;
            return *this;
        }
        constexpr Iterator operator++(int) noexcept {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        friend constexpr bool operator==(Iterator, Iterator) = default;

    private:
        friend PlayerSet;
        constexpr explicit Iterator(unsigned remaining) noexcept : remaining_(remaining) {}

        unsigned remaining_ = 0;
    };

    constexpr PlayerSet() = default;
    /// Bit `i` stands for the player with index `i`.
    constexpr explicit PlayerSet(std::uint16_t bits) noexcept : bits_(bits) {}

    /// The slots from 0 to `count` - 1.
    [[nodiscard]] static constexpr PlayerSet first(int count) {
        detail::require_in_range("the number of players", count, 0, max_players);
        return PlayerSet{static_cast<std::uint16_t>((1U << count) - 1)};
    }

    constexpr void insert(PlayerId player) {
        detail::require_in_range("a player's index", player.index, 0, max_players - 1);
        bits_ = static_cast<std::uint16_t>(bits_ | 1U << player.index);
    }

    [[nodiscard]] constexpr bool contains(PlayerId player) const noexcept {
        return player.index < max_players && (bits_ & 1U << player.index) != 0;
    }
    [[nodiscard]] constexpr int size() const noexcept { return std::popcount(bits_); }
    [[nodiscard]] constexpr bool empty() const noexcept { return bits_ == 0; }
    [[nodiscard]] constexpr std::uint16_t bits() const noexcept { return bits_; }

    [[nodiscard]] constexpr Iterator begin() const noexcept { return Iterator{bits_}; }
    [[nodiscard]] constexpr Iterator end() const noexcept { return {}; }

    friend constexpr bool operator==(PlayerSet, PlayerSet) = default;

private:
    std::uint16_t bits_ = 0;
};

} // namespace retick
