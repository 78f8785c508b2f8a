#include "protocol/messages.hpp"

#include "protocol/field_io.hpp"

#include <limits>
#include <type_traits>
#include <utility>

namespace retick::detail {
namespace {

constexpr std::uint32_t hello_magic = 0x4B435452; // "RTCK"
constexpr TickLimits widest_limits{max_tick_rate};
/// For a number that the receiver may count on from.
constexpr std::uint64_t max_count = any_number / 2;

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
    io.name(disconnect.ending.message, max_reason_size);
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
    io.blob(settings.game, max_attachment_size);
    io(settings.replace_late_inputs);
    io(settings.adaptive_delay);
    io(settings.resumed_players);
    auto& rules = info.rules;
    io(rules.send_world);
    io(rules.lobby);
    io(rules.migrate_host);
    io(rules.has_admit);
    io(rules.has_assign_slots);
    io.number(rules.start_with, max_player_slots);
    io.number(rules.max_spectators, max_spectator_count);
    io.long_time(rules.hold_slots_for);
    io.number(info.offer, any_number);
    io(info.resumed_players);
}

void fields(auto& io, Is<message::CommandTypes> auto& types) {
    io.list(types.commands, max_listed_commands);
}

void fields(auto& io, Is<message::Application> auto& application) {
    io.number(application.players, max_player_slots);
    io(application.wanted_slots);
    io(application.token);
    io.blob(application.ticket, max_attachment_size);
    io(application.game);
}

void fields(auto& io, Is<message::JoinRequest> auto& request) {
    io(request.game);
    io(request.round_trip);
    io(request.reads_zstd);
    io.number(request.offer, any_number);
}

void fields(auto& io, Is<message::JoinAccepted> auto& accepted) {
    io(accepted.peer);
    io(accepted.players);
    io(accepted.host);
    io.number(accepted.tag, 0xFFFF);
    io(accepted.token);
    io(accepted.phase);
    io(accepted.reads_zstd);
    io(accepted.start);
    io(accepted.world);
    io.number(accepted.match_number, any_number);
    io.number(accepted.epoch, max_count);
}

void fields(auto& io, Is<message::Start> auto& start) {
    io(start.wait);
}

template <class T>
    requires std::is_empty_v<T>
void fields(auto& /*io*/, T& /*message*/) {}

template <class T>
    requires Is<T, message::FirstInputTick> || Is<T, message::Leave> || Is<T, message::Resynced> ||
             Is<T, message::HostCommandsReceived> || Is<T, message::LogEnd>
void fields(auto& io, T& at) {
    io(at.tick);
}

void fields(auto& io, Is<message::PeerEvent> auto& event) {
    io.number(event.type, static_cast<std::uint64_t>(message::PeerEvent::Type::resumed));
    io(event.peer);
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

void fields(auto& io, Is<message::StateReceived> auto& received) {
    io.number(received.tag, 0xFFFF);
}

void fields(auto& io, Is<PeerProfile> auto& profile) {
    io.name(profile.name, max_peer_name_size);
    io.blob(profile.data, max_peer_data_size);
}

void fields(auto& io, Is<message::SetProfile> auto& set) {
    fields(io, set.profile);
    io(set.ready_for);
}

void fields(auto& io, Is<message::RosterEntry> auto& entry) {
    io(entry.info.peer);
    io(entry.info.players);
    fields(io, entry.info.profile);
    io.name(entry.info.address.host, max_address_size);
    io.number(entry.info.address.port, 0xFFFF);
    io(entry.token_digest);
    io(entry.info.is_ready);
    io(entry.info.is_interrupted);
}

void fields(auto& io, Is<message::UserMessage> auto& user) {
    io(user.peer);
    io(user.is_private);
    io(user.is_text);
    io.blob(user.bytes, max_peer_message_size);
    io.number(user.number, any_number);
    io(user.repeated_for);
    io(user.first_id);
}

void fields(auto& io, Is<message::HostCommands> auto& batch) {
    io(batch.tick);
    io.blob(batch.commands, max_command_size + 2);
    io(batch.is_continued);
}

void fields(auto& io, Is<message::Pause> auto& pause) {
    io.number(pause.serial, max_count);
    io(pause.tick);
    io(pause.wait);
    io(pause.asked_by);
}

void fields(auto& io, Is<message::EndTick> auto& end) {
    io(end.tick);
    io(end.is_host_leaving);
}

void fields(auto& io, Is<message::Successors> auto& successors) {
    io.list(successors.peers, max_roster_size);
}

void fields(auto& io, Is<LogPosition> auto& position) {
    io.number(position.epoch, max_count);
    io.number(position.match, any_number);
    io(position.end);
}

void fields(auto& io, Is<message::Voters> auto& voters) {
    io.number(voters.serial, max_count);
    fields(io, voters.position);
    io.list(voters.peers, max_voter_count);
}

template <class T>
    requires Is<T, message::VotersReceived> || Is<T, message::Decline>
void fields(auto& io, T& answer) {
    io.number(answer.serial, max_count);
}

void fields(auto& io, Is<message::Electing> auto& electing) {
    io.number(electing.epoch, max_count);
    io(electing.last_id);
}

void fields(auto& io, Is<message::SlotState> auto& state) {
    io.number(state.slot.index, max_player_slots - 1);
    io(state.is_taken);
    io.long_time(state.held_for);
    io(state.token_digest);
}

void fields(auto& io, Is<message::PartingInput> auto& entry) {
    io.number(entry.slot.index, max_player_slots - 1);
    io(entry.tick);
    io(entry.is_replaced);
    io.blob(entry.input, max_input_size);
    io.blob(entry.commands, max_command_size + 2);
}

void fields(auto& io, Is<message::PartingCommands> auto& parting) {
    io.blob(parting.commands, max_command_size + 2);
}

void fields(auto& io, Is<message::Follow> auto& follow) {
    io(follow.peer);
    io(follow.token);
    io.number(follow.epoch, max_count);
    io.number(follow.match_number, any_number);
    io(follow.phase);
    io(follow.confirmed);
    io(follow.complete);
    io(follow.first_input);
    io(follow.input_end);
    fields(io, follow.pause);
    io(follow.round_trip);
    io(follow.reads_zstd);
    io.number(follow.serial, max_count);
    io.number(follow.next_epoch, max_count);
    io(follow.candidate);
    io(follow.candidate_digest);
    io(follow.last_id);
    io(follow.oldest);
    fields(io, follow.acknowledged);
    fields(io, follow.voters);
}

void fields(auto& io, Is<message::RequestLog> auto& request) {
    io(request.from);
}

void fields(auto& io, Is<message::LogPart> auto& part) {
    io.blob(part.entries, max_message_size);
}

void fields(auto& io, Is<message::NewHost> auto& host) {
    io.number(host.epoch, max_count);
    io.list(host.roster, max_roster_size);
    io(host.continues);
    io.number(host.tag, 0xFFFF);
    io(host.first_input);
    io(host.checked_from);
    io(host.reads_zstd);
    io.list(host.command_totals, max_player_slots);
    io(host.peer);
}

void fields(auto& io, Is<MessageCounts> auto& counts) {
    io(counts[0]);
    io(counts[1]);
}

void fields(auto& io, Is<message::Received> auto& received) {
    fields(io, received.counts);
}

void fields(auto& io, Is<message::Resume> auto& resume) {
    io(resume.peer);
    io(resume.token);
    io(resume.attempt);
    fields(io, resume.received);
    fields(io, resume.resent_from);
}

void fields(auto& io, Is<message::Moved> auto& moved) {
    io(moved.host);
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
