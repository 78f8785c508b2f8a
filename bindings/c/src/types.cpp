#include "types.hpp"

#include "library_types.hpp"
#include "signature_parser.hpp"

#include <retick/core/button.hpp>
#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/reflect/value_parts.hpp>
#include <retick/core/step.hpp>

#include <algorithm>
#include <map>
#include <mutex>

namespace retick::c {
namespace {

using detail::Role;
using detail::TypeInfo;

bool has_invalid_values(const TypeInfo& type) {
    return type.kind == TypeKind::boolean || type.kind == TypeKind::vector || type.kind == TypeKind::string ||
           (type.kind == TypeKind::array && has_invalid_values(*type.element)) ||
           std::any_of(type.fields.begin(), type.fields.end(),
                       [](const detail::FieldInfo& field) { return has_invalid_values(*field.type); });
}

struct DescribedType {
    explicit DescribedType(std::string_view text) : parsed(text), type{.info = parsed.type()} {
        type.component = make_component_info(type.info, type.info.fields.empty() ? Role::tag : Role::pool);
        if (const auto* const own = find_library_type(type.info.name);
            own != nullptr && own->key == type.component.key) {
            type.component = *own;
        }
        type.signature = full_signature(type.info);
        type.singleton = make_component_info(type.info, Role::singleton);
        type.has_invalid_values = has_invalid_values(type.info);
    }

    ParsedSignature parsed;
    retick_type type;
};

/// It is never destroyed, since worlds, events and replays point into it.
struct Catalogue {
    static Catalogue& get() {
        static Catalogue& catalogue = *new Catalogue;
        return catalogue;
    }

    std::mutex mutex;
    std::map<std::string, std::unique_ptr<DescribedType>> types;
    std::map<std::vector<std::uintptr_t>, retick_filter> filters;
};

const retick_type& intern(std::unique_ptr<DescribedType> described) {
    const std::lock_guard lock{Catalogue::get().mutex};
    const std::string key = described->type.signature;
    return Catalogue::get().types.try_emplace(key, std::move(described)).first->second->type;
}

void require_standalone(const retick_type& type) {
    if (type.info.has_lists) {
        misuse(std::string{type.info.name} + " has a list, so it can live only in a world");
    }
}

void add_term(retick_filter& filter, retick_term term, bool is_group) {
    const retick_type& type = struct_at(term.type);
    const bool is_value = term.use == RETICK_READ || term.use == RETICK_WRITE;
    if (!is_value && term.use != RETICK_WITH && term.use != RETICK_WITHOUT) {
        misuse("a term's use is " + std::to_string(term.use) +
               ", but must be from RETICK_READ to RETICK_WITHOUT");
    }
    if (is_value && type.component.role == Role::tag) {
        misuse(std::string{type.info.name} + " is a tag, and has no value. Ask for it by `with`");
    }
    if (std::any_of(filter.terms.begin(), filter.terms.end(),
                    [&](retick_term other) { return other.type == term.type; })) {
        misuse("a filter names " + std::string{type.info.name} + " twice");
    }
    filter.terms.push_back(term);
    filter.writes_lists = filter.writes_lists || (term.use == RETICK_WRITE && type.info.has_lists);
    (term.use == RETICK_WITHOUT ? filter.spec.excluded : filter.spec.included).push_back(type.component.key);
    if (is_value && is_group) {
        filter.spec.owned.push_back(type.component.key);
    }
}

} // namespace

const retick_type& struct_at(const retick_type* type) {
    if (need(type, "the type").info.kind != TypeKind::structure) [[unlikely]] {
        misuse(signature(type->info) + " is not a struct, and has no name");
    }
    return *type;
}

const retick_type& input_type_at(const retick_type* type) {
    static const retick_type& none =
        intern(std::make_unique<DescribedType>(signature(detail::type_info_of<None>)));
    const retick_type& input = type != nullptr ? *type : none;
    require_standalone(input);
    if (input.info.packed_size > max_input_size) {
        misuse("an input takes at most 128 bytes, and this one has " +
               std::to_string(input.info.packed_size));
    }
    return input;
}

void require_size(const retick_type& type, std::size_t size) {
    if (size != type.info.size && (size != 0 || type.info.packed_size != 0)) [[unlikely]] {
        misuse("the size is " + std::to_string(size) + ", but " + signature(type.info) + " takes " +
               std::to_string(type.info.size) + " bytes");
    }
}

void require_valid(const retick_type& type, std::span<const std::byte> values) {
    if (type.has_invalid_values) {
        thread_local std::vector<std::byte> packed;
        packed.resize(values.size() / type.info.size * type.info.packed_size);
        pack(type.info, values, packed);
        if (!is_valid_packed(type.info, packed)) {
            misuse("in a " + signature(type.info) +
                   ", a bool is neither 0 nor 1, or a length is past its capacity");
        }
    }
}

std::span<const std::byte> pack_standalone(const retick_type& type, const void* value, std::size_t size) {
    thread_local std::vector<std::byte> packed;
    require_standalone(type);
    require_size(type, size);
    packed.resize(type.info.packed_size);
    if (!packed.empty()) {
        require_valid(type, bytes_at(value, size, "the value"));
        pack(type.info, bytes_at(value, size, "the value"), packed);
    }
    return packed;
}

void unpack_standalone(const retick_type& type, std::span<const std::byte> packed, void* value,
                       std::size_t size) {
    require_standalone(type);
    require_size(type, size);
    if (!packed.empty()) {
        unpack(type.info, packed, {&need(static_cast<std::byte*>(value), "the value"), size});
    }
}

std::vector<std::byte> command_bytes(const retick_type* type, const void* value, std::size_t size) {
    return type != nullptr ? tag_command(struct_at(type).info, pack_standalone(*type, value, size))
                           : copy_of({value, size}, "the value");
}

ComponentId component_in(const World& world, const retick_type* type) {
    return detail::Access::layout(world.schema()).find(struct_at(type).component);
}

ComponentId singleton_in(const World& world, const retick_type* type) {
    return detail::Access::layout(world.schema()).find(struct_at(type).singleton);
}

AnyFilter find_filter(const World& world, const retick_filter* filter) {
    static_assert(FilterTerm::Use{RETICK_WRITE} == FilterTerm::Use::write &&
                  FilterTerm::Use{RETICK_WITHOUT} == FilterTerm::Use::without);
    thread_local std::vector<FilterTerm> terms;
    terms.clear();
    for (const retick_term term : need(filter, "the filter").terms) {
        terms.push_back({component_in(world, term.type), static_cast<FilterTerm::Use>(term.use)});
    }
    const std::optional<AnyFilter> found =
        AnyFilter::find(world.schema(), terms, !filter->spec.owned.empty());
    if (!found) {
        misuse("this filter is not in the world's options");
    }
    return *found;
}

} // namespace retick::c

