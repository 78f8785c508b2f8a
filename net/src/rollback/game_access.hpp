// Calls the type-erased functions that a Game holds.
#pragma once

#include <retick/core/detail/reflect/buttons.hpp>
#include <retick/net/game.hpp>

namespace retick::detail {

struct GameAccess {
    /// For an input type that is known only at run time. The functions are given its packed form.
    static InputSource make_source(const TypeInfo& type, decltype(InputSource::read_) read) {
        InputSource source;
        source.type_ = &type;
        source.read_ = std::move(read);
        return source;
    }
    static Predictor make_predictor(const TypeInfo& type, decltype(Predictor::predict_) predict) {
        Predictor predictor;
        predictor.type_ = &type;
        predictor.predict_ = std::move(predict);
        return predictor;
    }

    /// Null if there is no function.
    static const TypeInfo* type(const InputSource& source) noexcept { return source.type_; }
    static const TypeInfo* type(const Predictor& predictor) noexcept { return predictor.type_; }

    static void read(const InputSource& source, PlayerId player, Tick tick, std::span<std::byte> input) {
        source.read_(player, tick, input);
    }

    /// Replaces the last known input with the prediction, in which no button is pressed.
    static void predict(const Predictor& predictor, const TypeInfo& type, PlayerId player, int age,
                        std::span<std::byte> input) {
        if (predictor.predict_) {
            predictor.predict_(player, age, input);
        }
        clear_presses(type, input);
    }
};

} // namespace retick::detail
