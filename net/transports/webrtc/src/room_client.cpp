#include "room_client.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/net/detail/names.hpp>

#include <algorithm>
#include <utility>

namespace retick::detail {

Result<std::string> parse_rooms_url(std::string_view typed) {
    constexpr std::string_view blanks = " \t\r\n";
    std::string_view text = typed.substr(std::min(typed.find_first_not_of(blanks), typed.size()));
    text = text.substr(0, text.find_last_not_of(blanks) + 1);
    const std::size_t mark = text.find("://");
    const std::string scheme = letters_and_digits(text.substr(0, mark));
    const std::string_view rest = mark != std::string_view::npos ? text.substr(mark + 3) : "";
    const bool is_secure = scheme == "WSS" || scheme == "HTTPS";
    if ((!is_secure && scheme != "WS" && scheme != "HTTP") || rest.empty() || rest.front() == '/' ||
        escape(rest) != rest || rest.find(' ') != std::string_view::npos) {
        return Error{ErrorCode::invalid_argument,
                     '"' + abbreviate(typed) +
                         "\" is not the URL of a room server, such as wss://HOST or ws://HOST:PORT"};
    }
    return (is_secure ? "wss://" : "ws://") + std::string{rest};
}

Result<std::string> parse_room_code(std::string_view typed) {
    std::string code = letters_and_digits(typed);
    const std::string start = '"' + abbreviate(typed) + "\" is not a room code: ";
    if (code.size() != room_code_size && code.size() != room_code_size + 1) {
        return Error{ErrorCode::invalid_argument, start + "it has " + std::to_string(code.size()) +
                                                      " letters and digits, and a code has 6 or 7"};
    }
    if (const std::size_t wrong = code.find_first_not_of(room_code_alphabet); wrong != std::string::npos) {
        return Error{ErrorCode::invalid_argument, start + "no code has the character " + code[wrong]};
    }
    return code;
}

RoomClient::RoomClient(WebRtcPlatform& platform, std::string url, const std::optional<std::string>& code,
                       Time timeout)
    : url_(std::move(url)), socket_(platform.open_socket(url_)), timeout_(timeout), is_hosting_(!code) {
    socket_->send((code ? "join " : "create ") + std::string{room_protocol_version} +
                  (code ? " " + *code : ""));
}

std::optional<RoomClient::Signal> RoomClient::poll(Time now) {
    deadline_ = deadline_.value_or(now + timeout_);
    while (socket_) {
        const std::optional<std::string> text = socket_->receive();
        if (!text) {
            break;
        }
        if (std::optional<Signal> signal = on_message(*text)) {
            return signal;
        }
    }
    if (const std::optional<std::string> closure = socket_ ? socket_->closure() : std::nullopt) {
        fail(ErrorCode::io, (is_seated() ? "the connection to the room server " + url_ + " was lost: "
                                         : "the room server " + url_ + " cannot be reached: ") +
                                printable(*closure));
    } else if (socket_ && !is_seated() && now >= *deadline_) {
        fail(ErrorCode::io, "the room server " + url_ + " did not answer within " + name_of(timeout_));
    }
    return std::nullopt;
}

/// A later server may send other messages, which are ignored.
std::optional<RoomClient::Signal> RoomClient::on_message(std::string_view text) {
    const std::string_view kind = take_word(text);
    if (kind == "signal" || kind == "left") {
        const MemberId from = take_member(text);
        return Signal{from, kind == "signal" ? std::optional<std::string>{text} : std::nullopt};
    }
    if (kind == "room" && self_ == MemberId::none) {
        code_ = shown_room_code(letters_and_digits(take_word(text).substr(0, room_code_size + 1)));
        self_ = take_member(text);
        host_ = take_member(text);
    } else if (kind == "host") {
        host_ = take_member(text);
    } else if (kind == "servers") {
        take_servers(text);
    } else if (kind == "ping") {
        socket_->send("pong");
    } else if (kind == "error") {
        const std::string_view cause = take_word(text);
        fail(cause == "not_found" || cause == "idle" ? ErrorCode::not_found
             : cause == "limit"                      ? ErrorCode::too_large
                                                     : ErrorCode::unsupported,
             printable(text.substr(0, 400)));
    }
    return std::nullopt;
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

void RoomClient::fail(ErrorCode code, std::string message) {
    error_ = {code, std::move(message)};
    socket_.reset();
    code_.clear();
}

void RoomClient::signal(MemberId to, const std::string& payload) {
    if (socket_) {
        socket_->send("signal " + to_string(to) + " " + payload);
    }
}

void RoomClient::set_hosting(bool is_host) {
    if (std::exchange(is_hosting_, is_host) != is_host && socket_) {
        socket_->send(is_host ? "host" : "resign");
    }
}

} // namespace retick::detail
