// Calls the type-erased functions that a Game holds.
#pragma once

#include <retick/net/game.hpp>

namespace retick::detail {

struct GameAccess {
    /// Null if there is no function.
    static const TypeInfo* type(const InputSource& source) noexcept { return source.type_; }
    static const TypeInfo* type(const Predictor& predictor) noexcept { return predictor.type_; }

    static void read(const InputSource& source, PlayerId player, Tick tick, std::span<std::byte> input) {
        if (source.read_) {
            source.read_(player, tick, input);
        }
    }

    /// Replaces the last known input with the prediction.
    static void predict(const Predictor& predictor, PlayerId player, int age, std::span<std::byte> input) {
        if (predictor.predict_) {
            predictor.predict_(player, age, input);
        }
    }
};

} // namespace retick::detail
