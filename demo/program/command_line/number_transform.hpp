// Reads numbers as people type them: "100", "100ms", "0.1 s", "5%", "10k", "10,000".
#pragma once

#include <CLI/CLI.hpp>

#include <cstdint>
#include <map>
#include <string>

namespace demo {

/// The units that an option accepts. A number without a unit has the factor 1. "%" is looked up as
/// "percent", and "/s" as "ps".
struct Units {
    std::map<std::string, std::int64_t> factors;
    bool case_sensitive = false;
    /// Follows the range in an error message.
    std::string hint;
};

/// A transform that rewrites a number from `low` to `high` in plain decimal digits, and refuses anything
/// else. `Number` is `int`, `std::int64_t`, `std::uint64_t` or `double`.
template <class Number>
CLI::Validator number_in_range(Number low, Number high, const Units& units = {});

} // namespace demo
