// A set of component types.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace retick {

/// How many components, tags and singletons one schema can hold together.
inline constexpr std::size_t max_component_types = 512;

/// A set of one schema's components and tags. `World::mask` gives an entity's, and `Schema::mask` one to
/// compare it with.
class ComponentMask {
public:
    [[nodiscard]] bool contains_all(const ComponentMask& other) const noexcept {
        return (*this & other) == other;
    }
    [[nodiscard]] bool contains_any(const ComponentMask& other) const noexcept {
        return (*this & other) != ComponentMask{};
    }

    friend bool operator==(const ComponentMask&, const ComponentMask&) = default;

private:
    friend class Schema;
    friend class World;

    ComponentMask operator&(ComponentMask other) const noexcept {
        for (std::size_t i = 0; i < words_.size(); ++i) {
            other.words_[i] &= words_[i];
        }
        return other;
    }

    std::array<std::uint32_t, max_component_types / 32> words_{};
};

} // namespace retick
