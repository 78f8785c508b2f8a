// The table that sets retick beside its peers and its targets.
#pragma once

namespace bench {

/// Runs the benchmarks and prints the table as Markdown. False if implementations disagreed on a result.
bool print_ratios();

} // namespace bench
