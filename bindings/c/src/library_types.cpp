#include "library_types.hpp"

#include <retick/content/prefab_id.hpp>
#include <retick/core/button.hpp>
#include <retick/core/culling.hpp>
#include <retick/core/random.hpp>
#include <retick/core/stable_id.hpp>
#include <retick/core/step.hpp>
#include <retick/navigation/agent.hpp>
#include <retick/physics/physics.hpp>

namespace retick::c {
namespace {

template <class... Ts>
constexpr std::array components{&detail::component_info<Ts>...};

constexpr const auto& library_types =
    components<Vec2, Vec3, Cell, Random, Tick, PlayerId, PlayerSet, StableId, Button, Culled, None, PrefabId,
               Transform, Box, Hull, ColliderOptions, Collider, PartOf, Body, Force, Character, JointLimit,
               JointMotor, JointSpring, JointOptions, Joint, ContactBegan, ContactEnded, Agent::Memory,
               Agent>;

} // namespace

const detail::ComponentInfo* find_library_type(std::string_view name) {
    for (const detail::ComponentInfo* const component : library_types) {
        if (component->type->name == name) {
            return component;
        }
    }
    return nullptr;
}

} // namespace retick::c
