// What the room server and its clients share. A message is words between single spaces.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace retick::detail {

inline constexpr std::string_view room_protocol_version = "1";
inline constexpr std::size_t max_room_message_size = 16'384;

/// Has no two that look alike, and of the letters that rhyme with B or with M only a few.
inline constexpr std::string_view room_code_alphabet = "ACFHJKLMQRTUVWXY234679";
inline constexpr std::size_t room_code_size = 6;

/// Counted from 1 in each room, and never reused there.
enum class MemberId : std::uint32_t { none };

inline std::string to_string(MemberId member) {
    return std::to_string(static_cast<std::uint32_t>(member));
}

inline std::string_view take_word(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(word.size() + (word.size() < text.size() ? 1 : 0));
    return word;
}

/// 0 if the word is not such a number.
template <class Number>
Number take_number(std::string_view& text) {
    const std::string_view word = take_word(text);
    Number number = 0;
    return std::from_chars(word.data(), word.data() + word.size(), number).ptr == word.data() + word.size()
               ? number
               : 0;
}

inline MemberId take_member(std::string_view& text) {
    return MemberId{take_number<std::uint32_t>(text)};
}

/// In upper case. This is how a code is read, however it was typed.
inline std::string letters_and_digits(std::string_view typed) {
    std::string code;
    for (const char letter : typed) {
        if ((letter >= '0' && letter <= '9') || (letter >= 'A' && letter <= 'Z')) {
            code += letter;
        } else if (letter >= 'a' && letter <= 'z') {
            code += static_cast<char>(letter - 'a' + 'A');
        }
    }
    return code;
}

/// With a hyphen before the last three.
inline std::string shown_room_code(std::string code) {
    return code.size() > 3 ? code.insert(code.size() - 3, 1, '-') : code;
}

} // namespace retick::detail
