// Streams one tree of values, as JSON on one line or as indented text. It builds no JSON document, which
// would hold a whole replay in memory and round each 64-bit Fixed to a double.
#pragma once

#include "format/type_codec.hpp"

#include <ostream>

namespace retick::inspect {

enum class Notation : std::uint8_t { text, json };

/// The tree is an object. Keys are escaped, and ignored inside a list.
class Printer {
public:
    enum class Shape : std::uint8_t { object, list };
    /// For text. All that is inside a row stays on its line.
    enum class Spread : std::uint8_t { lines, row };

    Printer(std::ostream& out, Notation notation) : out_(out), notation_(notation) {}

    void open(std::string_view key, Shape shape, Spread spread = Spread::lines);
    void close();
    /// Closes the tree.
    void finish();

    void text(std::string_view key, std::string_view bytes) { literal(key, quoted(bytes)); }
    void flag(std::string_view key, bool value) { literal(key, value ? "true" : "false"); }
    void number(std::string_view key, auto value) { literal(key, std::to_string(value)); }
    template <class T>
    void number(std::string_view key, std::optional<T> value) {
        literal(key, value ? std::to_string(*value) : "null");
    }
    void hex(std::string_view key, detail::ByteView bytes);
    /// `storage` holds the value's lists, if it has any.
    void value(std::string_view key, const detail::TypeInfo& type, detail::ByteView packed,
               const detail::Storage* storage = nullptr);

private:
    struct Level {
        Shape shape;
        bool is_row;
        bool is_empty = true;
    };

    [[nodiscard]] std::string quoted(std::string_view bytes) const;
    void scalar(std::string_view key, const detail::TypeInfo& type, detail::ByteView packed);
    void literal(std::string_view key, std::string_view text);
    /// Writes all that comes before an item's value.
    void begin_item(std::string_view key, bool is_row);

    std::ostream& out_;
    Notation notation_;
    std::vector<Level> levels_{{Shape::object, notation_ == Notation::json}};
};

} // namespace retick::inspect
