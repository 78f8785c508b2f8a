// Fixed-point numbers and random draws.
#include "boundary.hpp"
#include "steps.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/fixed_text.hpp>
#include <retick/core/math.hpp>
#include <retick/core/random.hpp>
#include <retick/core/vec.hpp>

#include <bit>

namespace retick::c {
namespace {

static_assert(RETICK_PI == pi.raw());

Fixed from_c(retick_fixed raw) {
    return Fixed::from_raw(raw);
}
Vec2 from_c(retick_vec2 v) {
    return {from_c(v.x), from_c(v.y)};
}
Vec3 from_c(retick_vec3 v) {
    return {from_c(v.x), from_c(v.y), from_c(v.z)};
}
retick_vec3 vector_to_c(Vec3 v) {
    return {v.x.raw(), v.y.raw(), v.z.raw()};
}
retick_vec2 vector_to_c(Vec2 v) {
    return {v.x.raw(), v.y.raw()};
}

template <class Number>
retick_status draw(retick_random* state, Number* drawn, const auto& from) {
    return guarded([&] {
        auto random = std::bit_cast<Random>(need(state, "the generator"));
        need(drawn, "the result") = from(random);
        if (current_step != nullptr && !detail::Access::storage(current_step->world).holds(state)) {
            current_step->draws.note(std::bit_cast<Random>(*state), random);
        }
        *state = std::bit_cast<retick_random>(random);
    });
}

} // namespace
} // namespace retick::c

using namespace retick;
using namespace retick::c;

retick_fixed retick_fixed_from_double(double value) {
    return Fixed::from_double(value).raw();
}

retick_fixed retick_add_fixed(retick_fixed a, retick_fixed b) {
    return (from_c(a) + from_c(b)).raw();
}

retick_fixed retick_sub_fixed(retick_fixed a, retick_fixed b) {
    return (from_c(a) - from_c(b)).raw();
}

retick_fixed retick_mul(retick_fixed a, retick_fixed b) {
    return (from_c(a) * from_c(b)).raw();
}

retick_fixed retick_div(retick_fixed a, retick_fixed b) {
    return (from_c(a) / from_c(b)).raw();
}

retick_fixed retick_mul_div(retick_fixed a, retick_fixed b, retick_fixed c) {
    return mul_div(from_c(a), from_c(b), from_c(c)).raw();
}

retick_fixed retick_mod(retick_fixed a, retick_fixed b) {
    return (from_c(a) % from_c(b)).raw();
}

retick_fixed retick_abs(retick_fixed x) {
    return retick::abs(from_c(x)).raw();
}

retick_fixed retick_ceil(retick_fixed x) {
    return retick::ceil(from_c(x)).raw();
}

retick_fixed retick_round(retick_fixed x) {
    return retick::round(from_c(x)).raw();
}

retick_fixed retick_lerp(retick_fixed a, retick_fixed b, retick_fixed t) {
    return retick::lerp(from_c(a), from_c(b), from_c(t)).raw();
}

retick_fixed retick_sqrt(retick_fixed x) {
    return retick::sqrt(from_c(x)).raw();
}

retick_fixed retick_sin(retick_fixed angle) {
    return retick::sin(from_c(angle)).raw();
}

retick_fixed retick_cos(retick_fixed angle) {
    return retick::cos(from_c(angle)).raw();
}

retick_fixed retick_tan(retick_fixed angle) {
    return retick::tan(from_c(angle)).raw();
}

retick_fixed retick_asin(retick_fixed x) {
    return retick::asin(from_c(x)).raw();
}

retick_fixed retick_acos(retick_fixed x) {
    return retick::acos(from_c(x)).raw();
}

retick_fixed retick_exp(retick_fixed x) {
    return retick::exp(from_c(x)).raw();
}

retick_fixed retick_log(retick_fixed x) {
    return retick::log(from_c(x)).raw();
}

retick_fixed retick_atan2(retick_fixed y, retick_fixed x) {
    return retick::atan2(from_c(y), from_c(x)).raw();
}

retick_fixed retick_pow(retick_fixed base, retick_fixed exponent) {
    return retick::pow(from_c(base), from_c(exponent)).raw();
}

retick_fixed retick_vec2_dot(retick_vec2 a, retick_vec2 b) {
    return dot(from_c(a), from_c(b)).raw();
}

retick_fixed retick_vec2_cross(retick_vec2 a, retick_vec2 b) {
    return cross(from_c(a), from_c(b)).raw();
}

retick_fixed retick_vec2_length(retick_vec2 v) {
    return length(from_c(v)).raw();
}

retick_vec2 retick_vec2_normalise(retick_vec2 v) {
    return vector_to_c(normalise(from_c(v)));
}

retick_vec2 retick_vec2_rotate(retick_vec2 v, retick_fixed angle) {
    return vector_to_c(rotate(from_c(v), from_c(angle)));
}

bool retick_vec2_is_shorter(retick_vec2 a, retick_vec2 b) {
    return is_shorter(from_c(a), from_c(b));
}

retick_fixed retick_vec3_dot(retick_vec3 a, retick_vec3 b) {
    return dot(from_c(a), from_c(b)).raw();
}

retick_vec3 retick_vec3_cross(retick_vec3 a, retick_vec3 b) {
    return vector_to_c(cross(from_c(a), from_c(b)));
}

retick_fixed retick_vec3_length(retick_vec3 v) {
    return length(from_c(v)).raw();
}

retick_vec3 retick_vec3_normalise(retick_vec3 v) {
    return vector_to_c(normalise(from_c(v)));
}

retick_status retick_parse_fixed(const char* text, retick_fixed* value) {
    return guarded([&] { need(value, "the result") = unwrap(parse_fixed(&need(text, "the text"))).raw(); });
}

retick_status retick_random_next(retick_random* random, uint64_t* bits) {
    return draw(random, bits, [](Random& generator) { return generator.next(); });
}

retick_status retick_random_between(retick_random* random, int64_t low, int64_t high, int64_t* drawn) {
    return draw(random, drawn, [&](Random& generator) { return generator.between(low, high); });
}
