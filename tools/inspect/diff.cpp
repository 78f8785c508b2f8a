// The command `diff`.
#include "commands.hpp"

namespace retick::inspect {
namespace {

using Range = std::pair<Tick, Tick>;

/// What only two replays can differ in.
struct StepComparison {
    Range first;
    Range second;
    std::optional<std::int64_t> inputs_differ_at;
    std::optional<std::int64_t> hashes_differ_at;
    std::vector<std::string_view> other_settings{};

    [[nodiscard]] bool is_equal() const {
        return other_settings.empty() && first == second && !inputs_differ_at && !hashes_differ_at;
    }
};

struct Comparison {
    std::optional<StepComparison> steps;
    std::optional<std::int64_t> tick; // of the two worlds that were compared, if they have the same
    Diff worlds;

    [[nodiscard]] bool is_equal() const { return worlds.empty() && (!steps || steps->is_equal()); }
};

/// Looks only at the ticks that both have.
Result<StepComparison> compare_steps(const detail::ReplayIndex& first, const detail::ReplayIndex& second) {
    StepComparison result{{first.first_tick(), first.last_tick()}, {second.first_tick(), second.last_tick()}};
    for (const auto& [name, differs] :
         {std::pair{"the game's version", first.game().version != second.game().version},
          {"the game's data", first.game().data != second.game().data},
          {"the tick rate", first.tick_rate() != second.tick_rate()}}) {
        if (differs) {
            result.other_settings.emplace_back(name);
        }
    }
    StepCursor a{first};
    StepCursor b{second};
    while (a.has_step() && b.has_step()) {
        if (a.tick() == b.tick()) {
            if (!result.inputs_differ_at && a.step().inputs != b.step().inputs) {
                result.inputs_differ_at = a.tick().value;
            }
            if (!result.hashes_differ_at && a.step().hash != b.step().hash) {
                result.hashes_differ_at = a.tick().value + 1;
            }
        }
        (a.tick() < b.tick() ? a : b).advance();
    }
    if (const Result<> status = a.status() ? b.status() : a.status(); !status) {
        return status.error();
    }
    return result;
}

Result<Comparison> compare_worlds(const InspectedFile& first, const InspectedFile& second,
                                  std::optional<Tick> tick, std::size_t limit) {
    const auto a = first.world(tick);
    const auto b = second.world(tick);
    if (!a || !b) {
        const Error& error = (a ? b : a).error();
        return Error{error.code, (a ? "the second file: " : "the first file: ") + error.message};
    }
    const bool same_tick = a->world.tick() == b->world.tick();
    return Comparison{.tick = same_tick ? std::optional{a->world.tick().value} : std::nullopt,
                      .worlds = diff(a->world, b->world, limit)};
}

/// Of the worlds that both hold, it compares the first that differ.
Result<Comparison> compare_replays(const InspectedFile& first, const InspectedFile& second,
                                   std::size_t limit) {
    std::vector<Tick> common;
    std::set_intersection(first.world_ticks().begin(), first.world_ticks().end(),
                          second.world_ticks().begin(), second.world_ticks().end(),
                          std::back_inserter(common));
    Result<Comparison> result = Comparison{};
    for (std::size_t i = 0; i < common.size() && result && result->worlds.empty(); ++i) {
        result = compare_worlds(first, second, common[i], limit);
    }
    const auto steps = result ? compare_steps(*first.replay(), *second.replay()) : result.error();
    if (!steps) {
        return steps.error();
    }
    result->steps = *steps;
    return result;
}

Result<Comparison> compare_files(const InspectedFile& first, const InspectedFile& second,
                                 const CommandOptions& options) {
    std::optional<Tick> tick = options.tick;
    if (!tick && first.replay() != nullptr && second.replay() != nullptr) {
        return compare_replays(first, second, options.max_differences);
    }
    if (!tick && (first.replay() != nullptr || second.replay() != nullptr)) {
        tick = (first.replay() != nullptr ? second : first).world_ticks()[0];
    }
    return compare_worlds(first, second, tick, options.max_differences);
}

void print_as_text(const Comparison& comparison, const DiffLabels& labels, std::ostream& out) {
    if (comparison.is_equal()) {
        out << "no differences\n";
        return;
    }
    if (const auto& steps = comparison.steps) {
        for (const std::string_view name : steps->other_settings) {
            out << name << " differs\n";
        }
        if (steps->first != steps->second) {
            out << "the ticks: " << steps->first.first.value << " to " << steps->first.second.value << ' '
                << labels.first << ", " << steps->second.first.value << " to " << steps->second.second.value
                << ' ' << labels.second << '\n';
        }
        if (steps->inputs_differ_at) {
            out << "the inputs first differ on tick " << *steps->inputs_differ_at << '\n';
        }
        if (steps->hashes_differ_at) {
            out << "the hashes first differ on tick " << *steps->hashes_differ_at << '\n';
        }
    }
    if (!comparison.worlds.empty()) {
        if (comparison.tick) {
            out << "tick " << *comparison.tick << ": ";
        }
        out << to_string(comparison.worlds, labels) << '\n';
    }
}

void print_as_json(const Comparison& comparison, std::ostream& stream) {
    constexpr std::array kind_names{"tick",  "entity", "component", "value",
                                    "order", "reuse",  "type",      "placement"};
    Printer out{stream, Notation::json};
    out.flag("equal", comparison.is_equal());
    if (const auto& steps = comparison.steps) {
        out.flag("same_settings", steps->other_settings.empty());
        out.flag("same_ticks", steps->first == steps->second);
        out.number("inputs_differ_at", steps->inputs_differ_at);
        out.number("hashes_differ_at", steps->hashes_differ_at);
    }
    out.number("tick", comparison.tick);
    out.open("differences", Printer::Shape::list);
    for (const Difference& difference : comparison.worlds.differences) {
        out.open({}, Printer::Shape::object);
        out.text("kind", kind_names.at(static_cast<std::size_t>(difference.kind)));
        out.number("entity", difference.entity);
        out.text("component", difference.component);
        out.text("field", difference.field);
        out.text("first", difference.first);
        out.text("second", difference.second);
        out.close();
    }
    out.close();
    out.number("omitted", comparison.worlds.omitted);
    out.finish();
}

} // namespace

Result<bool> print_diff(const InspectedFile& first, const InspectedFile& second,
                        const CommandOptions& options, std::ostream& out) {
    const auto comparison = compare_files(first, second, options);
    if (!comparison) {
        return comparison.error();
    }
    if (options.notation == Notation::json) {
        print_as_json(*comparison, out);
    } else {
        print_as_text(*comparison, options.labels, out);
    }
    return comparison->is_equal();
}

} // namespace retick::inspect
