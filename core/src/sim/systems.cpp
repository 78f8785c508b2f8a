#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/systems.hpp>

#include <algorithm>

namespace retick::detail {

void require_unique_system_name(std::span<const std::string> names, std::string_view name) {
    if (std::find(names.begin(), names.end(), name) != names.end()) {
        fail("two systems are named \"" + std::string{name} + "\"");
    }
}

void notify_system_observer(World& world, std::string_view name) {
    if (SystemObserver* observer = Access::observer(world)) {
        observer->after_system(name, world);
    }
}

} // namespace retick::detail
