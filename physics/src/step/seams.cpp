#include "step/seams.hpp"

namespace retick::detail {
namespace {

/// From the body to what is at rest.
Point inward_normal(const SolverContact& contact) {
    return contact.b == 0 ? contact.normal : -contact.normal;
}

/// On what is at rest, from the body's centre.
Vec2 surface_point(const SolverContact& contact, const SolverContact::Spot& spot) {
    return from_raw(contact.b == 0 ? spot.from_a : spot.from_b) +
           from_direction(inward_normal(contact)) * Fixed::from_raw(spot.distance / 2);
}

bool lies_behind(const SolverContact& hidden, const SolverContact& shield) {
    const Vec2 surface = surface_point(shield, shield.spots[0]);
    return std::all_of(hidden.spots.begin(), hidden.spots.begin() + static_cast<std::ptrdiff_t>(hidden.count),
                       [&](const SolverContact::Spot& spot) {
                           return dot(from_direction(inward_normal(shield)),
                                      surface_point(hidden, spot) - surface) >= -hidden.scale / 2048;
                       });
}

} // namespace

void Seams::smooth(std::span<SolverContact> contacts) {
    constexpr std::int64_t same_normal = unit_length - (unit_length >> 16);
    std::sort(touches_.begin(), touches_.end());
    for (auto first = touches_.begin(), end = first; first != touches_.end(); first = end) {
        end =
            std::find_if(first, touches_.end(), [&](const auto& each) { return each.first != first->first; });
        for (auto own = first; own != end; ++own) {
            SolverContact& contact = contacts[own->second];
            contact.is_shielded = std::any_of(first, end, [&](const auto& other) {
                const SolverContact& shield = contacts[other.second];
                return !shield.is_shielded &&
                       along(inward_normal(contact), inward_normal(shield)) < same_normal &&
                       lies_behind(contact, shield) &&
                       (shield.spots[0].distance <= contact.spots[0].distance ||
                        !lies_behind(shield, contact));
            });
        }
    }
}

} // namespace retick::detail
