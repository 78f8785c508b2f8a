#include "room_client.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/net/detail/names.hpp>
#include <retick/net/session_options.hpp>

#include <algorithm>
#include <utility>

namespace retick::detail {
namespace {

/// A connection can die without closing, as when a phone changes networks.
constexpr Time silence_before_a_probe = std::chrono::seconds{15};
constexpr Time shortest_backoff = std::chrono::milliseconds{100};
constexpr Time longest_backoff = std::chrono::seconds{4};

} // namespace

RoomClient::RoomClient(WebRtcPlatform& platform, std::string url, const std::optional<std::string>& code,
                       Time timeout)
    : platform_(platform), url_(std::move(url)), timeout_(timeout), is_hosting_(!code) {
    dial(code ? "join" : "create", code ? " " + *code : "");
}

void RoomClient::dial(std::string_view request, const std::string& details) {
    socket_ = platform_.open_socket(url_);
    socket_->send(std::string{request} + " " + std::string{room_protocol_version} + details);
    answer_due_.reset();
    next_dial_.reset();
}

std::optional<RoomClient::Signal> RoomClient::poll(Time now) {
    if (next_dial_ && now >= *next_dial_) {
        dial("return", " " + code_ + " " + to_string(self_) + " " + keys_);
    }
    while (socket_) {
        const std::optional<std::string> text = socket_->receive();
        if (!text) {
            watch_connection(now);
            break;
        }
        if (std::optional<Signal> signal = on_message(*text, now); signal && signal->from != self_) {
            return signal;
        }
    }
    return std::nullopt;
}

void RoomClient::watch_connection(Time now) {
    if (const std::optional<std::string> closure = socket_->closure()) {
        on_lost("cannot be reached: " + printable(*closure), now);
    } else if (answer_due_ && now >= *answer_due_) {
        on_lost("did not answer within " + name_of(timeout_), now);
    } else if (!answer_due_ && !is_seated_) {
        answer_due_ = now + timeout_;
    } else if (!answer_due_ && now - last_heard_ >= silence_before_a_probe) {
        signal(self_, "probe");
        answer_due_ = now + timeout_;
        backoff_ = {};
    }
}

/// A later server may send other messages, which are ignored.
std::optional<RoomClient::Signal> RoomClient::on_message(std::string_view text, Time now) {
    const std::string_view kind = take_word(text);
    last_heard_ = now;
    if (is_seated_ || kind == "room") {
        answer_due_.reset();
    }
    if (kind == "signal" || kind == "left") {
        const MemberId from = take_member(text);
        return Signal{from, kind == "signal" ? std::optional<std::string>{text} : std::nullopt};
    }
    if (kind == "room" && !is_seated_) {
        take_seat(text);
    } else if (kind == "host") {
        host_ = take_member(text);
    } else if (kind == "servers") {
        take_servers(text);
    } else if (kind == "ping") {
        socket_->send("pong");
    } else if (kind == "error") {
        on_refusal(text, now);
    }
    return std::nullopt;
}

void RoomClient::take_seat(std::string_view text) {
    code_ = letters_and_digits(take_word(text).substr(0, room_code_size + 1));
    self_ = take_member(text);
    host_ = take_member(text);
    keys_ = escape(text.substr(0, 100));
    is_seated_ = true;
    error_.reset();
    if (is_hosting_ != (host_ == self_)) {
        send_role();
    }
}

void RoomClient::take_servers(std::string_view text) {
    constexpr std::size_t max_servers = 8;
    ice_.user = printable(take_word(text));
    ice_.password = printable(take_word(text));
    ice_.servers.clear();
    while (!text.empty() && ice_.servers.size() < max_servers) {
        ice_.servers.push_back(
            {take_word(text) == "turn", escape(take_word(text)), take_number<std::uint16_t>(text)});
    }
}

void RoomClient::on_refusal(std::string_view text, Time now) {
    const std::string_view cause = take_word(text);
    const std::string message = printable(first_bytes(text, 400));
    if (cause == "limit" && !is_seated_ && self_ != MemberId::none) {
        return on_lost("refuses it for now: " + message, now);
    }
    fail(cause == "not_found" || cause == "idle" ? ErrorCode::not_found
         : cause == "limit"                      ? ErrorCode::too_large
                                                 : ErrorCode::unsupported,
         message);
}

void RoomClient::on_lost(const std::string& why, Time now) {
    if (self_ == MemberId::none) {
        return fail(ErrorCode::io, "the room server " + url_ + " " + why);
    }
    if (!std::exchange(is_seated_, false)) {
        error_ = {ErrorCode::io, "the connection to the room server " + url_ + " was lost, and it " + why};
    }
    socket_.reset();
    // After a restart of the server, its clients must not all come at once.
    backoff_ = std::clamp(2 * backoff_, shortest_backoff, longest_backoff);
    next_dial_ = now + backoff_ / 2 + Time{static_cast<Time::rep>(system_entropy() >> 1U)} % backoff_;
}

void RoomClient::fail(ErrorCode code, std::string message) {
    error_ = {code, std::move(message)};
    socket_.reset();
    is_seated_ = false;
}

void RoomClient::signal(MemberId to, const std::string& payload) {
    if (socket_) {
        socket_->send("signal " + to_string(to) + " " + payload);
    }
}

void RoomClient::set_hosting(bool is_host) {
    if (std::exchange(is_hosting_, is_host) != is_host && is_seated_) {
        send_role();
    }
}

void RoomClient::send_role() {
    socket_->send(is_hosting_ ? "host" : "resign");
}

} // namespace retick::detail
