// Types and filters that are described at run time.
#pragma once

#include "worlds.hpp"

#include <retick/core/detail/ecs/schema_spec.hpp>
#include <retick/core/run_loop.hpp>

#include <vector>

// NOLINTBEGIN(readability-identifier-naming): retick.h names these
/// A pointer to `info` is also a pointer to the type.
struct retick_type {
    retick::detail::TypeInfo info;
    retick::detail::ComponentInfo component;
    retick::detail::ComponentInfo singleton;
    bool has_invalid_values; ///< It has a bool or an inline container.
    std::string signature;
};

struct retick_filter {
    std::vector<retick_term> terms;
    retick::detail::FilterSpec spec;
    bool writes_lists = false;
};
// NOLINTEND(readability-identifier-naming)

namespace retick::c {

/// It refuses a type that has no name.
const retick_type& struct_at(const retick_type* type);
/// `retick::None` for null.
const retick_type& input_type_at(const retick_type* type);

void require_size(const retick_type& type, std::size_t size);
/// It refuses values that a save could not hold.
void require_valid(const retick_type& type, std::span<const std::byte> values);

/// For an input, a command or an event. The result is valid until this thread's next call.
std::span<const std::byte> pack_standalone(const retick_type& type, const void* value, std::size_t size);
void unpack_standalone(const retick_type& type, std::span<const std::byte> packed, void* value,
                       std::size_t size);
/// With a null type, the bytes themselves.
std::vector<std::byte> command_bytes(const retick_type* type, const void* value, std::size_t size);

ComponentId component_in(const World& world, const retick_type* type);
ComponentId singleton_in(const World& world, const retick_type* type);
AnyFilter find_filter(const World& world, const retick_filter* filter);

} // namespace retick::c
