// What each *_fuzz.cpp defines. A crash, a sanitizer's report or a call of the failure handler is a finding.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace fuzz {

using Bytes = std::vector<std::byte>;

/// The inputs to start from.
std::vector<Bytes> seeds();

void run(std::span<const std::byte> input);

} // namespace fuzz
