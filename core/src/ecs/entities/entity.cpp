#include <retick/core/entity.hpp>

namespace retick {

std::string to_string(Entity entity) {
    if (entity == Entity{}) {
        return "null";
    }
    return "entity " + std::to_string(entity.index) + " (generation " + std::to_string(entity.generation) +
           ")";
}

} // namespace retick
