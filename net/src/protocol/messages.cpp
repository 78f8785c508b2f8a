#include "protocol/messages.hpp"

#include <algorithm>
#include <limits>
#include <type_traits>
#include <utility>

namespace retick::detail {
namespace {

constexpr std::uint32_t hello_magic = 0x4B435452; // "RTCK"
constexpr std::uint64_t any_number = std::numeric_limits<std::uint64_t>::max();

/// With FieldReader, lets one list of a message's fields serve both directions.
class FieldWriter {
public:
    explicit FieldWriter(WireWriter& out) : out_(out) {}

    void magic(std::uint32_t value) { out_.fixed(value, sizeof value); }
    template <class T>
    void number(T value, std::uint64_t /*max*/) {
        out_.varint(static_cast<std::uint64_t>(value));
    }
    void text(const std::string& value, std::size_t max) {
        blob(std::as_bytes(std::span{value.data(), std::min(value.size(), max)}));
    }
    void blob(std::span<const std::byte> value) {
        out_.varint(value.size());
        out_.bytes(value);
    }
    void rest(std::span<const std::byte> value) { out_.bytes(value); }

    void operator()(bool value) { out_.varint(value ? 1 : 0); }
    void operator()(Tick value) { out_.varint(zigzag(value.value)); }
    void operator()(Time value) { number(std::min(value, max_claimed_time).count(), 0); }
    void operator()(Hash value) { out_.fixed(value.value, sizeof value.value); }
    void operator()(PlayerSet value) { out_.varint(value.bits()); }
    void operator()(const RejoinToken& value) { out_.bytes(value.bytes); }
    void operator()(const std::vector<Hash>& values) {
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
    explicit FieldReader(WireReader& in) : in_(in) {}

    void magic(std::uint32_t value) { in_.expect(in_.fixed(sizeof value) == value); }
    template <class T>
    void number(T& value, std::uint64_t max) {
        value = static_cast<T>(in_.varint(max));
    }
    void text(std::string& value, std::size_t max) {
        for (const std::byte byte : sized(max)) {
            const bool is_control = byte < std::byte{0x20} || byte == std::byte{0x7F};
            value.push_back(is_control ? '?' : static_cast<char>(byte));
        }
    }
    void blob(std::vector<std::byte>& value) {
        const auto bytes = sized(max_attachment_size);
        value.assign(bytes.begin(), bytes.end());
    }
    void rest(std::span<const std::byte>& value) { value = in_.rest(); }

    void operator()(bool& value) { value = in_.varint(1) != 0; }
    void operator()(Tick& value) {
        value.value = unzigzag(in_.varint(zigzag(max_start_tick + max_match_length)));
    }
    void operator()(Time& value) { number(value, static_cast<std::uint64_t>(max_claimed_time.count())); }
    void operator()(Hash& value) { value.value = in_.fixed(sizeof value.value); }
    void operator()(PlayerSet& value) { value = PlayerSet{static_cast<std::uint16_t>(in_.varint(0xFFFF))}; }
    void operator()(RejoinToken& value) {
        const auto bytes = in_.bytes(value.bytes.size());
        std::copy(bytes.begin(), bytes.end(), value.bytes.begin());
    }
    void operator()(std::vector<Hash>& values) {
        values.resize(static_cast<std::size_t>(in_.varint(max_listed_hashes)));
        std::for_each(values.begin(), values.end(), *this);
    }
    template <class T>
    void operator()(std::optional<T>& value) {
        if (in_.varint(1) != 0) {
            (*this)(value.emplace());
        }
    }

private:
    std::span<const std::byte> sized(std::size_t max) {
        return in_.bytes(static_cast<std::size_t>(in_.varint(max)));
    }

    WireReader& in_;
};

/// A message, const or not.
template <class T, class Kind>
concept Is = std::is_same_v<std::remove_const_t<T>, Kind>;

void fields(auto& io, Is<message::Hello> auto& hello) {
    io.magic(hello_magic);
    io.number(hello.protocol, std::numeric_limits<std::uint32_t>::max());
    if (hello.protocol == protocol_version) {
        io.text(hello.game_version, max_version_size);
    } else {
        std::span<const std::byte> unknown;
        io.rest(unknown);
    }
}

void fields(auto& io, Is<message::Bye> auto& bye) {
    io.number(bye.ending.reason, 0xFF);
    io.text(bye.ending.message, max_reason_size);
}

void fields(auto& io, Is<message::Offer> auto& offer) {
    auto& settings = offer.settings;
    io.number(settings.players, max_players);
    io.number(settings.tick_rate, max_tick_rate);
    io.number(settings.prediction_window, max_prediction_window);
    io.number(settings.input_delay, max_input_delay);
    io.number(settings.hash_interval, max_hash_interval);
    io(settings.end_tick);
    io(settings.resync);
    io(settings.paced);
    io.blob(settings.game);
}

void fields(auto& io, Is<message::Apply> auto& apply) {
    io(apply.game.schema);
    io(apply.game.input);
    io.number(apply.game.input_size, max_input_size);
    io(apply.game.world);
    io.number(apply.players, max_players);
    io(apply.round_trip);
    io(apply.token);
    io.blob(apply.ticket);
    io(apply.reads_zstd);
}

void fields(auto& io, Is<message::Welcome> auto& welcome) {
    io.number(welcome.peer, any_number);
    io(welcome.players);
    io(welcome.host_players);
    io.number(welcome.tag, 0xFFFF);
    io(welcome.token);
    io(welcome.late);
    io(welcome.reads_zstd);
}

void fields(auto& io, Is<message::Start> auto& start) {
    io(start.wait);
}

template <class T>
    requires std::is_empty_v<T>
void fields(auto& /*io*/, T& /*signal*/) {}

template <class T>
    requires Is<T, message::Grant> || Is<T, message::Leave> || Is<T, message::Resynced>
void fields(auto& io, T& at) {
    io(at.tick);
}

void fields(auto& io, Is<message::News> auto& news) {
    io.number(news.kind, static_cast<std::uint64_t>(message::News::Kind::resumed));
    io.number(news.peer, any_number);
    io(news.players);
    io.number(news.reason, 0xFF);
}

void fields(auto& io, Is<message::Checksum> auto& checksum) {
    io(checksum.tick);
    io(checksum.hash);
}

void fields(auto& io, Is<message::HashList> auto& list) {
    io(list.first);
    io(list.hashes);
}

void fields(auto& io, Is<message::Inspect> auto& inspect) {
    io(inspect.tick);
    io(inspect.is_first);
}

void fields(auto& io, Is<message::StateBegin> auto& begin) {
    io.number(begin.size, any_number);
}

void fields(auto& io, Is<message::StateChunk> auto& chunk) {
    io.rest(chunk.bytes);
}

void fields(auto& io, Is<message::StateAck> auto& ack) {
    io.number(ack.received, any_number);
}

template <std::size_t... Index>
std::optional<Message> blank_message(std::uint64_t kind, std::index_sequence<Index...> /*kinds*/) {
    std::optional<Message> blank;
    ((kind == Index ? void(blank.emplace(std::in_place_index<Index>)) : void()), ...);
    return blank;
}

} // namespace

Channel channel_of(const Message& message) noexcept {
    return message.index() >= Message{message::Checksum{}}.index() ? Channel::transfer : Channel::control;
}

void encode(const Message& message, WireWriter& out) {
    out.fixed(message.index(), 1);
    FieldWriter writer{out};
    std::visit([&](const auto& body) { fields(writer, body); }, message);
}

std::optional<Message> decode(std::span<const std::byte> bytes) {
    WireReader in{bytes};
    auto message = blank_message(in.fixed(1), std::make_index_sequence<std::variant_size_v<Message>>{});
    if (!message) {
        return std::nullopt;
    }
    FieldReader reader{in};
    std::visit([&](auto& body) { fields(reader, body); }, *message);
    if (!in.ok() || !in.at_end()) {
        return std::nullopt;
    }
    return message;
}

} // namespace retick::detail
