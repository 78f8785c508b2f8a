// The command structs that this program reads, so that two builds can compare them before they play.
#pragma once

#include <retick/core/detail/reflect/type_info.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace retick::detail {

struct CommandSignature {
    std::uint32_t name = 0;   ///< The tag that the command's bytes start with.
    std::uint32_t fields = 0; ///< A hash of its fields' names and types.

    friend bool operator==(CommandSignature, CommandSignature) = default;
};

[[nodiscard]] CommandSignature command_signature(const TypeInfo& type);

/// One for each type that the program passes to `Command::as`, whether or not that code has run.
[[nodiscard]] std::vector<CommandSignature> command_signatures();
/// Those types, in the order of their signatures.
[[nodiscard]] std::vector<const TypeInfo*> command_types();

/// Spells out a command of this program whose name `other` has too, but only with other fields. A name that
/// just one side has is no difference: a server may have commands that a client never reads.
[[nodiscard]] std::optional<std::string> find_changed_command(std::span<const CommandSignature> other);

/// Lists a type from the start of the program, or the loading of its shared library, until the end.
class CommandRegistration {
public:
    explicit CommandRegistration(const TypeInfo& type) noexcept;
    CommandRegistration(const CommandRegistration&) = delete;
    CommandRegistration& operator=(const CommandRegistration&) = delete;
    ~CommandRegistration();

private:
    friend class CommandRegistry;

    const TypeInfo* type_;
    CommandRegistration* next_ = nullptr;
};

template <class T>
// NOLINTNEXTLINE(bugprone-dynamic-static-initializers): it registers itself as the program starts
inline CommandRegistration command_registration{type_info_of<T>};

} // namespace retick::detail
