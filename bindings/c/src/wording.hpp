// The C++ libraries give advice in the names of C++, which no caller of this one can follow.
#pragma once

#include <string>
#include <string_view>

namespace retick::c {

/// An option or a function is then named as `track_entities` is here, which a binding may spell in its own
/// way.
std::string without_cpp_names(std::string_view message);

} // namespace retick::c
