// A string that keeps its text inside itself, so that it can be a field of a component.
#pragma once

#include <retick/core/inline_vector.hpp>

#include <compare>
#include <iosfwd>
#include <string_view>

namespace retick {

/// Holds up to `Capacity` bytes in any encoding, with no null after them; read them through `view()`. Equal
/// texts have equal hashes whatever the string held before.
///
/// Text is never truncated. Going over the capacity fails to compile for a literal, and is misuse otherwise.
/// For text from a player or a file, use `try_assign` or `try_append`.
template <std::size_t Capacity>
class InlineString {
public:
    constexpr InlineString() = default;
    explicit constexpr InlineString(std::string_view text) { append(text); }

    template <std::size_t Size>
    constexpr InlineString(const char (&literal)[Size]) {
        static_assert(Size - 1 <= Capacity, "retick: this text is too long for the InlineString");
        const std::string_view text{literal, Size};
        append(text.substr(0, text.find('\0')));
    }

    [[nodiscard]] static constexpr std::size_t capacity() noexcept { return Capacity; }
    [[nodiscard]] constexpr std::size_t size() const noexcept { return bytes_.size(); }
    [[nodiscard]] constexpr bool empty() const noexcept { return bytes_.empty(); }

    /// Valid for as long as this string stays where it is.
    [[nodiscard]] constexpr std::string_view view() const noexcept { return {bytes_.data(), size()}; }
    constexpr operator std::string_view() const noexcept { return view(); }

    constexpr void clear() noexcept { bytes_.clear(); }

    constexpr void assign(std::string_view text) {
        if (text.size() > Capacity) [[unlikely]] {
            detail::fail_capacity("InlineString", text.size(), Capacity);
        }
        // In place, since a temporary may not fit on the stack. The rest is zeroed, as in a new string.
        clear();
        append(text);
        bytes_.resize(Capacity, '\0');
        bytes_.resize(text.size(), '\0');
    }

    constexpr void append(std::string_view text) {
        if (!try_append(text)) [[unlikely]] {
            detail::fail_capacity("InlineString", size() + text.size(), Capacity);
        }
    }

    /// False, with nothing changed, if the text does not fit.
    [[nodiscard]] constexpr bool try_assign(std::string_view text) {
        const bool fits = text.size() <= Capacity;
        if (fits) {
            assign(text);
        }
        return fits;
    }

    /// False, with nothing changed, if the text does not fit.
    [[nodiscard]] constexpr bool try_append(std::string_view text) {
        const bool fits = text.size() <= Capacity - size();
        if (fits) {
            bytes_.append({text.data(), text.size()});
        }
        return fits;
    }

    /// Bytes compare as unsigned, whatever the sign of `char`.
    constexpr auto operator<=>(std::string_view other) const noexcept { return view().compare(other) <=> 0; }
    constexpr bool operator==(std::string_view other) const noexcept { return view() == other; }

    template <std::size_t Other>
    constexpr auto operator<=>(const InlineString<Other>& other) const noexcept {
        return *this <=> other.view();
    }

    template <std::size_t Other>
    constexpr bool operator==(const InlineString<Other>& other) const noexcept {
        return view() == other.view();
    }

private:
    InlineVector<char, Capacity> bytes_;
};

template <class Traits, std::size_t Capacity>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                             const InlineString<Capacity>& text) {
    return out << text.view();
}

template <std::size_t Capacity>
struct detail::Describe<InlineString<Capacity>> {
    static constexpr TypeInfo info =
        container_info<InlineString<Capacity>>(TypeKind::string, type_info_of<char>, Capacity,
                                               type_info_of<InlineVector<char, Capacity>>.items_offset);
};

} // namespace retick
