#include "rooms/directory.hpp"

#include <algorithm>

namespace retick::rooms {
namespace {

using namespace std::chrono_literals;
using detail::take_word;

constexpr Time greeting_timeout = 10s;
constexpr Time host_answer_timeout = 2s;
constexpr std::size_t max_remembered_addresses = 200'000;

/// About 32 kB or 100 messages a second, with 20 s in reserve: enough for a host that 128 peers call at once.
constexpr Time price_of(std::string_view message) {
    return 10ms + 30us * static_cast<std::int64_t>(message.size());
}
constexpr Time max_debt = 20s;

} // namespace

std::optional<ClientId> Directory::connect(const std::string& address, Time now) {
    const auto known = addresses_.find(address);
    if (clients_.size() >= options_.limits.connections ||
        (known != addresses_.end() ? known->second.connections >= options_.limits.connections_per_address
                                   : addresses_.size() >= max_remembered_addresses)) {
        return std::nullopt;
    }
    ++addresses_[address].connections;
    return clients_.emplace(ClientId{++clients_made_}, Client{address, now}).first->first;
}

void Directory::receive(ClientId id, std::string_view text, Time now) {
    const auto found = clients_.find(id);
    if (found == clients_.end()) {
        return;
    }
    Client& client = found->second;
    client.sends_paid_until = std::max(client.sends_paid_until, now) + price_of(text);
    if (text.size() > detail::max_room_message_size || client.sends_paid_until - now > max_debt) {
        refuse(id, "limit this peer has sent the room server too much", now);
    } else if (client.code.empty()) {
        greet(id, client, text, now);
    } else {
        on_member_message(id, client, text, now);
    }
}

void Directory::greet(ClientId id, Client& client, std::string_view text, Time now) {
    const std::string_view kind = take_word(text);
    const bool is_known = take_word(text) == detail::room_protocol_version;
    if (is_known && kind == "create") {
        create(id, client, now);
    } else if (is_known && kind == "join") {
        join(id, client, text, now);
    } else if (is_known && kind == "return") {
        give_seat_back(id, client, text, now);
    } else {
        refuse(id,
               "protocol the room server speaks version " + std::string{detail::room_protocol_version} +
                   " of its protocol, and this peer does not",
               now);
    }
}

bool Directory::has_room_for_a_room(ClientId id, Time now) {
    const bool has_room = rooms_.size() < options_.limits.rooms;
    if (!has_room) {
        refuse(id, "limit the room server is full, with " + std::to_string(options_.limits.rooms) + " rooms",
               now);
    }
    return has_room;
}

bool Directory::has_free_seat(ClientId id, const Room& room, Time now) {
    const bool has_seat = room.members.size() < options_.limits.members;
    if (!has_seat) {
        refuse(id, "limit the room is full, with " + std::to_string(options_.limits.members) + " peers", now);
    }
    return has_seat;
}

/// A right code is refused too, or guessing could go on.
bool Directory::may_try_code(ClientId id, const Client& client, Time now) {
    Address& address = addresses_.at(client.address);
    if (now - address.wrong_codes_since >= 1min || address.wrong_codes == 0) {
        address.wrong_codes = 0;
        address.wrong_codes_since = now;
    }
    const bool may_try = address.wrong_codes < options_.limits.wrong_codes_a_minute;
    if (!may_try) {
        refuse(id, "limit too many wrong codes have come from this address: try again in a minute", now);
    }
    return may_try;
}

void Directory::create(ClientId id, Client& client, Time now) {
    if (has_room_for_a_room(id, now)) {
        const std::string code = unused_code();
        Room& room = rooms_[code];
        room.key = options_.entropy();
        room.host = add_seat(room);
        seat(id, client, code, room.host, now);
    }
}

void Directory::join(ClientId id, Client& client, std::string_view typed, Time now) {
    if (!may_try_code(id, client, now)) {
        return;
    }
    const std::string code = detail::letters_and_digits(typed.substr(0, 32));
    if (const auto room = rooms_.find(code); room == rooms_.end()) {
        ++addresses_.at(client.address).wrong_codes;
        refuse(id, "not_found there is no room with the code " + detail::shown_room_code(code), now);
    } else if (has_free_seat(id, room->second, now)) {
        seat(id, client, code, add_seat(room->second), now);
    }
}

/// The server keeps nothing across a restart, so the first member to return makes the room again.
void Directory::give_seat_back(ClientId id, Client& client, std::string_view text, Time now) {
    const std::string code{take_word(text)};
    const MemberId member = detail::take_member(text);
    const auto room_key = detail::take_number<std::uint64_t>(text);
    const auto seat_key = detail::take_number<std::uint64_t>(text);
    if (code.size() != options_.code_prefix.size() + detail::room_code_size ||
        !code.starts_with(options_.code_prefix) || member == MemberId::none ||
        code.find_first_not_of(detail::room_code_alphabet) != std::string::npos) {
        return refuse(id, "not_found this server cannot have made that room", now);
    }
    if (!may_try_code(id, client, now) || (!rooms_.contains(code) && !has_room_for_a_room(id, now))) {
        return;
    }
    const auto [found, is_new] = rooms_.try_emplace(code);
    Room& room = found->second;
    if (is_new) {
        room.key = room_key;
        // Newcomers must not get the numbers of those who have yet to return.
        room.members_seated = static_cast<std::uint32_t>(options_.entropy() % (1U << 30U)) + (1U << 30U);
    }
    const auto known = room.seat_keys.find(member);
    const bool is_entitled =
        room.key == room_key && (known == room.seat_keys.end() || known->second == seat_key);
    // Making a room again tells that its code was free, as a wrong code does.
    addresses_.at(client.address).wrong_codes += is_new || !is_entitled ? 1 : 0;
    if (!is_entitled) {
        return refuse(id, "not_found the room " + detail::shown_room_code(code) + " is no longer this peer's",
                      now);
    }
    if (const auto last = room.members.find(member); last != room.members.end()) {
        clients_.at(last->second).code.clear(); // It goes, and the others are not told.
        refuse(last->second, "protocol this peer has returned on another connection", now);
    } else if (!has_free_seat(id, room, now)) {
        return;
    }
    room.seat_keys[member] = seat_key;
    seat(id, client, code, member, now);
}

std::string Directory::unused_code() const {
    std::string code;
    while (code.empty() || rooms_.contains(code)) {
        code = options_.code_prefix;
        for (std::uint64_t bits = options_.entropy();
             code.size() < options_.code_prefix.size() + detail::room_code_size;
             bits /= detail::room_code_alphabet.size()) {
            code += detail::room_code_alphabet[bits % detail::room_code_alphabet.size()];
        }
    }
    return code;
}

MemberId Directory::add_seat(Room& room) const {
    MemberId member = MemberId::none;
    while (member == MemberId::none || room.seat_keys.contains(member)) {
        member = MemberId{++room.members_seated};
    }
    room.seat_keys[member] = options_.entropy();
    return member;
}

void Directory::seat(ClientId id, Client& client, const std::string& code, MemberId member, Time now) {
    Room& room = rooms_.at(code);
    client.code = code;
    client.member = member;
    room.members[member] = id;
    room.last_change = now;
    if (room.seat_keys.size() > 2 * options_.limits.members) {
        room.seat_keys.erase(
            std::find_if(room.seat_keys.begin(), room.seat_keys.end(),
                         [&](const auto& each) { return !room.members.contains(each.first); }));
    }
    send_servers(id, client, now);
    send(id, "room " + code + " " + to_string(member) + " " + to_string(room.host) + " " +
                 std::to_string(room.key) + " " + std::to_string(room.seat_keys.at(member)));
}

void Directory::send_servers(ClientId id, Client& client, Time now) {
    client.servers_sent_at = now;
    send(id, "servers " + options_.servers(client.address));
}

void Directory::on_member_message(ClientId id, const Client& client, std::string_view text, Time now) {
    Room& room = rooms_.at(client.code);
    const bool is_host = client.member == room.host;
    const std::string_view kind = take_word(text);
    if (kind == "signal") {
        if (const auto target = room.members.find(detail::take_member(text)); target != room.members.end()) {
            send(target->second, "signal " + to_string(client.member) + " " + std::string{text});
        }
    } else if (kind == "host" && !is_host) {
        room.claimant = client.member;
        if (room.host == MemberId::none) {
            replace_host(room);
        } else if (!room.host_must_answer_by) {
            // A host that crashed may not have closed its socket, and one that is there must not be
            // displaced.
            room.host_must_answer_by = now + host_answer_timeout;
            send(room.members.at(room.host), "ping");
        }
    } else if (kind == "resign") {
        room.claimant = room.claimant == client.member ? MemberId::none : room.claimant;
        is_host ? replace_host(room) : void();
    } else if (kind == "pong" || kind == "host") {
        is_host ? room.host_must_answer_by.reset() : void();
    } else {
        refuse(id, "protocol the room server got a message that it does not know", now);
    }
}

void Directory::replace_host(Room& room) {
    room.host = std::exchange(room.claimant, MemberId::none);
    room.host_must_answer_by.reset();
    for (const auto& [member, id] : room.members) {
        send(id, "host " + to_string(room.host));
    }
}

void Directory::refuse(ClientId id, const std::string& error, Time now) {
    deliveries_.push_back({id, "error " + error, true});
    disconnect(id, now);
}

void Directory::disconnect(ClientId id, Time now) {
    const auto node = clients_.extract(id);
    if (!node) {
        return;
    }
    const Client& client = node.mapped();
    --addresses_.at(client.address).connections;
    if (client.code.empty()) {
        return;
    }
    Room& room = rooms_.at(client.code);
    room.members.erase(client.member);
    room.claimant = room.claimant == client.member ? MemberId::none : room.claimant;
    room.last_change = now;
    for (const auto& [member, other] : room.members) {
        send(other, "left " + to_string(client.member));
    }
    if (room.members.empty()) {
        rooms_.erase(client.code);
    } else if (room.host == client.member) {
        replace_host(room);
    }
}

void Directory::expire(Time now) {
    std::vector<std::pair<ClientId, const char*>> expired;
    for (auto& [id, client] : clients_) {
        if (client.code.empty() && now - client.connected_at >= greeting_timeout) {
            expired.emplace_back(id, "protocol this peer took too long to ask for a room");
        } else if (!client.code.empty() && now - client.servers_sent_at >= options_.servers_interval) {
            send_servers(id, client, now);
        }
    }
    for (auto& [code, room] : rooms_) {
        if (room.members.size() == 1 && now - room.last_change >= options_.limits.idle) {
            expired.emplace_back(room.members.begin()->second,
                                 "idle the room was closed, since nobody has joined it for a long time");
        } else if (room.host_must_answer_by && now >= *room.host_must_answer_by) {
            room.claimant != MemberId::none ? replace_host(room) : room.host_must_answer_by.reset();
        }
    }
    for (const auto& [id, error] : expired) {
        refuse(id, error, now);
    }
    std::erase_if(addresses_, [&](const auto& entry) {
        return entry.second.connections == 0 &&
               (entry.second.wrong_codes == 0 || now - entry.second.wrong_codes_since >= 1min);
    });
}

} // namespace retick::rooms
