# Prepares a header for Doxygen, and keeps its line numbers.

# The opening sentence describes the file.
1,/^#pragma once/{
    s|^//|///|
    # Doxygen fails to link a qualified name here.
    s|retick::||g
    s|[<>]|\\&|g
    1s|^/// |/// @file\\ilinebr |
}

# Doxygen would take these declarations for functions.
s|^RETICK_STRUCT\(.*||

# Doxygen cannot place a specialisation that is written outside its namespace.
/^(class|struct) (std|detail)::/,/^};/s|.*||

# To a game, this base class is the interface that it implements.
s|public detail::BuiltinTransport|public Transport|
