// The commands `info` and `dump`.
#include "commands.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/ecs/component_view.hpp>

namespace retick::inspect {
namespace {

using detail::Role;
using Shape = Printer::Shape;
using Spread = Printer::Spread;

void print_heading(Printer& out, const InspectedFile& file) {
    out.text("kind", file.replay() != nullptr ? "replay" : "save");
    out.number("bytes", file.size());
    out.text("game_version", file.game().version);
    out.number("game_data_bytes", file.game().data.size());
    if (const detail::ReplayIndex* replay = file.replay()) {
        out.number("first_tick", replay->first_tick().value);
        out.number("last_tick", replay->last_tick().value);
        out.text("last_hash", to_string(file.last_hash()));
        out.flag("cut_short", replay->is_cut_short());
        if (replay->damage()) {
            out.text("damage", replay->damage()->message);
        }
        out.number("tick_rate", replay->tick_rate());
        out.number("players", file.player_count());
        out.text("input", signature(replay->input_type()));
        out.open("key_frames", Shape::list, Spread::row);
        for (const Tick tick : file.world_ticks()) {
            out.number({}, tick.value);
        }
        out.close();
        out.open("jumps", Shape::list);
        for (const Jump jump : file.jumps()) {
            out.open({}, Shape::object, Spread::row);
            out.number("from", jump.from.value);
            out.number("to", jump.to.value);
            out.close();
        }
        out.close();
    }
}

void print_summary(Printer& out, const World& world) {
    out.number("tick", world.tick().value);
    out.text("hash", to_string(hash(world)));
    out.number("entity_count", world.size());
}

void print_schema(Printer& out, const detail::SavedWorld& saved) {
    constexpr std::array role_names{"component", "tag", "singleton"};
    out.open("components", Shape::list);
    for (const detail::SavedColumn& column : saved.columns) {
        out.open({}, Shape::object, Spread::row);
        out.text("name", column.type->name);
        out.text("role", role_names[static_cast<std::size_t>(column.role)]);
        out.number("count", column.count);
        out.text("type", signature(*column.type));
        out.close();
    }
    out.close();
    out.open("groups", Shape::list);
    for (const std::string& group : saved.schema->groups) {
        out.text({}, group);
    }
    out.close();
}

/// An entity's components, or with no index the singletons.
void print_values(Printer& out, const detail::Storage& storage, std::span<detail::ComponentView> views,
                  std::optional<std::uint32_t> index) {
    out.open(index ? "components" : "singletons", Shape::object);
    for (detail::ComponentView& view : views) {
        if (index ? view.has(*index) : view.role() == Role::singleton) {
            out.value(view.type().name, view.type(), view.value(index), &storage);
        }
    }
    out.close();
}

void print_entities(Printer& out, const detail::Storage& storage, std::span<detail::ComponentView> views) {
    const auto generations = storage.column<std::uint32_t>(detail::generations_column);
    out.open("entities", Shape::list);
    for (std::uint32_t index = 0; index < generations.size(); ++index) {
        if (is_alive(storage, index)) {
            out.open({}, Shape::object);
            out.number("index", index);
            out.number("generation", generations[index]);
            print_values(out, storage, views, index);
            out.close();
        }
    }
    out.close();
}

void print_orders(Printer& out, const detail::Storage& storage,
                  std::span<const detail::ComponentView> views) {
    const auto generations = storage.column<std::uint32_t>(detail::generations_column);
    const auto free = storage.column<std::uint32_t>(detail::free_column);
    out.open("next_reused", Shape::list);
    for (std::uint32_t place = free.size(); place-- > 0;) {
        out.open({}, Shape::object, Spread::row);
        out.number("index", free[place]);
        out.number("generation", (generations[free[place]] & ~detail::dead_bit) + 1);
        out.close();
    }
    out.close();

    out.open("pool_order", Shape::object);
    for (const detail::ComponentView& view : views) {
        if (view.has_order()) {
            out.open(view.type().name, Shape::list, Spread::row);
            for (const std::uint32_t index : view.order()) {
                out.number({}, index);
            }
            out.close();
        }
    }
    out.close();
}

void print_commands(Printer& out, std::string_view key, Commands commands) {
    if (!commands.empty()) {
        out.open(key, Shape::list);
        for (const Command command : commands) {
            out.hex({}, command.bytes());
        }
        out.close();
    }
}

void print_player(Printer& out, const TickInputs& inputs, PlayerId player,
                  const detail::TypeInfo& input_type) {
    constexpr std::array status_names{"absent", "joined", "present", "left"};
    out.open({}, Shape::object, Spread::row);
    out.number("player", int{player.index});
    out.text("status", status_names[static_cast<std::size_t>(inputs.status(player))]);
    if (is_playing(inputs.status(player))) {
        out.value("input", input_type, inputs.input_bytes(player));
    }
    print_commands(out, "commands", inputs.commands(player));
    out.close();
}

Result<> print_steps(Printer& out, const detail::ReplayIndex& replay) {
    out.open("steps", Shape::list);
    StepCursor cursor{replay};
    for (; cursor.has_step(); cursor.advance()) {
        const TickInputs& inputs = cursor.step().inputs;
        out.open({}, Shape::object);
        out.number("tick", cursor.tick().value);
        out.open("players", Shape::list);
        for (const PlayerId player : PlayerSet::first(inputs.player_count())) {
            if (inputs.status(player) != PlayerStatus::absent) {
                print_player(out, inputs, player, replay.input_type());
            }
        }
        out.close();
        print_commands(out, "host_commands", inputs.host_commands());
        out.text("hash_after", to_string(cursor.step().hash));
        out.close();
    }
    out.close();
    return cursor.status();
}

} // namespace

Result<> print_info(const InspectedFile& file, const CommandOptions& options, std::ostream& out) {
    const auto stored = file.world(options.tick);
    if (!stored) {
        return stored.error();
    }
    Printer printer{out, options.notation};
    print_heading(printer, file);
    print_summary(printer, stored->world);
    print_schema(printer, *stored->saved);
    printer.finish();
    return {};
}

Result<> print_dump(const InspectedFile& file, const CommandOptions& options, std::ostream& out) {
    const auto stored = file.world(options.tick);
    if (!stored) {
        return stored.error();
    }
    const detail::Storage& storage = detail::Access::storage(stored->world);
    std::vector<detail::ComponentView> views = component_views(storage);
    Printer printer{out, options.notation};
    print_heading(printer, file);
    printer.hex("game_data", file.game().data);
    print_summary(printer, stored->world);
    print_values(printer, storage, views, std::nullopt);
    print_entities(printer, storage, views);
    print_orders(printer, storage, views);
    Result<> result =
        file.replay() != nullptr && !options.tick ? print_steps(printer, *file.replay()) : Result<>{};
    printer.finish();
    return result;
}

} // namespace retick::inspect
