// Finds and changes the presses of the Buttons in a packed input, of any type.
#pragma once

#include <retick/core/button.hpp>

#include <cstring>
#include <span>

namespace retick::detail {

struct ButtonAccess {
    static constexpr std::byte down{Button::down_bit};
    static constexpr std::byte pressed{Button::pressed_bit};

    /// Whether a button has gone down between two states of it.
    static bool has_gone_down(std::byte before, std::byte now) {
        const std::byte count = now >> Button::count_shift;
        return (count != std::byte{0} && count != before >> Button::count_shift) ||
               (now & ~before & down) != std::byte{0};
    }
};

/// Calls `visit(offset)` for each Button in `input`, which is valid.
void for_each_button(const TypeInfo& type, std::span<const std::byte> input, const auto& visit,
                     std::size_t offset = 0) {
    if (type.kind == TypeKind::structure && type.packed_size == 1 && type.name == type_info_of<Button>.name) {
        visit(offset);
    } else if (type.kind == TypeKind::structure) {
        for (const FieldInfo& field : type.fields) {
            for_each_button(*field.type, input, visit, offset);
            offset += field.type->packed_size;
        }
    } else if (type.kind > TypeKind::structure && type.element->kind >= TypeKind::structure) {
        std::uint32_t length = type.count;
        if (type.kind == TypeKind::vector) {
            std::memcpy(&length, &input[offset], sizeof length);
            offset += sizeof length;
        }
        for (std::uint32_t i = 0; i < length; ++i) {
            for_each_button(*type.element, input, visit, offset + std::size_t{i} * type.element->packed_size);
        }
    }
}

inline void clear_presses(const TypeInfo& type, std::span<std::byte> input) {
    for_each_button(type, input, [&](std::size_t at) { input[at] &= ~ButtonAccess::pressed; });
}

/// Presses each button of `input` that has gone down since `before`, or is pressed there.
inline void add_presses(const TypeInfo& type, std::span<const std::byte> before, std::span<std::byte> input) {
    for_each_button(type, input, [&](std::size_t at) {
        input[at] |= ButtonAccess::has_gone_down(before[at], input[at]) ? ButtonAccess::pressed
                                                                        : before[at] & ButtonAccess::pressed;
    });
}

} // namespace retick::detail
