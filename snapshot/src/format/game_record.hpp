// The record that every file starts with.
#pragma once

#include "format/record_reader.hpp"

namespace retick::detail {

Result<Bytes> encode_game_info(const GameInfo& game);
Result<GameInfo> read_game_record(RecordReader& reader);

} // namespace retick::detail
