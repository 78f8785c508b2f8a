#include "save/load.hpp"

#include "format/game_record.hpp"
#include "migration/load_plan.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/ecs/component_view.hpp>
#include <retick/core/detail/ecs/rebuild_indices.hpp>
#include <retick/core/detail/ecs/schema_layout.hpp>

namespace retick::detail {
namespace {

Error capacity_error(std::uint32_t needed, const std::string& what, std::uint32_t capacity) {
    return {ErrorCode::too_large, "the saved world needs room for " + std::to_string(needed) + " " + what +
                                      ", and the schema's capacity is " + std::to_string(capacity)};
}

void fill_column(Storage& storage, ColumnId id, ByteView bytes) {
    const RawColumn column = storage.raw_column(id);
    const auto count = static_cast<std::uint32_t>(bytes.size() / column.element_size());
    std::copy(bytes.begin(), bytes.end(), column.grow(count).begin());
}

/// For a column that is dropped or changes its role, so that rebuilding the indices does not check it.
Result<> check_members(const Storage& storage, const SavedColumn& column) {
    std::vector<bool> seen(storage.length(generations_column));
    for (const std::uint32_t index : column.indices()) {
        if (!is_alive(storage, index) || seen[index]) {
            return Error{ErrorCode::corrupt, escape(column.type->name) + " names entity " +
                                                 std::to_string(index) +
                                                 ", which is not alive or is named twice"};
        }
        seen[index] = true;
    }
    return {};
}

Result<> fill_values(const TypeInfo& type, const LoadPlan::Move& move, std::span<std::byte> values,
                     LoadingLists& lists) {
    const SavedColumn& column = *move.column;
    std::fill(values.begin(), values.end(), std::byte{0});
    if (move.conversion && move.conversion->kind == Conversion::Kind::copy) {
        unpack(type, column.values, values);
        return {};
    }
    const Bytes blank = default_value(type);
    Bytes value;
    Result<> result;
    for (std::size_t i = 0; result && i < column.count; ++i) {
        value = blank;
        if (move.conversion) {
            result = move.conversion->apply(value_at(*column.type, column.values, i), value, lists);
        }
        unpack(type, value, values.subspan(i * type.size, type.size));
    }
    return result;
}

Result<> fill_by_entity(Registry& registry, const LoadPlan::Move& move, LoadingLists& lists) {
    Storage& storage = registry.storage();
    const TypeInfo& type = *storage.layout()[*move.target].info.type;
    Bytes values(std::size_t{move.column->count} * type.size);
    Result<> result = check_members(storage, *move.column);
    if (result) {
        result = fill_values(type, move, values, lists);
    }
    if (result) {
        const std::byte* value = values.data();
        for (const std::uint32_t index : move.column->indices()) {
            registry.pools().attach(index, *move.target);
            std::copy_n(std::exchange(value, value + type.size), type.size,
                        storage.raw_column(values_column(*move.target)).edit(index));
        }
    }
    return result;
}

Result<> fill_component(Registry& registry, const LoadPlan::Move& move, LoadingLists& lists) {
    Storage& storage = registry.storage();
    const SavedColumn& column = *move.column;
    const ComponentId id = *move.target;
    const ComponentInfo& info = storage.layout()[id].info;
    if (info.role == Role::singleton) {
        return fill_values(*info.type, move, storage.raw_column(values_column(id)).edit(0, 1), lists);
    }
    if (storage.layout()[id].store == Store::by_entity) {
        return fill_by_entity(registry, move, lists);
    }
    if (info.role == Role::pool) {
        if (const std::uint32_t capacity = storage.layout()[id].capacity; column.count > capacity) {
            return capacity_error(column.count, "of " + escape(info.type->name), capacity);
        }
        const std::vector<std::uint32_t> indices = column.indices();
        fill_column(storage, entities_column(id), std::as_bytes(std::span{indices}));
        return fill_values(*info.type, move, storage.raw_column(values_column(id)).grow(column.count), lists);
    }
    if (column.role == Role::tag) {
        fill_column(storage, values_column(id), column.members);
    } else {
        for (const std::uint32_t index : column.indices()) {
            const auto bits = storage.column<std::uint64_t>(values_column(id));
            bits.extend(index / 64 + 1, 0);
            bits.edit(index / 64) |= std::uint64_t{1} << (index % 64);
        }
    }
    return {};
}

Result<> fill_world(World& world, const SavedWorld& saved, const LoadPlan& plan, LoadingLists& lists) {
    Storage& storage = Access::storage(world);
    if (saved.index_count() > storage.layout().max_entities) {
        return capacity_error(saved.index_count(), "entities", storage.layout().max_entities);
    }
    world.set_tick(saved.tick);
    Access::origin(world) = saved.origin;
    fill_column(storage, generations_column, saved.generations);
    fill_column(storage, free_column, saved.free);
    for (const LoadPlan::Move& move : plan.moves) {
        const bool keeps_role = move.target && storage.layout()[*move.target].info.role == move.column->role;
        Result<> result = keeps_role ? Result<>{} : check_members(storage, *move.column);
        if (result && move.target) {
            result = fill_component(Access::registry(world), move, lists);
        }
        if (!result) {
            return result;
        }
    }
    if (Result<> placed = lists.place(storage); !placed) {
        return placed;
    }
    if (const auto indexed = rebuild_indices(world); !indexed) {
        // The message names a component, and that name may come from the file.
        return Error{indexed.error().code, escape(indexed.error().message)};
    }
    return {};
}

/// Calls `take(value)` for each value at the end of `route`, for as long as it returns true.
bool follow_route(std::span<const TypeInfo* const> route, ByteView value, const LoadingLists& lists,
                  const auto& take) {
    if (route.size() == 1) {
        return take(value);
    }
    const TypeInfo& type = *route[0];
    bool going = true;
    for (std::uint32_t i = 0; going && type.element != nullptr && i < length_of(type, value); ++i) {
        going = follow_route(route.subspan(1), value_at(*type.element, lists.elements(type, value), i), lists,
                             take);
    }
    for (const FieldInfo& field : type.fields) {
        if (field.type == route[1]) {
            going = follow_route(route.subspan(1), value.subspan(field.offset, field.type->packed_size),
                                 lists, take);
        }
    }
    return going;
}

Result<> run_extraction(World& world, const SavedWorld& saved, const MigratedWorld::Extraction& extraction,
                        LoadingLists& lists) {
    const SavedColumn& column = extraction.column;
    Bytes old(extraction.rule->from->packed_size);
    const std::vector<std::uint32_t> indices = column.indices();
    for (std::size_t i = 0; i < column.count; ++i) {
        Entity entity;
        if (column.role != Role::singleton) {
            entity = {indices[i], number_at<std::uint32_t>(&saved.generations[std::size_t{indices[i]} * 4])};
        }
        const auto take = [&](ByteView value) {
            // An earlier call may have destroyed the entity.
            return (entity && !world.alive(entity)) || (extraction.to_old.apply(value, old, lists) &&
                                                        extraction.rule->extract(world, entity, old));
        };
        if (!follow_route(extraction.route, value_at(*column.type, column.values, i), lists, take)) {
            return Error{ErrorCode::mismatch,
                         "the migration's extract function returned false for " + extraction.rule->path +
                             (entity ? " of entity " + std::to_string(entity.index) : "")};
        }
    }
    return {};
}

/// A world takes more than its record: each pool has an entry for every index, however few have the
/// component.
Result<> check_memory_for(const Layout& layout, const FileLimits& limits) {
    std::uint64_t needed = 0;
    for (const ColumnLayout& column : layout.columns) {
        needed += std::uint64_t{column.capacity} * column.type->size;
    }
    const std::uint64_t limit =
        2 * std::min<std::uint64_t>(limits.max_data_size, std::numeric_limits<std::ptrdiff_t>::max() / 8);
    if (needed > limit) {
        return Error{ErrorCode::too_large, "the world would take " + std::to_string(needed) +
                                               " bytes of memory, and the limit is " + std::to_string(limit) +
                                               raise_max_data_size};
    }
    // A World that cannot get its memory ends the program, so try first. The extra half is for dirty tracking
    // and buffers.
    const auto trial = Payload::allocate(static_cast<std::size_t>(needed + needed / 2));
    return trial ? Result<>{} : trial.error();
}

} // namespace

FileLimits limits_for(const Schema& schema, FileLimits limits) {
    if (limits.max_data_size != FileLimits{}.max_data_size) {
        return limits;
    }
    const Layout& layout = Access::layout(schema);
    const std::uint64_t entities = layout.max_entities;
    std::uint64_t largest = 2 * (4 + 4 * entities); // generations and free indices
    for (const ComponentLayout& component : layout.components) {
        const std::uint64_t value = component.info.type->packed_size;
        largest += component.info.role == Role::singleton ? value
                   : component.info.role == Role::tag     ? 4 + 8 * ((entities + 63) / 64)
                                                          : 4 + component.capacity * (4 + value);
    }
    largest += layout.lists ? std::uint64_t{layout[layout.lists->lines].capacity} * list_line_bytes : 0;
    limits.max_data_size = static_cast<std::size_t>(
        std::clamp<std::uint64_t>(largest, limits.max_data_size, std::numeric_limits<std::size_t>::max()));
    return limits;
}

Result<SaveFile> read_save(RecordReader& reader) {
    const auto is_save = reader.expect(FileKind::save);
    auto game = is_save ? read_game_record(reader) : is_save.error();
    const auto schema = game ? read_schema_record(reader) : game.error();
    const auto record = schema ? reader.next(RecordType::world) : schema.error();
    const std::optional<RecordHeader> players = reader.passed_players();
    const auto end = record ? reader.next(RecordType::end) : record.error();
    auto world = end ? read_world_record(reader, *record, players, *schema) : end.error();
    if (!world) {
        return world.error();
    }
    return SaveFile{std::move(*game), std::move(*world)};
}

Result<LoadReport> load_into_new(World& world, const SavedWorld& saved, const LoadOptions& options,
                                 std::string_view version) {
    const auto rules = MigratedWorld::rules_for(options.migration, version, Access::layout(world.schema()));
    auto migrated = rules ? MigratedWorld::make(saved, *rules, limits_for(world.schema(), options.limits))
                          : rules.error();
    if (!migrated) {
        return migrated.error();
    }
    auto plan = plan_load(saved, Access::layout(world.schema()), *migrated);
    Result<> result = plan ? fill_world(world, saved, *plan, migrated->lists()) : plan.error();
    for (const MigratedWorld::Extraction& extraction : migrated->extractions()) {
        if (result) {
            result = run_extraction(world, saved, extraction, migrated->lists());
        }
    }
    return result ? Result<LoadReport>{std::move(plan->report)} : result.error();
}

Result<LoadReport> load_into(World& world, const SaveFile& save, const LoadOptions& options) {
    World loaded{world.schema(), {.allocator = Access::storage(world).allocator()}};
    auto report = load_into_new(loaded, save.world, options, save.game.version);
    if (report) {
        world = loaded;
    }
    return report;
}

Result<World> load_without_game(const SavedWorld& saved, const FileLimits& limits) {
    const auto is_by_entity = [&groups = saved.schema->groups](const SavedColumn& column) {
        return std::find(groups.begin(), groups.end(), describe_by_entity(column.type->name)) != groups.end();
    };
    SchemaSpec spec{.max_entities = std::max(saved.index_count(), 1U),
                    .max_list_bytes = saved.lists.arena_bytes(),
                    .type_owner = saved.schema};
    for (const SavedColumn& column : saved.columns) {
        if (column.count != 0) {
            // No C++ type will look for these, and keys made from the file's names could be made to collide.
            spec.components.push_back(
                {{column.type, column.role, spec.components.size() + 1}, column.count, is_by_entity(column)});
        }
    }
    const auto layout = make_layout(spec);
    if (const auto fits = layout ? check_memory_for(**layout, limits) : layout.error(); !fits) {
        return fits.error();
    }
    World world{Access::make_schema(*layout)};
    if (const auto report = load_into_new(world, saved, {}); !report) {
        return report.error();
    }
    return world;
}

} // namespace retick::detail
