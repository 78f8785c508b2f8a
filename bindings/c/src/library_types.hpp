// The library's own types, which a signature may give by name.
#pragma once

#include <retick/core/detail/reflect/component_info.hpp>

namespace retick::c {

/// Null if none has this name. It has the defaults, the enumerators and the release hook of the C++ type.
const detail::ComponentInfo* find_library_type(std::string_view name);

} // namespace retick::c
