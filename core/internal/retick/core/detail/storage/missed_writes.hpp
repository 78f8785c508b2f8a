// Finds writes that change tracking cannot see: those through a reference from before a snapshot. Each check
// fails on one, and names the value.
#pragma once

#include <retick/core/detail/storage/storage.hpp>

#include <string>

namespace retick::detail {

/// Compares all of a world with a copy that has just been made of it.
void check_whole_copy(const Storage& world, const Storage& copy);

/// Compares the next part in turn, whose size is in proportion to the bytes that were `copied`.
void check_part_of_copy(const Storage& world, const Storage& copy, std::size_t copied);

[[nodiscard]] std::string name_of_value(const Storage& world, ColumnId column,
                                        std::optional<std::uint32_t> position);
[[noreturn]] void fail_missed_write(const std::string& subject);

/// A snapshot that has read or written this many bytes may check so many more.
constexpr std::int64_t check_allowance(std::size_t bytes) {
    return static_cast<std::int64_t>(128 + bytes / 256);
}

} // namespace retick::detail
