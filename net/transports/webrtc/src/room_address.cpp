#include "room_address.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/net/detail/room_protocol.hpp>

#include <algorithm>
#include <set>

namespace retick::detail {
namespace {

/// A Chinese or Japanese keyboard types U+FF01 to U+FF5E in place of ASCII.
std::string in_half_width(std::string_view text) {
    std::string narrow;
    while (!text.empty()) {
        const bool is_wide =
            text.size() >= 3 && (text.starts_with("\xef\xbc") || text.starts_with("\xef\xbd"));
        const int ascii = is_wide ? ' ' + ((text[1] & 1) << 6 | (text[2] & 0x3F)) : text[0];
        narrow += static_cast<char>(ascii);
        text.remove_prefix(is_wide ? 3 : 1);
    }
    return narrow;
}

bool has_size_of_a_code(std::string_view code) {
    return code.size() == room_code_size || code.size() == room_code_size + 1;
}

/// Each run of words that has only a code's characters, and as many as a code.
std::set<std::string> codes_in(std::string_view text) {
    std::set<std::string> codes;
    std::string run;
    const auto end_run = [&] {
        if (has_size_of_a_code(run)) {
            codes.insert(run);
        }
        run.clear();
    };
    while (!text.empty()) {
        const std::string word = letters_and_digits(take_word(text));
        if (word.find_first_not_of(room_code_alphabet) != std::string::npos) {
            end_run();
        } else if (has_size_of_a_code(word)) {
            end_run();
            codes.insert(word);
        } else {
            run += word;
        }
    }
    end_run();
    return codes;
}

} // namespace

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
    std::string text = in_half_width(typed);
    text.erase(0, text.rfind('#') + 1); // All of a text without one is kept.
    // A link has the code after one of these, and a label ends with a colon.
    std::replace_if(
        text.begin(), text.end(),
        [](char mark) { return std::string_view{"=&?/:\t\r\n"}.find(mark) != std::string_view::npos; }, ' ');
    const std::set<std::string> codes = codes_in(text);
    if (codes.size() == 1) {
        return *codes.begin();
    }
    const std::string letters = letters_and_digits(text);
    const std::string start = '"' + abbreviate(typed) + "\" is not a room code: ";
    const std::size_t wrong = letters.find_first_not_of(room_code_alphabet);
    if (!codes.empty()) {
        return Error{ErrorCode::invalid_argument, start + "it could be " + shown_room_code(*codes.begin()) +
                                                      " or " + shown_room_code(*codes.rbegin())};
    }
    if (has_size_of_a_code(letters) && wrong != std::string::npos) {
        return Error{ErrorCode::invalid_argument, start + "no code has the character " + letters[wrong]};
    }
    return Error{ErrorCode::invalid_argument, start + "it has " + std::to_string(letters.size()) +
                                                  " letters and digits, and a code has 6 or 7"};
}

} // namespace retick::detail
