// Reads a decimal number into fixed point exactly, for literals at compile time and for text at run time.
#pragma once

#include <retick/core/detail/math/int128.hpp>

#include <string_view>

namespace retick::detail {

struct Decimal {
    enum class Outcome : std::uint8_t { ok, malformed, out_of_range };

    Outcome outcome = Outcome::malformed;
    std::int64_t raw = 0;
};

class DecimalReader {
public:
    /// A `separator` may stand between two digits.
    constexpr DecimalReader(std::string_view text, std::string_view separator) noexcept
        : rest_(text), separator_(separator) {}

    constexpr Decimal read() noexcept {
        const bool negative = take_sign();
        const Digits whole = take_digits();
        const Digits fraction = take(".") ? take_digits() : Digits{};
        const std::int64_t exponent = take("eE") ? take_exponent() : 0;
        if (!valid_ || !rest_.empty() || whole.count + fraction.count == 0) {
            return {};
        }
        add_digits(fraction.text, exponent - fraction.count);
        add_digits(whole.text, exponent);
        move_to_place(0);

        const UInt128 absolute = (UInt128{whole_} << 32) + (fraction_ + 1) / 2;
        if (absolute > magnitude(negative ? INT64_MIN : INT64_MAX)) {
            return {Decimal::Outcome::out_of_range};
        }
        return {Decimal::Outcome::ok, with_sign(low_word(absolute), negative)};
    }

private:
    struct Digits {
        std::string_view text;
        std::int64_t count = 0;
    };

    /// No digit beyond this power of ten, either way, can be part of a value or change its rounding.
    static constexpr std::int64_t max_place = 40;

    static constexpr bool is_digit(char letter) noexcept { return letter >= '0' && letter <= '9'; }

    constexpr bool take(std::string_view any_of) noexcept {
        const bool found = !rest_.empty() && any_of.find(rest_.front()) != std::string_view::npos;
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    constexpr bool take_sign() noexcept { return !take("+") && take("-"); }

    constexpr Digits take_digits() noexcept {
        Digits digits{rest_};
        for (; take("0123456789"); take(separator_)) {
            ++digits.count;
        }
        digits.text.remove_suffix(rest_.size());
        return digits;
    }

    constexpr std::int64_t take_exponent() noexcept {
        const bool negative = take_sign();
        const Digits digits = take_digits();
        valid_ = digits.count != 0;
        std::int64_t exponent = 0;
        for (const char letter : digits.text) {
            if (is_digit(letter) && exponent < INT64_MAX / 100) {
                exponent = exponent * 10 + (letter - '0');
            }
        }
        return negative ? -exponent : exponent;
    }

    /// `place` is the power of ten of the last digit. Digits must come from the least significant upwards.
    constexpr void add_digits(std::string_view text, std::int64_t place) noexcept {
        for (; !text.empty(); text.remove_suffix(1)) {
            if (is_digit(text.back())) {
                add_digit(static_cast<std::uint64_t>(text.back() - '0'), place++);
            }
        }
    }

    constexpr void add_digit(std::uint64_t digit, std::int64_t place) noexcept {
        if (place >= 0) {
            for (; place > 0 && digit != 0 && digit <= UINT32_MAX; --place) {
                digit *= 10;
            }
            whole_ = whole_ > UINT32_MAX ? whole_ : whole_ + digit;
        } else if (place > -max_place) {
            move_to_place(place);
            fraction_ += digit << 33;
        }
    }

    /// Rounding down at each step gives what rounding down once would, so the fraction is exact.
    constexpr void move_to_place(std::int64_t place) noexcept {
        for (; place_ < place; ++place_) {
            fraction_ /= 10;
        }
    }

    std::string_view rest_;
    std::string_view separator_;
    bool valid_ = true;
    std::uint64_t whole_ = 0;    // stops growing once it is out of range
    std::uint64_t fraction_ = 0; // in units of 10^place_ / 2^33: the extra bit decides the rounding
    std::int64_t place_ = -max_place;
};

} // namespace retick::detail
