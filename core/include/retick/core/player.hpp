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

/// The most players that a match can have.
inline constexpr int max_player_slots = 64;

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

/// A set of players, which iterates in the order of their slots. It may be a component's field.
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
        constexpr explicit Iterator(std::uint64_t remaining) noexcept : remaining_(remaining) {}

        std::uint64_t remaining_ = 0;
    };

    constexpr PlayerSet() = default;

    /// Bit `i` stands for the player with index `i`.
    [[nodiscard]] static constexpr PlayerSet from_mask(std::uint64_t mask) noexcept {
        PlayerSet set;
        set.mask_ = mask;
        return set;
    }

    /// The slots from 0 to `count` - 1.
    [[nodiscard]] static constexpr PlayerSet first(int count) {
        detail::require_in_range("the number of players", count, 0, max_player_slots);
        return from_mask(count == 0 ? 0 : ~std::uint64_t{0} >> (max_player_slots - count));
    }

    constexpr void insert(PlayerId player) { mask_ |= bit_of(player); }
    constexpr void erase(PlayerId player) { mask_ &= ~bit_of(player); }

    [[nodiscard]] constexpr bool contains(PlayerId player) const noexcept {
        return player.index < max_player_slots && (mask_ >> player.index & 1U) != 0;
    }
    [[nodiscard]] constexpr int size() const noexcept { return std::popcount(mask_); }
    [[nodiscard]] constexpr bool empty() const noexcept { return mask_ == 0; }
    /// A bit for each slot.
    [[nodiscard]] constexpr std::uint64_t mask() const noexcept { return mask_; }

    [[nodiscard]] constexpr Iterator begin() const noexcept { return Iterator{mask_}; }
    [[nodiscard]] constexpr Iterator end() const noexcept { return {}; }

    friend constexpr bool operator==(PlayerSet, PlayerSet) = default;

    /// Union, intersection and difference.
    [[nodiscard]] constexpr PlayerSet operator|(PlayerSet other) const noexcept {
        return from_mask(mask_ | other.mask_);
    }
    [[nodiscard]] constexpr PlayerSet operator&(PlayerSet other) const noexcept {
        return from_mask(mask_ & other.mask_);
    }
    [[nodiscard]] constexpr PlayerSet operator-(PlayerSet other) const noexcept {
        return from_mask(mask_ & ~other.mask_);
    }

private:
    friend struct detail::Describe<PlayerSet>;

    static constexpr std::uint64_t bit_of(PlayerId player) {
        detail::require_in_range("a player's index", player.index, 0, max_player_slots - 1);
        return std::uint64_t{1} << player.index;
    }

    std::uint64_t mask_ = 0;
};

template <>
struct detail::Describe<PlayerSet> {
    static constexpr FieldInfo fields[] = {field_info<std::uint64_t>("mask", offsetof(PlayerSet, mask_))};
    static constexpr TypeInfo info = structure_info<PlayerSet>("retick::PlayerSet", fields);
};

} // namespace retick
