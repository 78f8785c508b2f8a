#include <retick/core/detail/base/escape.hpp>

#include <array>
#include <bit>

namespace retick::detail {
namespace {

struct Character {
    std::uint32_t code = 0;
    std::size_t size = 0; // 0 if the bytes are not UTF-8
};

Character first_character(std::string_view bytes) {
    const auto lead = static_cast<std::uint8_t>(bytes[0]);
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    if (size == 0) {
        return {lead, 1};
    }
    if (size == 1 || size > 4 || size > bytes.size()) {
        return {};
    }
    std::uint32_t code = lead & (0x7FU >> size);
    for (const char byte : bytes.substr(1, size - 1)) {
        const auto next = static_cast<std::uint8_t>(byte);
        if (std::countl_one(next) != 1) {
            return {};
        }
        code = code << 6U | (next & 0x3FU);
    }
    constexpr std::array<std::uint32_t, 5> lowest{0, 0, 0x80, 0x800, 0x10000};
    const bool is_surrogate = code >= 0xD800 && code < 0xE000;
    return code < lowest[size] || code > 0x10FFFF || is_surrogate ? Character{} : Character{code, size};
}

void append_escaped(std::string& out, std::uint32_t code) {
    if (code == '"' || code == '\\' || code == '\n') {
        out += '\\';
        out += code == '\n' ? 'n' : static_cast<char>(code);
    } else if (code >= ' ' && code <= '~') {
        out += static_cast<char>(code);
    } else if (code < 0x10000) {
        out.append("\\u").append(hex_digits(code, 4));
    } else {
        append_escaped(out, 0xD800 + ((code - 0x10000) >> 10U));
        append_escaped(out, 0xDC00 + (code & 0x3FFU));
    }
}

bool is_control(std::uint32_t code) {
    const bool breaks_or_reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || breaks_or_reorders;
}

} // namespace

std::string escape(std::string_view bytes) {
    std::string out;
    while (!bytes.empty()) {
        const Character character = first_character(bytes);
        if (character.size != 0) {
            append_escaped(out, character.code);
        } else {
            out.append("\\x");
            out.append(hex_digits(static_cast<std::uint8_t>(bytes[0]), 2));
        }
        bytes.remove_prefix(character.size != 0 ? character.size : 1);
    }
    return out;
}

std::string escape_invalid_utf8(std::string_view bytes) {
    std::string out;
    while (!bytes.empty()) {
        const std::size_t size = first_character(bytes).size;
        const std::string_view character = bytes.substr(0, size != 0 ? size : 1);
        out += size != 0 ? std::string{character} : escape(character);
        bytes.remove_prefix(character.size());
    }
    return out;
}

std::string printable(std::string_view bytes) {
    std::string out;
    while (!bytes.empty()) {
        const Character character = first_character(bytes);
        out += character.size == 0 || is_control(character.code) ? "?" : bytes.substr(0, character.size);
        bytes.remove_prefix(character.size != 0 ? character.size : 1);
    }
    return out;
}

std::string_view first_bytes(std::string_view text, std::size_t size) noexcept {
    for (std::size_t back = 1; back <= 3 && back <= size && size < text.size(); ++back) {
        if (first_character(text.substr(size - back)).size > back) {
            return text.substr(0, size - back);
        }
    }
    return text.substr(0, size);
}

std::string abbreviate(std::string_view bytes) {
    constexpr std::size_t longest = 160;
    return escape(first_bytes(bytes, longest)) + (bytes.size() > longest ? "..." : "");
}

std::string hex_digits(std::uint64_t value, std::size_t digits) {
    std::string text(digits, '0');
    for (auto digit = text.rbegin(); digit != text.rend(); ++digit, value >>= 4) {
        *digit = "0123456789abcdef"[value & 15];
    }
    return text;
}

} // namespace retick::detail
