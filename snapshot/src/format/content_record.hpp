// The names and hashes of the content that a match was played with.
#pragma once

#include "format/record_reader.hpp"

#include <retick/core/step.hpp>

namespace retick::detail {

/// Empty if the simulation's assets hold no content.
[[nodiscard]] Bytes encode_content(const Simulation& simulation);

/// What has changed or gone since the record was written, and then what is new, in words for a person.
Result<std::vector<std::string>> compare_content(const RecordReader& reader, const RecordHeader& record,
                                                 const Simulation& simulation);

} // namespace retick::detail
