#include "format/schema_record.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/ecs/schema_layout.hpp>

namespace retick::detail {
namespace {

constexpr std::size_t max_group_text_size = 65'535;

void read_component(ByteReader& in, SavedSchema& schema) {
    const std::string_view name = schema.types.read_name(in);
    const auto role = in.number<Role>();
    TypeInfo& type = schema.types.read_type(in);
    type.name = name;
    if (role > Role::singleton) {
        in.refuse("has a kind of component that needs a newer build", ErrorCode::unsupported);
    } else if (role == Role::tag &&
               (type.kind != TypeKind::structure || type.packed_size != 0 || type.has_lists)) {
        in.refuse("gives a value to the tag " + escape(name));
    } else if (std::any_of(schema.components.begin(), schema.components.end(),
                           [&](const SavedComponent& other) { return other.type->name == name; })) {
        in.refuse("has two components named " + escape(name));
    }
    schema.components.push_back({&type, role});
}

Result<std::shared_ptr<const SavedSchema>> parse_schema(ByteView bytes) {
    ByteReader in{bytes, "the schema"};
    auto schema = std::make_shared<SavedSchema>();
    for (std::uint32_t left = in.count(max_component_types, "component types"); left > 0 && in.ok(); --left) {
        read_component(in, *schema);
    }
    for (std::uint32_t left = in.count(max_component_types, "groups"); left > 0 && in.ok(); --left) {
        schema->groups.emplace_back(as_text(in.take(in.count(max_group_text_size, "bytes in a group"))));
    }
    if (const auto finished = in.finish(); !finished) {
        return finished.error();
    }
    return std::shared_ptr<const SavedSchema>{std::move(schema)};
}

} // namespace

Result<Bytes> encode_schema(const Schema& schema) {
    const Layout& layout = Access::layout(schema);
    Bytes bytes;
    append_number<std::uint32_t>(bytes, layout.components.size());
    for (const ComponentLayout& component : layout.components) {
        append_text(bytes, component.info.type->name);
        append_number<std::uint8_t>(bytes, component.info.role);
        append_type(bytes, *component.info.type);
    }
    const std::vector<std::string> groups = describe_groups(layout);
    append_number<std::uint32_t>(bytes, groups.size());
    for (const std::string& group : groups) {
        append_text(bytes, group);
    }
    if (const auto parsed = parse_schema(bytes); !parsed) {
        return parsed.error();
    }
    return bytes;
}

Result<std::shared_ptr<const SavedSchema>> read_schema_record(RecordReader& reader) {
    const auto payload = reader.read_next(RecordType::schema);
    return payload ? parse_schema(payload->bytes()) : payload.error();
}

} // namespace retick::detail
