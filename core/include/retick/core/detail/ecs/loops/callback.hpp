// Refuses a loop's callback that would compile, but not do what it seems to.
#pragma once

#include <retick/core/detail/ecs/loops/loop.hpp>

#include <type_traits>

namespace retick::detail {

template <class T, class Result, class... Parameters>
constexpr bool has_parameter(Result (* /*function*/)(Parameters...)) {
    return (false || ... || std::is_same_v<Parameters, T>);
}
template <class T, class Function, class Result, class... Parameters>
constexpr bool has_parameter(Result (Function::* /*call*/)(Parameters...) const) {
    return (false || ... || std::is_same_v<Parameters, T>);
}
template <class T, class Function, class Result, class... Parameters>
constexpr bool has_parameter(Result (Function::* /*call*/)(Parameters...)) {
    return (false || ... || std::is_same_v<Parameters, T>);
}

/// For a generic lambda. An `auto` parameter fits any of these, and `auto&` fits only a reference.
template <class Function, class... Parameters>
concept HasOverload = requires {
    static_cast<void (Function::*)(Parameters...) const>(&Function::operator());
} || requires { static_cast<void (Function::*)(Parameters...)>(&Function::operator()); };

/// Whether a function that is called with `Arguments` takes the one of type `T&` by value.
template <class Function, class T, class... Arguments>
constexpr bool copies_argument() {
    if constexpr (std::is_const_v<T>) {
        return false;
    } else if constexpr (requires {
                             has_parameter<T>(Function{});
                             requires std::is_pointer_v<Function>;
                         }) {
        return has_parameter<T>(Function{});
    } else if constexpr (requires { has_parameter<T>(&Function::operator()); }) {
        return has_parameter<T>(&Function::operator());
    } else {
        return HasOverload<Function, std::conditional_t<std::is_same_v<Arguments, T&>, T, Arguments>...>;
    }
}

/// `Ts` are the loop's components, and `Arguments` all that the function is called with.
template <class Function, class... Arguments, class... Ts>
constexpr bool check_callback(TypeList<Ts...> /*components*/) {
    static_assert(!(false || ... || copies_argument<std::decay_t<Function>, Ts, Arguments...>()),
                  "retick: the callback takes a writable component by value, so it would change only a copy. "
                  "Take T& to write it, or const T& to read it");
    static_assert(std::is_void_v<std::invoke_result_t<Function&, Arguments...>>,
                  "retick: a loop ignores what its callback returns, so it must return nothing. To stop "
                  "early, use a range-for and break");
    return true;
}

} // namespace retick::detail
