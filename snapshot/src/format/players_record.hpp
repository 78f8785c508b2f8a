// The optional record that says who was playing in the world that follows it.
#pragma once

#include "format/record_reader.hpp"

#include <retick/core/world.hpp>

namespace retick::detail {

/// No bytes if nobody was, in which case the record is left out.
[[nodiscard]] Bytes encode_players(const World& world);

Result<WorldOrigin> read_players_record(const RecordReader& reader,
                                        const std::optional<RecordHeader>& record);

} // namespace retick::detail
