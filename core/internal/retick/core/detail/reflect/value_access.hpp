// Makes views of the values in a world.
#pragma once

#include <retick/core/value.hpp>

namespace retick::detail {

struct ValueAccess {
    [[nodiscard]] static ValueView view(const TypeInfo& type, const std::byte* data,
                                        const Registry& registry) {
        return {type, data, &registry};
    }
    /// The caller has marked the value as changed.
    [[nodiscard]] static ValueEditor editor(const TypeInfo& type, std::byte* data, Registry& registry) {
        return ValueEditor{view(type, data, registry)};
    }
    /// For a value outside any world.
    [[nodiscard]] static ValueEditor editor(const TypeInfo& type, std::byte* data) {
        return ValueEditor{ValueView{type, data, nullptr}};
    }
    [[nodiscard]] static const TypeInfo& type(const ValueView& value) { return *value.type_; }
};

} // namespace retick::detail
