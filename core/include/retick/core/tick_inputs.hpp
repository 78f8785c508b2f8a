// The players' inputs and commands for one tick. Sessions, replays and offline runs all step from this.
#pragma once

#include <retick/core/button.hpp>
#include <retick/core/bytes.hpp>
#include <retick/core/command.hpp>
#include <retick/core/player.hpp>

#include <array>
#include <cstddef>
#include <iterator>
#include <span>
#include <vector>

namespace retick {

/// The largest input struct, as `to_bytes` measures it.
inline constexpr std::size_t max_input_size = 128;

namespace detail {

struct CommandsAccess;

/// Commands are kept and recorded as a 16-bit length and then the bytes, one after another.
inline constexpr std::size_t command_prefix_size = 2;

[[nodiscard]] inline std::size_t command_prefix_at(const std::byte* prefix) noexcept {
    return std::to_integer<std::size_t>(prefix[0]) | std::to_integer<std::size_t>(prefix[1]) << 8U;
}

void append_command_prefix(std::vector<std::byte>& encoded, std::size_t prefix);
void append_command(std::vector<std::byte>& encoded, std::span<const std::byte> command);

/// Whether bytes from a file are whole commands that fit in one tick.
[[nodiscard]] bool are_one_ticks_commands(std::span<const std::byte> encoded) noexcept;

/// For the host's commands on one tick, with their lengths.
inline constexpr std::size_t max_host_commands_size = 65'535;
[[nodiscard]] bool are_one_ticks_host_commands(std::span<const std::byte> encoded) noexcept;

} // namespace detail

/// A view of one player's or the host's commands on one tick: a range of Command, in the order given.
class Commands {
public:
    class Iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = Command;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = value_type;

        Iterator() = default;

        value_type operator*() const noexcept;
        Iterator& operator++() noexcept;
        Iterator operator++(int) noexcept;
        friend bool operator==(Iterator, Iterator) = default;

    private:
        friend Commands;
        explicit Iterator(const std::byte* at) noexcept : at_(at) {}

        const std::byte* at_ = nullptr;
    };

    Commands() = default;

    [[nodiscard]] bool empty() const noexcept { return encoded_.empty(); }
    [[nodiscard]] Iterator begin() const noexcept { return Iterator{encoded_.data()}; }
    [[nodiscard]] Iterator end() const noexcept { return Iterator{encoded_.data() + encoded_.size()}; }

private:
    friend class TickInputs;
    explicit Commands(std::span<const std::byte> encoded) noexcept : encoded_(encoded) {}

    std::span<const std::byte> encoded_;
};

/// The status, input and commands of every slot on one tick. A player outside the match reads as absent.
/// Setting that player's status is misuse, and so is giving an input or a command to one who is not playing.
class TickInputs {
public:
    TickInputs() = default;
    /// All players are absent. `Simulation::first_inputs` is the usual way to start.
    TickInputs(int player_count, std::size_t input_size);

    [[nodiscard]] int player_count() const noexcept { return player_count_; }
    [[nodiscard]] std::size_t input_size() const noexcept { return input_size_; }

    [[nodiscard]] PlayerStatus status(PlayerId player) const;
    /// The players of one status.
    [[nodiscard]] PlayerSet players(PlayerStatus status) const;
    /// The players who have an input.
    [[nodiscard]] PlayerSet players() const { return playing_; }

    /// The input as `to_bytes` gives it. All zero for a player who is not playing.
    [[nodiscard]] std::span<const std::byte> input_bytes(PlayerId player) const;
    [[nodiscard]] Commands commands(PlayerId player) const;
    /// Those that the host gave on its own behalf.
    [[nodiscard]] Commands host_commands() const noexcept { return Commands{host_commands_}; }

    /// `Input{}` for a player who is not playing.
    template <class Input>
    [[nodiscard]] Input input(PlayerId player) const {
        return is_playing(status(player)) ? detail::unpack_value<Input>(input_bytes(player)) : Input{};
    }

    /// A player who stops playing loses the input and the commands.
    void set_status(PlayerId player, PlayerStatus status);
    void set_input_bytes(PlayerId player, std::span<const std::byte> input);

    /// A Button is pressed on this tick if it has gone down since the player's last input.
    template <class Input>
    void set_input(PlayerId player, const Input& input) {
        std::array<std::byte, detail::type_info_of<Input>.packed_size> bytes{};
        detail::pack_value(input, bytes);
        set_typed_input(player, detail::type_info_of<Input>, bytes);
    }

    /// False, with nothing changed, if the command does not fit in this tick: see `max_command_size` and
    /// `max_large_command_size`.
    bool add_command(PlayerId player, std::span<const std::byte> command);
    /// The same for a struct declared with RETICK_STRUCT, which the step reads with `Command::as`.
    template <detail::NotBytes T>
    bool add_command(PlayerId player, const T& command) {
        return add_command(player, detail::command_bytes(command));
    }

    /// As `add_command`, for the host. Its commands, large or small, share 65,535 bytes, and each takes two
    /// more than its size.
    bool add_host_command(std::span<const std::byte> command);
    template <detail::NotBytes T>
    bool add_host_command(const T& command) {
        return add_host_command(detail::command_bytes(command));
    }

    /// Turns these into the next tick's inputs: who joined is now present, who left is absent, the inputs
    /// repeat, and the commands and the presses are gone.
    void next_tick();

    friend bool operator==(const TickInputs&, const TickInputs&) = default;

private:
    friend detail::CommandsAccess;

    /// It says where the buttons are, and is no part of the value.
    struct InputType {
        const detail::TypeInfo* info = nullptr;

        friend bool operator==(InputType /*a*/, InputType /*b*/) { return true; }
    };

    void set_typed_input(PlayerId player, const detail::TypeInfo& type, std::span<std::byte> input);
    [[nodiscard]] bool has_slot(PlayerId player) const noexcept { return player.index < player_count_; }
    [[nodiscard]] std::size_t playing_slot(PlayerId player) const;

    int player_count_ = 0;
    std::size_t input_size_ = 0;
    InputType input_type_;
    PlayerSet playing_; // joined or present
    PlayerSet changed_; // joined or left
    std::vector<std::byte> inputs_;
    std::vector<std::vector<std::byte>> commands_;
    std::vector<std::byte> host_commands_;
};

/// A slot's commands in the form of `append_command`.
struct detail::CommandsAccess {
    [[nodiscard]] static std::span<const std::byte> encoded(const TickInputs& inputs, PlayerId player) {
        return inputs.commands_[player.index];
    }
    /// They must pass `are_one_ticks_commands`, and be empty unless the player is playing.
    static void assign(TickInputs& inputs, PlayerId player, std::span<const std::byte> commands) {
        inputs.commands_[player.index].assign(commands.begin(), commands.end());
    }

    // The same for the host's commands, which must pass `are_one_ticks_host_commands`.
    [[nodiscard]] static std::span<const std::byte> encoded_of_host(const TickInputs& inputs) noexcept {
        return inputs.host_commands_;
    }
    static void assign_to_host(TickInputs& inputs, std::span<const std::byte> commands) {
        inputs.host_commands_.assign(commands.begin(), commands.end());
    }
};

} // namespace retick