using namespace retick::c;

retick_status retick_type_describe(const char* signature, size_t size, const retick_type** type) {
    return guarded([&] {
        auto described = std::make_unique<DescribedType>(&need(signature, "the signature"));
        require_size(described->type, size != RETICK_ANY_SIZE ? size : described->type.info.size);
        need(type, "the result") = &intern(std::move(described));
    });
}

retick_status retick_type_signature(const retick_type* type, const char** signature) {
    return guarded([&] { need(signature, "the result") = need(type, "the type").signature.c_str(); });
}

retick_status retick_type_default(const retick_type* type, void* value, size_t size) {
    return guarded([&] {
        require_size(need(type, "the type"), size);
        write_defaults(type->info, {&need(static_cast<std::byte*>(value), "the value"), size});
    });
}

retick_status retick_button_set(retick_button* button, bool is_down) {
    return guarded(
        [&] { *button = as<retick_button>(as<retick::Button>(need(button, "the button")) = is_down); });
}

retick_status retick_filter_describe(const retick_term* terms, size_t count, bool is_group,
                                     const retick_filter** filter) {
    return guarded([&] {
        retick::detail::require_in_range("the number of terms", static_cast<std::int64_t>(count), 0,
                                         retick::max_component_types);
        retick_filter made;
        std::vector<std::uintptr_t> identity{is_group ? 1U : 0U};
        for (const retick_term term : need(terms, count, "the terms")) {
            add_term(made, term, is_group);
            identity.insert(identity.end(), {reinterpret_cast<std::uintptr_t>(term.type),
                                             static_cast<std::uintptr_t>(term.use)});
        }
        const auto values = std::count_if(made.terms.begin(), made.terms.end(),
                                          [](retick_term term) { return term.use <= RETICK_WRITE; });
        retick::detail::require_in_range("the number of terms that are read or written", values,
                                         is_group ? 1 : 0, RETICK_MAX_LOOP_VALUES);
        const std::lock_guard lock{Catalogue::get().mutex};
        need(filter, "the result") =
            &Catalogue::get().filters.try_emplace(std::move(identity), std::move(made)).first->second;
    });
}
