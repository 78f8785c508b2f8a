#include <retick/core/detail/reflect/buttons.hpp>
#include <retick/core/tick_inputs.hpp>

#include <algorithm>
#include <utility>

namespace retick {
namespace {

using detail::command_prefix_size;

/// Counts the commands of one player on one tick.
class PlayersRoom {
public:
    bool take(std::size_t size) noexcept {
        if (size > max_command_size) {
            return size <= max_large_command_size && !std::exchange(has_large_, true);
        }
        small_bytes_ += command_prefix_size + size;
        return small_bytes_ <= command_prefix_size + max_command_size;
    }

private:
    std::size_t small_bytes_ = 0;
    bool has_large_ = false;
};

/// The same for the host, whose first tick holds all that it gave before the start.
class HostsRoom {
public:
    bool take(std::size_t size) noexcept {
        bytes_ += command_prefix_size + size;
        return size <= max_large_command_size && bytes_ <= detail::max_host_commands_size;
    }

private:
    std::size_t bytes_ = 0;
};

/// False also if the last is cut short.
template <class Room>
bool take_encoded(Room& room, std::span<const std::byte> encoded) noexcept {
    while (encoded.size() >= command_prefix_size) {
        const std::size_t size = detail::command_prefix_at(encoded.data());
        if (size > encoded.size() - command_prefix_size || !room.take(size)) {
            return false;
        }
        encoded = encoded.subspan(command_prefix_size + size);
    }
    return encoded.empty();
}

bool is_change(PlayerStatus status) {
    return status == PlayerStatus::joined || status == PlayerStatus::left;
}

void set_membership(PlayerSet& set, PlayerId player, bool is_member) {
    if (is_member) {
        set.insert(player);
    } else {
        set.erase(player);
    }
}

template <class Room>
bool append_if_it_fits(std::vector<std::byte>& encoded, std::span<const std::byte> command) {
    if (Room room; !take_encoded(room, encoded) || !room.take(command.size())) {
        return false;
    }
    // `command` may point into `encoded`, so the old buffer must outlive the copy.
    std::vector<std::byte> other;
    if (const std::size_t size = encoded.size() + command_prefix_size + command.size();
        size > encoded.capacity()) {
        other.reserve(2 * size);
        other.assign(encoded.begin(), encoded.end());
        encoded.swap(other);
    }
    detail::append_command(encoded, command);
    return true;
}

} // namespace

void detail::append_command_prefix(std::vector<std::byte>& encoded, std::size_t prefix) {
    encoded.push_back(static_cast<std::byte>(prefix));
    encoded.push_back(static_cast<std::byte>(prefix >> 8U));
}

void detail::append_command(std::vector<std::byte>& encoded, std::span<const std::byte> command) {
    append_command_prefix(encoded, command.size());
    encoded.resize(encoded.size() + command.size());
    std::copy_backward(command.begin(), command.end(), encoded.end());
}

bool detail::are_one_ticks_commands(std::span<const std::byte> encoded) noexcept {
    PlayersRoom room;
    return take_encoded(room, encoded);
}

bool detail::are_one_ticks_host_commands(std::span<const std::byte> encoded) noexcept {
    HostsRoom room;
    return take_encoded(room, encoded);
}

Commands::Iterator::value_type Commands::Iterator::operator*() const noexcept {
    return Command{{at_ + command_prefix_size, detail::command_prefix_at(at_)}};
}

Commands::Iterator& Commands::Iterator::operator++() noexcept {
    at_ += command_prefix_size + detail::command_prefix_at(at_);
    return *this;
}

Commands::Iterator Commands::Iterator::operator++(int) noexcept {
    const Iterator before = *this;
    ++*this;
    return before;
}

TickInputs::TickInputs(int player_count, std::size_t input_size)
    : player_count_(PlayerSet::first(player_count).size()), input_size_(input_size) {
    if (input_size > max_input_size) [[unlikely]] {
        detail::fail("an input takes at most 128 bytes, not " + std::to_string(input_size));
    }
    commands_.resize(static_cast<std::size_t>(player_count));
    inputs_.resize(commands_.size() * input_size);
}

std::size_t TickInputs::playing_slot(PlayerId player) const {
    if (!is_playing(status(player))) [[unlikely]] {
        detail::fail("player " + std::to_string(player.index) +
                     " is not playing, so cannot be given an input or a command");
    }
    return player.index;
}

PlayerStatus TickInputs::status(PlayerId player) const {
    if (playing_.contains(player)) {
        return changed_.contains(player) ? PlayerStatus::joined : PlayerStatus::present;
    }
    return changed_.contains(player) ? PlayerStatus::left : PlayerStatus::absent;
}

PlayerSet TickInputs::players(PlayerStatus status) const {
    const PlayerSet candidates = is_playing(status) ? playing_ : PlayerSet::first(player_count_) - playing_;
    return is_change(status) ? candidates & changed_ : candidates - changed_;
}

std::span<const std::byte> TickInputs::input_bytes(PlayerId player) const {
    static constexpr std::array<std::byte, max_input_size> zeros{};
    return {has_slot(player) ? inputs_.data() + player.index * input_size_ : zeros.data(), input_size_};
}

Commands TickInputs::commands(PlayerId player) const {
    return has_slot(player) ? Commands{commands_[player.index]} : Commands{};
}

void TickInputs::set_status(PlayerId player, PlayerStatus status) {
    if (!has_slot(player)) [[unlikely]] {
        detail::fail("there is no slot for player " + std::to_string(player.index) + " in a match of " +
                     std::to_string(player_count_));
    }
    const std::size_t index = player.index;
    set_membership(playing_, player, is_playing(status));
    set_membership(changed_, player, is_change(status));
    if (!is_playing(status)) {
        std::fill_n(inputs_.data() + index * input_size_, input_size_, std::byte{0});
        commands_[index].clear();
    }
}

void TickInputs::set_input_bytes(PlayerId player, std::span<const std::byte> input) {
    if (input.size() != input_size_) [[unlikely]] {
        detail::fail("got an input of " + std::to_string(input.size()) +
                     " bytes, but the match's input type has " + std::to_string(input_size_));
    }
    std::copy(input.begin(), input.end(), inputs_.data() + playing_slot(player) * input_size_);
}

void TickInputs::set_typed_input(PlayerId player, const detail::TypeInfo& type, std::span<std::byte> input) {
    if (input.size() == input_size_) {
        detail::add_presses(type, input_bytes(player), input);
    }
    set_input_bytes(player, input);
    input_type_.info = &type;
}

bool TickInputs::add_command(PlayerId player, std::span<const std::byte> command) {
    return append_if_it_fits<PlayersRoom>(commands_[playing_slot(player)], command);
}

bool TickInputs::add_host_command(std::span<const std::byte> command) {
    return append_if_it_fits<HostsRoom>(host_commands_, command);
}

void TickInputs::next_tick() {
    changed_ = {};
    for (const PlayerId player : input_type_.info != nullptr ? playing_ : PlayerSet{}) {
        detail::clear_presses(*input_type_.info,
                              std::span{inputs_}.subspan(player.index * input_size_, input_size_));
    }
    host_commands_.clear();
    for (std::vector<std::byte>& encoded : commands_) {
        encoded.clear();
    }
}

} // namespace retick
