// Holds a function that a game gives to the library, so that a std::function can hold it in turn.
#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace retick::detail {

/// The function never passes through the stack, however much it captures. A copy has its own copy of the
/// function, unless that is move-only: then all copies share it.
template <class Function>
class HeapFunction {
public:
    explicit HeapFunction(std::shared_ptr<Function> function) noexcept : function_(std::move(function)) {}

    HeapFunction(const HeapFunction& other) : function_(other.function_) {
        if constexpr (std::is_copy_constructible_v<Function>) {
            function_ = std::make_shared<Function>(std::as_const(*function_));
        }
    }
    HeapFunction(HeapFunction&&) noexcept = default;

    template <class... Arguments>
    decltype(auto) operator()(Arguments&&... arguments) const {
        return (*function_)(std::forward<Arguments>(arguments)...);
    }

private:
    std::shared_ptr<Function> function_;
};

template <class Given>
HeapFunction<std::decay_t<Given>> to_heap(Given&& function) {
    using Function = std::decay_t<Given>;
    constexpr bool can_be_stored = std::is_constructible_v<Function, Given>;
    static_assert(can_be_stored, "retick: this function cannot be copied, so pass it with std::move");
    std::shared_ptr<Function> stored;
    if constexpr (can_be_stored) {
        stored = std::make_shared<Function>(std::forward<Given>(function));
    }
    return HeapFunction<Function>{std::move(stored)};
}

} // namespace retick::detail
