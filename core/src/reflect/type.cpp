#include <retick/core/detail/reflect/component_info.hpp>
#include <retick/core/detail/reflect/packing.hpp>
#include <retick/core/failure.hpp>
#include <retick/core/type.hpp>

namespace retick {

std::vector<Type::Field> Type::fields() const {
    std::vector<Field> result;
    result.reserve(info_->fields.size());
    for (const detail::FieldInfo& field : info_->fields) {
        result.push_back({field.name, Type{*field.type}, field.offset});
    }
    return result;
}

Type Type::element() const {
    if (info_->element == nullptr) {
        detail::fail(signature(*info_) + " has no elements");
    }
    return Type{*info_->element};
}

bool operator==(Type a, Type b) noexcept {
    // Each shared library has its own description of a type.
    return a.info_ == b.info_ || hash_shape(*a.info_) == hash_shape(*b.info_);
}

std::string to_string(Type type) {
    return signature(*type.info_);
}

} // namespace retick
