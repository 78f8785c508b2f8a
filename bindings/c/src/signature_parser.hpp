// Reads a signature, and lays its type out as a C compiler would.
#pragma once

#include <retick/core/detail/reflect/type_info.hpp>

#include <deque>
#include <string>
#include <vector>

namespace retick::c {

/// It owns the parts of the type, and throws for a text that is not a signature.
class ParsedSignature {
public:
    explicit ParsedSignature(std::string_view text);
    ParsedSignature(const ParsedSignature&) = delete;
    ParsedSignature& operator=(const ParsedSignature&) = delete;
    ~ParsedSignature() = default;

    [[nodiscard]] const detail::TypeInfo& type() const noexcept { return *type_; }

private:
    const detail::TypeInfo& read_type(int depth);
    const detail::TypeInfo& read_shape(int depth);
    detail::TypeInfo read_enumerators(detail::TypeInfo type);
    detail::TypeInfo read_default(detail::TypeInfo type);
    detail::TypeInfo read_struct(std::string_view name, int depth);
    detail::TypeInfo read_container(std::string_view kind, int depth);
    std::string_view read_name(bool is_qualified);
    bool skip(char mark);
    void expect(char mark);
    void skip_spaces();
    [[nodiscard]] std::uint32_t checked_size(std::uint64_t size) const;
    [[noreturn]] void refuse(const std::string& problem) const;

    std::string text_;
    std::string_view rest_;
    std::deque<detail::TypeInfo> types_;
    std::deque<std::vector<detail::FieldInfo>> fields_;
    std::deque<std::vector<detail::Enumerator>> enumerators_;
    std::deque<std::vector<std::byte>> defaults_;
    const detail::TypeInfo* type_;
};

/// The signature that gives this type, with its enumerators and its defaults.
std::string full_signature(const detail::TypeInfo& type);

} // namespace retick::c
