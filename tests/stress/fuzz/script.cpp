#include "script.hpp"

#include <retick/core/bytes.hpp>

#include <algorithm>
#include <string_view>

namespace fuzz {
namespace {

using retick::Channel;
using retick::ConnectionId;
using retick::TransportEvent;

constexpr std::string_view cue_separator = "{#}";
constexpr unsigned older_flag = 0x80;

} // namespace

Script script_from(std::span<const std::byte> input) {
    std::string_view rest{reinterpret_cast<const char*>(input.data()), input.size()};
    Script script{.setting =
                      retick::from_bytes<std::uint16_t>(input.first(std::min<std::size_t>(input.size(), 2)))
                          .value_or(0)};
    for (std::size_t at = rest.find(cue_separator); at != std::string_view::npos;) {
        rest.remove_prefix(at + cue_separator.size());
        at = rest.find(cue_separator);
        if (const auto cue = std::as_bytes(std::span{rest.data(), std::min(at, rest.size())}); !cue.empty()) {
            const auto code = std::to_integer<unsigned>(cue[0]);
            script.cues.push_back(
                {static_cast<Cue::Kind>((code & ~older_flag) % static_cast<unsigned>(Cue::Kind::count)),
                 (code & older_flag) != 0,
                 {cue.begin() + 1, cue.end()}});
        }
    }
    return script;
}

Bytes input_from(const Script& script) {
    Bytes input = retick::to_bytes(script.setting);
    for (const Cue& cue : script.cues) {
        const auto separator = std::as_bytes(std::span{cue_separator});
        input.insert(input.end(), separator.begin(), separator.end());
        input.push_back(
            static_cast<std::byte>(static_cast<unsigned>(cue.kind) | (cue.is_for_older ? older_flag : 0)));
        input.insert(input.end(), cue.message.begin(), cue.message.end());
    }
    return input;
}

void Mailbox::connect(Mailbox& client) {
    ends_.push_back({&client, client.ends_.size()});
    client.ends_.push_back({this, ends_.size() - 1});
    first_scripted_ = tape_ != nullptr ? first_scripted_ : ends_.size();
    deliver({Cue::Kind::connect, ends_.size() - 1});
    client.deliver({Cue::Kind::connect, client.ends_.size() - 1});
}

void Mailbox::record(Script& script) {
    tape_ = &script;
}

void Mailbox::play(const Cue& cue) {
    if (cue.kind == Cue::Kind::connect) {
        ends_.emplace_back();
        deliver({cue.kind, ends_.size() - 1});
    } else if (const std::size_t back = cue.is_for_older ? 2 : 1; ends_.size() >= first_scripted_ + back) {
        deliver({cue.kind, ends_.size() - back, cue.message});
    }
}

void Mailbox::deliver(Letter letter) {
    if (tape_ != nullptr && letter.connection >= first_scripted_) {
        tape_->cues.push_back({letter.kind, letter.connection + 1 < ends_.size(), letter.message});
    }
    inbox_.push_back(std::move(letter));
}

std::optional<TransportEvent> Mailbox::poll(retick::Time /*now*/) {
    while (!inbox_.empty() && !ends_[inbox_.front().connection].is_open) {
        inbox_.pop_front();
    }
    if (inbox_.empty()) {
        return std::nullopt;
    }
    Letter letter = std::move(inbox_.front());
    inbox_.pop_front();
    current_ = std::move(letter.message);
    TransportEvent event{.connection = ConnectionId{letter.connection},
                         .channel = letter.kind == Cue::Kind::input ? Channel::input : Channel::control,
                         .message = current_};
    if (letter.kind == Cue::Kind::connect) {
        event.kind = TransportEvent::Kind::connected;
    } else if (letter.kind == Cue::Kind::disconnect) {
        event.kind = TransportEvent::Kind::disconnected;
        ends_[letter.connection].is_open = false;
    }
    return event;
}

void Mailbox::post(std::size_t connection, Cue::Kind kind, std::span<const std::byte> message) {
    if (const End& end = ends_.at(connection); end.is_open && end.other != nullptr) {
        end.other->deliver({kind, end.id_there, {message.begin(), message.end()}});
    }
}

void Mailbox::send(ConnectionId connection, Channel channel, std::span<const std::byte> message) {
    post(static_cast<std::size_t>(connection),
         channel == Channel::input ? Cue::Kind::input : Cue::Kind::reliable, message);
}

void Mailbox::disconnect(ConnectionId connection) {
    post(static_cast<std::size_t>(connection), Cue::Kind::disconnect, {});
    ends_[static_cast<std::size_t>(connection)].is_open = false;
}

} // namespace fuzz
