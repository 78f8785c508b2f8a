// Writes the lines that a game's .txt file holds.
#pragma once

#include <iostream>
#include <type_traits>

template <class T>
void print_value(const T& value) {
    if constexpr (std::is_enum_v<T>) {
        std::cout << ' ' << static_cast<unsigned long long>(value);
    } else {
        std::cout << ' ' << std::boolalpha << value;
    }
}

template <class... Values>
void print(const char* label, const Values&... values) {
    std::cout << label << ':';
    (print_value(values), ...);
    std::cout << '\n';
}
