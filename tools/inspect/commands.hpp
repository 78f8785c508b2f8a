// What retick-inspect does with the files that it has opened.
#pragma once

#include "inspected_file.hpp"
#include "printer.hpp"

#include <retick/snapshot/diff.hpp>

namespace retick::inspect {

struct CommandOptions {
    Notation notation = Notation::text;
    std::optional<Tick> tick; // chooses among a replay's worlds
    std::size_t max_differences = 100;
    DiffLabels labels;
};

Result<> print_info(const InspectedFile& file, const CommandOptions& options, std::ostream& out);
Result<> print_dump(const InspectedFile& file, const CommandOptions& options, std::ostream& out);
/// Returns whether the two are equal.
Result<bool> print_diff(const InspectedFile& first, const InspectedFile& second,
                        const CommandOptions& options, std::ostream& out);

} // namespace retick::inspect
