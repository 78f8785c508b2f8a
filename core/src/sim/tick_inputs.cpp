#include <retick/core/tick_inputs.hpp>

#include <algorithm>

namespace retick {
namespace {

constexpr std::size_t command_prefix_size = 2;
constexpr std::size_t max_encoded_commands = command_prefix_size + max_command_size;

std::size_t command_length(const std::byte* prefix) {
    return std::to_integer<std::size_t>(prefix[0]) | std::to_integer<std::size_t>(prefix[1]) << 8U;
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

bool append_if_it_fits(std::vector<std::byte>& encoded, std::span<const std::byte> command) {
    if (encoded.size() + command_prefix_size + command.size() > max_encoded_commands) {
        return false;
    }
    // `command` may point into `encoded`, which appending can reallocate.
    std::array<std::byte, max_command_size> copy;
    std::copy(command.begin(), command.end(), copy.begin());
    detail::append_command(encoded, {copy.data(), command.size()});
    return true;
}

} // namespace

void detail::append_command(std::vector<std::byte>& encoded, std::span<const std::byte> command) {
    encoded.push_back(static_cast<std::byte>(command.size()));
    encoded.push_back(static_cast<std::byte>(command.size() >> 8U));
    encoded.insert(encoded.end(), command.begin(), command.end());
}

std::size_t detail::commands_that_fit(std::span<const std::byte> encoded) noexcept {
    const std::size_t limit = std::min(encoded.size(), max_encoded_commands);
    std::size_t size = 0;
    while (size + command_prefix_size <= limit) {
        const std::size_t next = size + command_prefix_size + command_length(&encoded[size]);
        if (next > limit) {
            break;
        }
        size = next;
    }
    return size;
}

Commands::Iterator::value_type Commands::Iterator::operator*() const noexcept {
    return Command{{at_ + command_prefix_size, command_length(at_)}};
}

Commands::Iterator& Commands::Iterator::operator++() noexcept {
    at_ += command_prefix_size + command_length(at_);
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

bool TickInputs::add_command(PlayerId player, std::span<const std::byte> command) {
    return append_if_it_fits(commands_[playing_slot(player)], command);
}

bool TickInputs::add_host_command(std::span<const std::byte> command) {
    return append_if_it_fits(host_commands_, command);
}

void TickInputs::next_tick() {
    changed_ = {};
    host_commands_.clear();
    for (std::vector<std::byte>& encoded : commands_) {
        encoded.clear();
    }
}

} // namespace retick
