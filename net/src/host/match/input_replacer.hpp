// Writes a client's inputs into the host's log, and fills in those that are late.
#pragma once

#include "rollback/command_queue.hpp"

#include <retick/net/game.hpp>

namespace retick::detail {

class InputReplacer {
public:
    /// `neutral` is the packed `Input{}`.
    InputReplacer(Predictor replacer, std::span<const std::byte> neutral, int players, int tick_rate);

    /// A new player has the slot, and has given no input yet.
    void reset(PlayerId slot);
    /// Takes the player's next entry. If that tick was filled in already, only its commands and presses are
    /// kept, for the next ticks with room.
    void accept(InputLog& log, PlayerId slot, Tick tick, const InputEntry& entry);
    /// Adds the slot's next entry without its player.
    void fill(InputLog& log, PlayerId slot);

    /// Whether the slot's last entry was filled in.
    [[nodiscard]] bool is_filling(PlayerId slot) const { return players_[slot.index].age != 0; }
    [[nodiscard]] std::size_t late_command_bytes(PlayerId slot) const {
        return players_[slot.index].late_commands.encoded().size();
    }

private:
    struct Player {
        InputBytes last_input{}; ///< The last that was on time.
        int age = 0;             ///< The ticks filled in since.
        CommandQueue late_commands{};
        std::array<std::uint8_t, max_input_size> late_presses{}; ///< For the button at each offset.
    };

    /// One press of each button at most. Returns whether there was any.
    static bool add_late_presses(Player& player, const TypeInfo& type, std::span<std::byte> input);

    Predictor replacer_;
    InputBytes neutral_{};
    int repeated_ticks_;
    std::vector<Player> players_;
};

} // namespace retick::detail
