#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/systems.hpp>

#include <algorithm>

namespace retick::detail {

void require_new_system(std::span<const std::string> names, std::string_view name) {
    if (std::find(names.begin(), names.end(), name) != names.end()) {
        fail("two systems are named \"" + std::string{name} + "\"");
    }
}

void report_system(World& world, std::string_view name) {
    if (SystemObserver* observer = Access::observer(world)) {
        observer->after_system(name, world);
    }
}

} // namespace retick::detail
