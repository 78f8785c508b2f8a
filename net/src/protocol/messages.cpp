#include "protocol/messages.hpp"

#include <algorithm>
#include <limits>
#include <type_traits>
#include <utility>

namespace retick::detail {
namespace {

constexpr std::uint32_t hello_magic = 0x4B435452; // "RTCK"
constexpr TickLimits widest_limits{max_tick_rate};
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
    void signed_number(int value, int /*max*/) { out_.varint(zigzag(value)); }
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
    void operator()(PlayerSet value) { out_.varint(value.mask()); }
    void operator()(const RejoinToken& value) { out_.bytes(value.bytes); }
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
    void blob(std::vector<std::byte>& value) {
        const auto bytes = sized(max_attachment_size);
        value.assign(bytes.begin(), bytes.end());
    }
    void rest(std::span<const std::byte>& value) { value = in_.take(in_.remaining()); }

    void operator()(bool& value) { value = read_varint(in_, 1) != 0; }
    void operator()(Tick& value) {
        value.value = unzigzag(read_varint(in_, zigzag(max_start_tick + max_match_length)));
    }
    void operator()(Time& value) { number(value, static_cast<std::uint64_t>(max_claimed_time.count())); }
    void operator()(Hash& value) { value.value = in_.number<std::uint64_t>(); }
    void operator()(PlayerSet& value) { value = PlayerSet::from_mask(read_varint(in_, any_number)); }
    void operator()(RejoinToken& value) {
        const auto bytes = in_.take(value.bytes.size());
        std::copy(bytes.begin(), bytes.end(), value.bytes.begin());
    }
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
            (*this)(value.emplace());
        }
    }

private:
    std::span<const std::byte> sized(std::size_t max) { return in_.take(read_varint(in_, max)); }

    ByteReader& in_;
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

void fields(auto& io, Is<message::Disconnect> auto& disconnect) {
    io.number(disconnect.ending.reason, 0xFF);
    io.text(disconnect.ending.message, max_reason_size);
}

void fields(auto& io, Is<message::MatchInfo> auto& info) {
    auto& settings = info.settings;
    io.number(settings.players, max_player_slots);
    io.number(settings.tick_rate, max_tick_rate);
    io.number(settings.prediction_window, widest_limits.prediction_window);
    io.number(settings.input_delay, widest_limits.input_delay);
    io.number(settings.hash_interval, max_hash_interval);
    io(settings.end_tick);
    io(settings.resync);
    io(settings.paced);
    io.blob(settings.game);
    io(settings.replace_late_inputs);
    io(settings.adaptive_delay);
}

void fields(auto& io, Is<message::CommandTypes> auto& types) {
    io.list(types.commands, max_listed_commands);
}

void fields(auto& io, Is<message::JoinRequest> auto& request) {
    io(request.game.schema);
    io(request.game.input);
    io.number(request.game.input_size, max_input_size);
    io(request.game.world);
    io.number(request.players, max_player_slots);
    io(request.round_trip);
    io(request.token);
    io.blob(request.ticket);
    io(request.reads_zstd);
}

void fields(auto& io, Is<message::JoinAccepted> auto& accepted) {
    io.number(accepted.peer, any_number);
    io(accepted.players);
    io(accepted.host_players);
    io.number(accepted.tag, 0xFFFF);
    io(accepted.token);
    io(accepted.late);
    io(accepted.reads_zstd);
}

void fields(auto& io, Is<message::Start> auto& start) {
    io(start.wait);
}

template <class T>
    requires std::is_empty_v<T>
void fields(auto& /*io*/, T& /*message*/) {}

template <class T>
    requires Is<T, message::FirstInputTick> || Is<T, message::Leave> || Is<T, message::Resynced>
void fields(auto& io, T& at) {
    io(at.tick);
}

void fields(auto& io, Is<message::PeerEvent> auto& event) {
    io.number(event.type, static_cast<std::uint64_t>(message::PeerEvent::Type::resumed));
    io.number(event.peer, any_number);
    io(event.players);
    io.number(event.reason, 0xFF);
}

void fields(auto& io, Is<message::Checksum> auto& checksum) {
    io(checksum.tick);
    io(checksum.hash);
}

void fields(auto& io, Is<message::HashList> auto& list) {
    io(list.first);
    io.list(list.hashes, max_listed_hashes);
}

void fields(auto& io, Is<message::ExchangeWorlds> auto& exchange) {
    io(exchange.tick);
    io(exchange.is_first);
}

void fields(auto& io, Is<message::InputTiming> auto& timing) {
    io.signed_number(timing.deadline, widest_limits.input_lead);
    io.number(timing.head_start, widest_limits.input_lead);
}

void fields(auto& io, Is<message::WindowTooShort> auto& report) {
    io.number(report.needed_ticks, widest_limits.lag);
}

template <class Variant>
struct MessageTable;

template <class... Bodies>
struct MessageTable<std::variant<Bodies...>> {
    static constexpr int count_with_id(std::uint8_t id) { return ((Bodies::kind.id == id ? 1 : 0) + ...); }
    static constexpr bool ids_are_unique = ((count_with_id(Bodies::kind.id) == 1) && ...);

    /// A message with default fields, if there is one with that id.
    static std::optional<Message> blank(std::uint8_t id) {
        std::optional<Message> message;
        ((Bodies::kind.id == id ? void(message.emplace(Bodies{})) : void()), ...);
        return message;
    }
};

static_assert(MessageTable<Message>::ids_are_unique);

} // namespace

MessageKind kind_of(const Message& message) {
    return std::visit([]<class Body>(const Body& /*body*/) { return Body::kind; }, message);
}

void encode(const Message& message, WireWriter& out) {
    out.fixed(kind_of(message).id, 1);
    FieldWriter writer{out};
    std::visit([&](const auto& body) { fields(writer, body); }, message);
}

Result<Message> decode(std::span<const std::byte> bytes) {
    if (bytes.empty()) {
        return Error{ErrorCode::truncated, "it is empty"};
    }
    const auto id = std::to_integer<std::uint8_t>(bytes.front());
    std::optional<Message> message = MessageTable<Message>::blank(id);
    if (!message) {
        return Error{ErrorCode::corrupt, "no message has the id " + std::to_string(id)};
    }
    ByteReader in{bytes.subspan(1), kind_of(*message).name};
    FieldReader reader{in};
    std::visit([&](auto& body) { fields(reader, body); }, *message);
    if (const Result<> read = in.finish(); !read) {
        return read.error();
    }
    return std::move(*message);
}

} // namespace retick::detail
