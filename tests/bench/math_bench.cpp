// Each function of Fixed beside that of float, over arrays of random arguments.
#include <retick/core/math.hpp>
#include <retick/core/random.hpp>
#include <retick/core/vec.hpp>

#include <benchmark/benchmark.h>

#include <cmath>
#include <random>
#include <string>
#include <vector>

namespace math_bench {

using namespace retick;

/// Enough that the branch predictor cannot learn the arguments by heart.
constexpr std::size_t count = 100'000;

struct Range {
    Fixed low, high;
};

template <class Number>
std::vector<Number> arguments(Range range, std::uint64_t stream) {
    Random random{1, stream};
    std::vector<Number> values(count);
    for (Number& value : values) {
        const Fixed drawn = random.between(range.low, range.high);
        if constexpr (std::is_same_v<Number, Fixed>) {
            value = drawn;
        } else {
            value = drawn.to_float();
        }
    }
    return values;
}

template <class Number>
struct Workload {
    Workload(Range a_range, Range b_range)
        : a(arguments<Number>(a_range, 0)), b(arguments<Number>(b_range, 1)) {}

    void run(auto function) {
        for (std::size_t i = 0; i < count; ++i) {
            results[i] = function(a[i], b[i]);
        }
        benchmark::DoNotOptimize(results.data());
        benchmark::ClobberMemory();
    }

    std::vector<Number> a, b;
    std::vector<Number> results = std::vector<Number>(count);
};

bool agree(const std::vector<Fixed>& fixed, const std::vector<float>& floats) {
    return std::equal(fixed.begin(), fixed.end(), floats.begin(), [](Fixed a, float b) {
        return std::abs(a.to_float() - b) <= 1e-3F * (1 + std::abs(b));
    });
}

void add(const std::string& function, const char* implementation, auto body) {
    benchmark::RegisterBenchmark(("math_" + function + "/" + implementation).c_str(), body)->Arg(count);
}

void repeat(benchmark::State& state, auto& workload, auto function) {
    for ([[maybe_unused]] auto iteration : state) {
        workload.run(function);
    }
    state.SetItemsProcessed(state.iterations() * state.range());
}

void compare(const std::string& name, Range a, Range b, auto on_fixed, auto on_float) {
    add(name, "fixed", [=](benchmark::State& state) {
        Workload<Fixed> fixed{a, b};
        Workload<float> floats{a, b};
        repeat(state, fixed, on_fixed);
        floats.run(on_float);
        if (!agree(fixed.results, floats.results)) {
            state.SkipWithError("Fixed and float disagree");
        }
    });
    add(name, "float", [=](benchmark::State& state) {
        Workload<float> floats{a, b};
        repeat(state, floats, on_float);
    });
}

/// For an expression that reads alike for both types.
void compare(const std::string& name, Range a, Range b, auto on_either) {
    compare(name, a, b, on_either, on_either);
}

constexpr Range either_sign{-10, 10};
constexpr Range positive{0.01_fx, 100};
constexpr Range unit{-1, 1};

void add_scalars() {
    using std::acos, std::asin, std::atan2, std::cos, std::exp, std::log, std::pow, std::sin, std::sqrt,
        std::tan;
    compare("add", either_sign, either_sign, [](auto a, auto b) { return a + b; });
    compare("multiply", either_sign, either_sign, [](auto a, auto b) { return a * b; });
    compare("divide", either_sign, positive, [](auto a, auto b) { return a / b; });
    compare("sqrt", positive, unit, [](auto a, auto) { return sqrt(a); });
    compare("sin", either_sign, unit, [](auto a, auto) { return sin(a); });
    compare("cos", either_sign, unit, [](auto a, auto) { return cos(a); });
    compare("tan", {-1.5_fx, 1.5_fx}, unit, [](auto a, auto) { return tan(a); });
    compare("atan2", either_sign, either_sign, [](auto a, auto b) { return atan2(a, b); });
    compare("asin", unit, unit, [](auto a, auto) { return asin(a); });
    compare("acos", unit, unit, [](auto a, auto) { return acos(a); });
    compare("exp", either_sign, unit, [](auto a, auto) { return exp(a); });
    compare("log", positive, unit, [](auto a, auto) { return log(a); });
    compare("pow", positive, {-3, 3}, [](auto a, auto b) { return pow(a, b); });
    compare(
        "lerp", either_sign, {0, 1}, [](Fixed a, Fixed t) { return lerp(a, 5, t); },
        [](float a, float t) { return a + (5 - a) * t; });
}

/// A function that gives a vector has its coordinates summed, so that both are computed.
void add_vectors() {
    const auto sum = [](Vec2 v) { return v.x + v.y; };
    compare(
        "dot", either_sign, either_sign,
        [](Fixed x, Fixed y) {
            return dot(Vec2{x, y}, Vec2{0.6_fx, 0.8_fx});
        },
        [](float x, float y) { return x * 0.6F + y * 0.8F; });
    compare(
        "length", either_sign, either_sign,
        [](Fixed x, Fixed y) {
            return length(Vec2{x, y});
        },
        [](float x, float y) { return std::sqrt(x * x + y * y); });
    compare(
        "normalise", either_sign, either_sign,
        [=](Fixed x, Fixed y) {
            return sum(normalise(Vec2{x, y}));
        },
        [](float x, float y) {
            const float scale = 1 / std::sqrt(x * x + y * y);
            return x * scale + y * scale;
        });
    compare(
        "rotate", either_sign, either_sign,
        [=](Fixed x, Fixed angle) {
            return sum(rotate({x, 2}, angle));
        },
        [](float x, float angle) {
            const float sine = std::sin(angle);
            const float cosine = std::cos(angle);
            return (x * cosine - 2 * sine) + (x * sine + 2 * cosine);
        });
}

/// The two generators differ by design, so there is no result to compare.
void add_random() {
    add("random", "fixed", [](benchmark::State& state) {
        Workload<Fixed> workload{unit, unit};
        Random random{1};
        repeat(state, workload, [&](Fixed, Fixed) { return random.fraction(); });
    });
    add("random", "float", [](benchmark::State& state) {
        Workload<float> workload{unit, unit};
        std::mt19937 engine{1};
        repeat(state, workload,
               [&](float, float) { return std::uniform_real_distribution<float>{}(engine); });
    });
}

[[maybe_unused]] const bool registered = (add_scalars(), add_vectors(), add_random(), true);

} // namespace math_bench
