#include "format/steps_record.hpp"

#include <utility>

namespace retick::detail {
namespace {

// In a record's first byte, beside the number of slots. A narrow record never has it.
constexpr unsigned host_commands_flag = 0x80;
constexpr int max_narrow_slots = 16;

// A slot's first byte.
constexpr unsigned status_bits = 3;
constexpr unsigned input_follows = 4;
constexpr unsigned commands_follow = 8;

/// `inputs` holds the previous step's.
void read_slot(ByteReader& in, const TypeInfo& input_type, PlayerId player, TickInputs& inputs) {
    const unsigned flags = in.number<std::uint8_t>();
    const auto status = static_cast<PlayerStatus>(flags & status_bits);
    if (flags > (is_playing(status) ? status_bits | input_follows | commands_follow : status_bits)) {
        return in.refuse("has the invalid flags " + std::to_string(flags) + " in slot " +
                         std::to_string(player.index));
    }
    inputs.set_status(player, status);
    if ((flags & input_follows) != 0) {
        const ByteView input = in.take(input_type.packed_size);
        if (!in.ok() || !is_valid_packed(input_type, input)) {
            return in.refuse("has an invalid input in slot " + std::to_string(player.index));
        }
        inputs.set_input_bytes(player, input);
    }
    const ByteView commands = in.take((flags & commands_follow) != 0 ? in.number<std::uint16_t>() : 0);
    if (!are_one_ticks_commands(commands)) {
        return in.refuse("has invalid commands in slot " + std::to_string(player.index));
    }
    CommandsAccess::assign(inputs, player, commands);
}

void read_host_commands(ByteReader& in, TickInputs& inputs) {
    const ByteView commands = in.take(in.number<std::uint16_t>());
    if (!are_one_ticks_host_commands(commands)) {
        return in.refuse("has invalid commands of the host");
    }
    CommandsAccess::assign_to_host(inputs, commands);
}

} // namespace

void StepEncoder::add(const TickInputs& inputs, Hash hash) {
    if (count_++ == 0) {
        has_host_commands_ = !inputs.host_commands().empty();
        append_number<std::uint8_t>(bytes_, static_cast<unsigned>(inputs.player_count()) |
                                                (has_host_commands_ ? host_commands_flag : 0));
        previous_ = TickInputs{inputs.player_count(), inputs.input_size()};
    }
    for (const PlayerId player : PlayerSet::first(inputs.player_count())) {
        const PlayerStatus status = inputs.status(player);
        const ByteView input = inputs.input_bytes(player);
        const ByteView commands = CommandsAccess::encoded(inputs, player);
        const bool is_new = is_playing(status) && !equal_bytes(input, previous_.input_bytes(player));
        append_number<std::uint8_t>(bytes_, static_cast<unsigned>(status) | (is_new ? input_follows : 0) |
                                                (commands.empty() ? 0 : commands_follow));
        if (is_new) {
            append_bytes(bytes_, input);
        }
        if (!commands.empty()) {
            append_number<std::uint16_t>(bytes_, commands.size());
            append_bytes(bytes_, commands);
        }
    }
    if (has_host_commands_) {
        append_number<std::uint16_t>(bytes_, CommandsAccess::encoded_of_host(inputs).size());
        append_bytes(bytes_, CommandsAccess::encoded_of_host(inputs));
    }
    append_number<std::uint64_t>(bytes_, hash.value);
    previous_ = inputs;
}

Bytes StepEncoder::take() {
    count_ = 0;
    return std::exchange(bytes_, {});
}

Result<std::vector<RecordedStep>> decode_steps(RecordType type, ByteView bytes, std::int64_t count,
                                               const TypeInfo& input_type) {
    ByteReader in{bytes, "a steps record"};
    const unsigned first_byte = in.number<std::uint8_t>();
    const unsigned flag = type == RecordType::steps ? first_byte & host_commands_flag : 0;
    const auto players = static_cast<int>(first_byte - flag);
    if (const int limit = type == RecordType::steps ? max_player_slots : max_narrow_slots; players > limit) {
        in.refuse("has " + std::to_string(players) + " players, and the limit is " + std::to_string(limit),
                  ErrorCode::too_large);
    }
    TickInputs inputs{in.ok() ? players : 0, input_type.packed_size};
    std::vector<RecordedStep> steps;
    for (; count > 0 && in.ok(); --count) {
        for (const PlayerId player : PlayerSet::first(inputs.player_count())) {
            read_slot(in, input_type, player, inputs);
        }
        if (flag != 0) {
            read_host_commands(in, inputs);
        }
        steps.push_back({inputs, {in.number<std::uint64_t>()}});
    }
    if (const auto finished = in.finish(); !finished) {
        return finished.error();
    }
    return steps;
}

} // namespace retick::detail
