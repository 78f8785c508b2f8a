// Maths that gives the same bits on every platform. It saturates, as C++'s Fixed does.
// NOLINTBEGIN(readability-identifier-naming): this is C

typedef int64_t retick_fixed; ///< In units of 2^-32.
typedef struct retick_vec2 {
    retick_fixed x, y;
} retick_vec2;
typedef struct retick_vec3 {
    retick_fixed x, y, z;
} retick_vec3;
/// The type "retick::Cell".
typedef struct retick_cell {
    int32_t x, y;
} retick_cell;
typedef struct retick_random {
    uint64_t seed, stream, draws;
} retick_random;

#define RETICK_PI INT64_C(13493037705)

RETICK_API retick_fixed retick_fixed_from_double(double value);
RETICK_API retick_fixed retick_add_fixed(retick_fixed a, retick_fixed b);
RETICK_API retick_fixed retick_sub_fixed(retick_fixed a, retick_fixed b);
RETICK_API retick_fixed retick_mul(retick_fixed a, retick_fixed b);
RETICK_API retick_fixed retick_div(retick_fixed a, retick_fixed b);
RETICK_API retick_fixed retick_mul_div(retick_fixed a, retick_fixed b, retick_fixed c);
RETICK_API retick_fixed retick_mod(retick_fixed a, retick_fixed b);
RETICK_API retick_fixed retick_abs(retick_fixed x);
RETICK_API retick_fixed retick_ceil(retick_fixed x);
RETICK_API retick_fixed retick_round(retick_fixed x);
RETICK_API retick_fixed retick_lerp(retick_fixed a, retick_fixed b, retick_fixed t);
RETICK_API retick_fixed retick_sqrt(retick_fixed x);
RETICK_API retick_fixed retick_sin(retick_fixed angle);
RETICK_API retick_fixed retick_cos(retick_fixed angle);
RETICK_API retick_fixed retick_tan(retick_fixed angle);
RETICK_API retick_fixed retick_asin(retick_fixed x);
RETICK_API retick_fixed retick_acos(retick_fixed x);
RETICK_API retick_fixed retick_atan2(retick_fixed y, retick_fixed x);
RETICK_API retick_fixed retick_exp(retick_fixed x);
RETICK_API retick_fixed retick_log(retick_fixed x);
RETICK_API retick_fixed retick_pow(retick_fixed base, retick_fixed exponent);
RETICK_API retick_status retick_parse_fixed(const char* text, retick_fixed* value);

RETICK_API retick_fixed retick_vec2_dot(retick_vec2 a, retick_vec2 b);
RETICK_API retick_fixed retick_vec2_cross(retick_vec2 a, retick_vec2 b);
RETICK_API retick_fixed retick_vec2_length(retick_vec2 v);
RETICK_API retick_vec2 retick_vec2_normalise(retick_vec2 v);
RETICK_API retick_vec2 retick_vec2_rotate(retick_vec2 v, retick_fixed angle);
RETICK_API retick_fixed retick_vec3_dot(retick_vec3 a, retick_vec3 b);
RETICK_API retick_vec3 retick_vec3_cross(retick_vec3 a, retick_vec3 b);
RETICK_API retick_fixed retick_vec3_length(retick_vec3 v);
RETICK_API retick_vec3 retick_vec3_normalise(retick_vec3 v);

/// Whether `a` is shorter than `b`. It is exact at any size.
RETICK_API bool retick_vec2_is_shorter(retick_vec2 a, retick_vec2 b);

// A step fails if it keeps drawing from a copy of one of its world's generators, and never stores the copy.
RETICK_API retick_status retick_random_next(retick_random* random, uint64_t* bits);
/// Both bounds are included. They may be whole numbers, or two of retick_fixed.
RETICK_API retick_status retick_random_between(retick_random* random, int64_t low, int64_t high,
                                               int64_t* drawn);

// NOLINTEND(readability-identifier-naming)
