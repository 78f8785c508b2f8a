// Writes and reads the fields of a message.
#pragma once

#include "protocol/messages.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/detail/ecs/schema_spec.hpp>

#include <algorithm>
#include <limits>

namespace retick::detail {

inline constexpr std::uint64_t any_number = std::numeric_limits<std::uint64_t>::max();

void signature_fields(auto& io, auto& game) {
    io(game.schema);
    io(game.input);
    io.number(game.input_size, max_input_size);
    io(game.world);
    io(game.assets);
    io.number(game.max_entities, entity_limit);
    io(game.max_list_bytes);
    io(game.pool_capacities);
}

/// With FieldReader, lets one list of a message's fields serve both directions.
class FieldWriter {
public:
    explicit FieldWriter(WireWriter& out) : out_(out) {}

    void magic(std::uint32_t value) { out_.fixed(value, sizeof value); }
    template <class T>
    void number(T value, std::uint64_t /*max*/) {
        out_.varint(static_cast<std::uint64_t>(value));
    }
    void signed_number(int value, int /*max*/) { out_.varint(zigzag(value)); }
    void text(const std::string& value, std::size_t max) {
        const std::string_view kept = first_bytes(value, max);
        blob(std::as_bytes(std::span{kept.data(), kept.size()}), max);
    }
    void name(const std::string& value, std::size_t max) { text(value, max); }
    void long_time(Time value) { number(value.count(), 0); }
    void blob(std::span<const std::byte> value, std::size_t /*max*/) {
        out_.varint(value.size());
        out_.bytes(value);
    }
    void rest(std::span<const std::byte> value) { out_.bytes(value); }

    void operator()(bool value) { out_.varint(value ? 1 : 0); }
    void operator()(std::uint64_t value) { out_.varint(value); }
    void operator()(Tick value) { out_.varint(zigzag(value.value)); }
    void operator()(Time value) { number(std::min(value, max_claimed_time).count(), 0); }
    void operator()(PeerId value) { number(value, 0); }
    void operator()(MatchPhase value) { number(value, 0); }
    void operator()(Hash value) { out_.fixed(value.value, sizeof value.value); }
    void operator()(PlayerSet value) { out_.varint(value.mask()); }
    void operator()(const RejoinToken& value) { out_.bytes(value.bytes); }
    void operator()(const GameSignature& value) { signature_fields(*this, value); }
    void operator()(CommandSignature value) {
        out_.fixed(value.name, sizeof value.name);
        out_.fixed(value.fields, sizeof value.fields);
    }
    template <class T>
    void list(const std::vector<T>& values, std::size_t /*max*/) {
        out_.varint(values.size());
        std::for_each(values.begin(), values.end(), *this);
    }
    template <class T>
    void operator()(const std::optional<T>& value) {
        (*this)(value.has_value());
        if (value) {
            (*this)(*value);
        }
    }

private:
    WireWriter& out_;
};

class FieldReader {
public:
    explicit FieldReader(ByteReader& in) : in_(in) {}

    void magic(std::uint32_t value) {
        if (in_.number<std::uint32_t>() != value) {
            in_.refuse("does not start with RTCK");
        }
    }
    template <class T>
    void number(T& value, std::uint64_t max) {
        value = static_cast<T>(read_varint(in_, max));
    }
    void signed_number(int& value, int max) {
        value = static_cast<int>(unzigzag(read_varint(in_, zigzag(max))));
    }
    void text(std::string& value, std::size_t max) {
        for (const std::byte byte : sized(max)) {
            const bool is_control = byte < std::byte{0x20} || byte == std::byte{0x7F};
            value.push_back(is_control ? '?' : static_cast<char>(byte));
        }
    }
    /// Stricter than `text`, which must leave a game's version in any encoding as it is.
    void name(std::string& value, std::size_t max) {
        text(value, max);
        value = printable(value);
    }
    void long_time(Time& value) { number(value, static_cast<std::uint64_t>(max_option_time.count())); }
    void blob(std::vector<std::byte>& value, std::size_t max) {
        const auto bytes = sized(max);
        value.assign(bytes.begin(), bytes.end());
    }
    void rest(std::span<const std::byte>& value) { value = in_.take(in_.remaining()); }

    void operator()(bool& value) { value = read_varint(in_, 1) != 0; }
    void operator()(std::uint64_t& value) { number(value, any_number); }
    void operator()(Tick& value) {
        value.value = unzigzag(read_varint(in_, zigzag(max_start_tick + max_match_length)));
    }
    void operator()(Time& value) { number(value, static_cast<std::uint64_t>(max_claimed_time.count())); }
    void operator()(PeerId& value) { number(value, max_peer_id); }
    void operator()(MatchPhase& value) { number(value, static_cast<std::uint64_t>(MatchPhase::finished)); }
    void operator()(Hash& value) { value.value = in_.number<std::uint64_t>(); }
    void operator()(PlayerSet& value) { value = PlayerSet::from_mask(read_varint(in_, any_number)); }
    void operator()(RejoinToken& value) {
        const auto bytes = in_.take(value.bytes.size());
        std::copy(bytes.begin(), bytes.end(), value.bytes.begin());
    }
    void operator()(GameSignature& value) { signature_fields(*this, value); }
    void operator()(CommandSignature& value) {
        value = {in_.number<std::uint32_t>(), in_.number<std::uint32_t>()};
    }
    template <class T>
    void list(std::vector<T>& values, std::size_t max) {
        values.resize(static_cast<std::size_t>(read_varint(in_, max)));
        std::for_each(values.begin(), values.end(), *this);
    }
    template <class T>
    void operator()(std::optional<T>& value) {
        if (read_varint(in_, 1) != 0) {
            (*this)(value.emplace(T{}));
        }
    }

private:
    std::span<const std::byte> sized(std::size_t max) { return in_.take(read_varint(in_, max)); }

    ByteReader& in_;
};

} // namespace retick::detail
