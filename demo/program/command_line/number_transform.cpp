// CLI11's conversions are not used for the number itself: they accept "nan", and read "010" as eight.
#include "program/command_line/number_transform.hpp"

#include <charconv>
#include <cmath>
#include <optional>
#include <regex>

namespace demo {
namespace {

template <class Number>
std::optional<Number> parse_plain(std::string_view text) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional{value} : std::nullopt;
}

/// CLI11 takes only letters in a unit.
std::string in_letters(const std::string& unit) {
    if (unit.ends_with("/s")) {
        return unit.substr(0, unit.size() - 2) + "ps";
    }
    return unit == "%" ? "percent" : unit;
}

std::optional<double> factor_of(const std::string& unit, const Units& units) {
    using CLI::AsNumberWithUnit;
    const AsNumberWithUnit apply_unit{units.factors, units.case_sensitive
                                                         ? AsNumberWithUnit::CASE_SENSITIVE
                                                         : AsNumberWithUnit::CASE_INSENSITIVE};
    // The transform keeps only six digits of a real number, so it is applied to 1 and not to the number.
    std::string text = "1" + in_letters(unit);
    try {
        return apply_unit(text).empty() ? parse_plain<double>(text) : std::nullopt;
    } catch (const CLI::ValidationError&) {
        return std::nullopt; // The caller's message names the option's range and units.
    }
}

/// Removes thousands separators, and turns a decimal comma into a point. Throws if a mark could be either.
std::string without_separators(std::string number, bool may_have_fraction) {
    static const std::regex one_mark{R"([1-9]\d{0,2}([.,])\d{3})"};
    static const std::regex grouped{R"([1-9]\d{0,2}([.,_' ])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?)"};
    std::smatch parts;
    if (std::regex_match(number, parts, one_mark)) {
        const bool is_point = parts[1] == ".";
        if (is_point != may_have_fraction) {
            throw CLI::ValidationError{"\"" + number +
                                       "\" is ambiguous: write it with no thousands separator" +
                                       (may_have_fraction ? ", or with a decimal point" : "")};
        }
        std::erase(number, ',');
    } else if (std::regex_match(number, parts, grouped)) {
        std::erase(number, parts.str(1)[0]);
    }
    std::ranges::replace(number, ',', '.');
    return number;
}

template <class Number>
std::optional<Number> from_real(double value) {
    if constexpr (std::is_integral_v<Number>) {
        constexpr double max_exact = 0x1p52;
        // Printing rounds away the error of a product such as 1.1 * 1000.
        const std::string text = std::to_string(value);
        const std::size_t point = text.rfind(".000000");
        return value <= max_exact && point != std::string::npos ? parse_plain<Number>(text.substr(0, point))
                                                                : std::nullopt;
    } else {
        return value;
    }
}

template <class Number>
std::optional<Number> parse_number(const std::string& text, const Units& units) {
    if (const auto plain = parse_plain<Number>(text)) {
        return plain;
    }
    constexpr std::size_t max_length = 100; // std::regex uses stack for each character.
    static const std::regex number_and_unit{
        R"(\s*\+?([\d.,_' ]*\d(?:[eE][-+]?\d+)?)\s*([A-Za-z]*(?:/s)?|%)\s*)"};
    static const std::regex no_break_space{"\xC2\xA0|\xE2\x80\xAF"};
    const std::string spaced = std::regex_replace(text, no_break_space, " ");
    std::smatch parts;
    if (text.size() > max_length || !std::regex_match(spaced, parts, number_and_unit)) {
        return std::nullopt;
    }
    const std::string unit = parts[2];
    const std::string number = without_separators(parts[1], !std::is_integral_v<Number> || !unit.empty());
    if (const auto plain = parse_plain<Number>(number); plain && unit.empty()) {
        return plain;
    }
    const auto real = parse_plain<double>(number);
    const auto factor = factor_of(unit, units);
    return real && factor ? from_real<Number>(*real * *factor) : std::nullopt;
}

} // namespace

template <class Number>
CLI::Validator number_in_range(Number low, Number high, const Units& units) {
    const auto transform = [=](std::string& text) -> std::string {
        const auto value = parse_number<Number>(text, units);
        if (value && *value >= low && *value <= high) {
            text = std::to_string(*value);
            return "";
        }
        std::ostringstream error;
        error << '"' << text << "\" is not a " << (std::is_integral_v<Number> ? "whole " : "")
              << "number from " << low << " to " << high << units.hint;
        return error.str();
    };
    return {transform, ""};
}

template CLI::Validator number_in_range(int, int, const Units&);
template CLI::Validator number_in_range(std::int64_t, std::int64_t, const Units&);
template CLI::Validator number_in_range(std::uint64_t, std::uint64_t, const Units&);
template CLI::Validator number_in_range(double, double, const Units&);

} // namespace demo
