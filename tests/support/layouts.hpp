// Runs a parameterised test in each pool layout.
#pragma once

#include <retick/core/schema.hpp>

#include <gtest/gtest.h>

namespace support {

inline const auto both_layouts = testing::Values(retick::PoolLayout::packed, retick::PoolLayout::by_entity);

inline std::string layout_name(const testing::TestParamInfo<retick::PoolLayout>& info) {
    return info.param == retick::PoolLayout::packed ? "Packed" : "ByEntity";
}

} // namespace support
