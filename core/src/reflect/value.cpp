#include <retick/core/detail/lists/list_arena.hpp>
#include <retick/core/detail/lists/list_ops.hpp>
#include <retick/core/detail/reflect/scalar_text.hpp>
#include <retick/core/detail/reflect/value_access.hpp>
#include <retick/core/detail/reflect/value_parts.hpp>
#include <retick/core/value.hpp>

namespace retick {
namespace {

template <class Value>
Result<Value> follow_path(Value value, std::string_view path) {
    while (!path.empty()) {
        const Result<detail::PathStep> step = detail::take_step(path);
        const Result<std::size_t> part =
            step ? find_part(detail::ValueAccess::type(value), value.size(), *step) : step.error();
        if (!part) {
            return part.error();
        }
        value = value[*part];
    }
    return value;
}

bool is_integer_kind(TypeKind kind) {
    return kind == TypeKind::signed_integer || kind == TypeKind::unsigned_integer;
}

void require_elements(const ValueView& value, std::size_t first, std::size_t count) {
    if (value.type().kind() < TypeKind::array || first > value.size() || count > value.size() - first) {
        detail::fail(std::to_string(count) + " elements from position " + std::to_string(first) +
                     " are outside a " + to_string(value.type()) + " of size " +
                     std::to_string(value.size()));
    }
}

} // namespace

std::size_t ValueView::size() const noexcept {
    std::uint32_t length = type_->count;
    if (type_->kind == TypeKind::vector || type_->kind == TypeKind::list) {
        std::memcpy(&length, data_, sizeof length);
    }
    return type_->kind < TypeKind::array || type_->kind == TypeKind::string ? type_->fields.size() : length;
}

ValueView ValueView::operator[](std::size_t index) const {
    if (index >= size()) {
        detail::fail("index " + std::to_string(index) + " is outside a " + to_string(type()) + " of size " +
                     std::to_string(size()));
    }
    if (type_->kind == TypeKind::structure) {
        return {*type_->fields[index].type, data_ + type_->fields[index].offset, registry_};
    }
    return {*type_->element, bytes().data() + type_->items_offset + index * type_->element->size, registry_};
}

Result<ValueView> ValueView::at(std::string_view path) const {
    return follow_path(*this, path);
}

std::span<const std::byte> ValueView::bytes() const {
    return type_->kind == TypeKind::list
               ? list_elements(registry_->storage(), *type_, detail::handle_at(data_))
               : std::span{data_, type_->packed_size != 0 ? type_->size : 0};
}

bool ValueView::copy_to(const detail::TypeInfo& type, void* value) const {
    const std::span target{static_cast<std::byte*>(value), type.size};
    if (Type{type} == this->type()) {
        std::copy_n(data_, bytes().size(), target.begin());
        return true;
    }
    return is_integer_kind(type.kind) && is_integer_kind(type_->kind) &&
           parse_scalar(type, scalar_text(*type_, bytes()), target);
}

std::string to_string(const ValueView& value) {
    const detail::TypeInfo& type = *value.type_;
    if (is_scalar(type)) {
        const std::string_view name = enumerator_of(type, value.bytes());
        return name.empty() ? scalar_text(type, value.bytes()) : std::string{name};
    }
    const bool is_struct = type.kind == TypeKind::structure;
    std::string text = is_struct ? "{" : "[";
    for (std::size_t i = 0; i < value.size(); ++i) {
        text += i == 0 ? "" : ", ";
        text += is_struct ? std::string{type.fields[i].name} + ": " : "";
        text += to_string(value[i]);
    }
    return text + (is_struct ? "}" : "]");
}

// An editor is made only for a value and a world that are not const.
detail::Registry& ValueEditor::registry() const {
    return const_cast<detail::Registry&>(*registry_);
}

std::span<std::byte> ValueEditor::edit_bytes() const {
    return type_->kind == TypeKind::list ? edit_bytes(0, size())
                                         : std::span{const_cast<std::byte*>(data_), bytes().size()};
}

std::span<std::byte> ValueEditor::edit_bytes(std::size_t first, std::size_t count) const {
    require_elements(*this, first, count);
    const std::size_t size = type_->element->size;
    return type_->kind == TypeKind::list
               ? detail::ListArena{registry().storage()}.edit(detail::handle_at(data_), first * size,
                                                              count * size)
               : edit_bytes().subspan(type_->items_offset + first * size, count * size);
}

ValueEditor ValueEditor::operator[](std::size_t index) const {
    const ValueView part = ValueView::operator[](index);
    if (type_->kind == TypeKind::list) {
        static_cast<void>(edit_bytes(index, 1));
    }
    return ValueEditor{part};
}

Result<ValueEditor> ValueEditor::at(std::string_view path) const {
    return follow_path(*this, path);
}

Result<> ValueEditor::parse(std::string_view text) const {
    return parse_scalar(*type_, text, edit_bytes());
}

Result<> ValueEditor::set_integer(const std::string& digits) const {
    if (type_->kind == TypeKind::boolean || type_->kind > TypeKind::fixed) {
        return Error{ErrorCode::mismatch, "the value is a " + to_string(type()) + ", and not a number"};
    }
    return parse(digits);
}

Result<> ValueEditor::copy_from(const detail::TypeInfo& type, const void* value) const {
    if (Type{type} != this->type()) {
        return Error{ErrorCode::mismatch,
                     "the value is a " + to_string(this->type()) + ", and not a " + signature(type)};
    }
    if (!bytes().empty()) {
        std::memmove(edit_bytes().data(), value, type.size);
    }
    return {};
}

Result<> ValueEditor::splice(std::size_t position, std::size_t removed, std::size_t added,
                             std::span<const std::byte> values) const {
    if (type_->kind != TypeKind::vector && type_->kind != TypeKind::list) {
        return Error{ErrorCode::mismatch, "a " + to_string(type()) + " cannot change its size"};
    }
    require_elements(*this, position, removed);
    const detail::TypeInfo& element = *type_->element;
    detail::require(values.empty() ||
                        (values.size() % element.size == 0 && values.size() / element.size == added),
                    "splice was given the bytes of another number of elements");
    if (type_->kind == TypeKind::vector) {
        return splice_vector(position, removed, added, values);
    }
    std::vector<std::byte> default_value(values.empty() && added != 0 ? element.size : 0);
    write_defaults(element, default_value);
    detail::ListHandle handle = detail::handle_at(data_);
    if (!splice_list(registry(), *type_, handle, position, removed,
                     values.empty() ? detail::NewElements{default_value, added}
                                    : detail::NewElements{values})) {
        return Error{ErrorCode::too_large, "the world's lists are full: max_list_bytes is " +
                                               std::to_string(registry_->layout().spec.max_list_bytes)};
    }
    detail::put_handle(const_cast<std::byte*>(data_), handle);
    return {};
}

Result<> ValueEditor::splice_vector(std::size_t position, std::size_t removed, std::size_t added,
                                    std::span<const std::byte> values) const {
    const std::size_t kept = size() - removed;
    if (added > type_->count - kept) {
        return Error{ErrorCode::too_large, "a " + to_string(type()) + " has no room for " +
                                               std::to_string(added) + " elements beside " +
                                               std::to_string(kept)};
    }
    // `values` may lie in the vector, so the rest of it is put together apart.
    std::vector<std::byte> rest{values.begin(), values.end()};
    if (values.empty()) {
        rest.resize(added * type_->element->size);
        write_defaults(*type_->element, rest);
    }
    const std::span<std::byte> later = edit_bytes(position + removed, kept - position);
    std::copy(later.begin(), later.end(), std::back_inserter(rest));
    const auto length = static_cast<std::uint32_t>(kept + added);
    std::memcpy(edit_bytes().data(), &length, sizeof length);
    std::copy(rest.begin(), rest.end(), edit_bytes(position, length - position).begin());
    return {};
}

} // namespace retick
