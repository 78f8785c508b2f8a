#include "format/type_codec.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/ecs/component_view.hpp>
#include <retick/core/detail/lists/list_handle.hpp>
#include <retick/core/detail/reflect/nans.hpp>
#include <retick/snapshot/diff.hpp>

#include <map>

namespace retick {
namespace detail {
namespace {

using Sides = std::pair<std::string, std::string>;

/// Shows only the text around the first difference, so that two long strings stay short and visibly differ.
Sides string_sides(std::string_view a, std::string_view b) {
    constexpr std::size_t context = 40;
    const auto same =
        static_cast<std::size_t>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
    const std::size_t start = same - std::min(same, context);
    const auto excerpt = [&](std::string_view text) {
        return (start > 0 ? "..." : "") + quote(text.substr(start, 2 * context)) +
               (text.size() - start > 2 * context ? "..." : "");
    };
    return {excerpt(a), excerpt(b)};
}

Sides presence_sides(bool in_first) {
    return in_first ? Sides{"present", "absent"} : Sides{"absent", "present"};
}

std::string entity_state_text(const Storage& storage, std::uint32_t index) {
    const auto generations = storage.column<std::uint32_t>(generations_column);
    if (index >= generations.size()) {
        return "never created";
    }
    return (is_alive(storage, index) ? "alive (generation " : "destroyed (generation ") +
           std::to_string(generations[index] & ~dead_bit) + ")";
}

std::string placement_text(ByteView handle) {
    const auto block = number_at<ListHandle>(handle.data());
    return std::to_string(block.lines * list_line_bytes) + " bytes at " +
           std::to_string(block.first * list_line_bytes);
}

class WorldComparer {
public:
    WorldComparer(const World& first, const World& second, std::size_t limit)
        : first_(Access::snapshot(first, "comparing")), second_(Access::snapshot(second, "comparing")),
          limit_(limit) {}

    /// Orders come last, since a difference in them is often the result of one of the others.
    Diff run() && {
        if (first_.tick() != second_.tick()) {
            add(Kind::tick, [&] {
                return Sides{std::to_string(first_.tick().value), std::to_string(second_.tick().value)};
            });
        }
        compare_entities();
        std::vector<Match> matches = match_components();
        for (Match& match : matches) {
            compare_component(match);
        }
        for (const Match& match : matches) {
            compare_order(match);
        }
        compare_reuse();
        if (first_placement_ && has_room()) {
            result_.differences.push_back(std::move(*first_placement_));
        }
        return std::move(result_);
    }

private:
    using Kind = Difference::Kind;

    struct Match {
        std::optional<ComponentView> first;
        std::optional<ComponentView> second;

        [[nodiscard]] const ComponentView& either() const { return first ? *first : *second; }
    };

    /// A field's name, or an element's index.
    struct PathStep {
        std::optional<std::string_view> field;
        std::uint32_t element = 0;
    };

    /// A packed value. The two worlds' types have one shape, but may lay out the elements of a list
    /// differently.
    struct Value {
        const TypeInfo& type;
        ByteView bytes;
    };

    /// Counts a difference as omitted if there is none.
    bool has_room() {
        const bool has = result_.differences.size() < limit_;
        result_.omitted += has ? 0 : 1;
        return has;
    }

    /// `sides` is called only if the difference is kept.
    void add(Kind kind, auto sides) {
        if (has_room()) {
            result_.differences.push_back(here(kind, sides()));
        }
    }

    /// A difference at the current entity, component and field.
    [[nodiscard]] Difference here(Kind kind, Sides sides) const {
        std::string field;
        for (const PathStep& step : path_) {
            field += step.field ? (field.empty() ? "" : ".") + std::string{*step.field}
                                : "[" + std::to_string(step.element) + "]";
        }
        return {kind,
                entity_,
                std::string{component_},
                std::move(field),
                std::move(sides.first),
                std::move(sides.second)};
    }

    void compare_entities() {
        const auto a = first_.column<std::uint32_t>(generations_column);
        const auto b = second_.column<std::uint32_t>(generations_column);
        for (std::uint32_t index = 0; index < std::max(a.size(), b.size()); ++index) {
            if (index >= std::min(a.size(), b.size()) || a[index] != b[index]) {
                entity_ = index;
                add(Kind::entity, [&] {
                    return Sides{entity_state_text(first_, index), entity_state_text(second_, index)};
                });
            }
        }
    }

    [[nodiscard]] std::vector<Match> match_components() const {
        std::map<std::pair<bool, std::string_view>, Match> by_name;
        for (const ComponentView& view : component_views(first_)) {
            by_name[{view.role() == Role::singleton, view.type().name}].first = view;
        }
        for (const ComponentView& view : component_views(second_)) {
            by_name[{view.role() == Role::singleton, view.type().name}].second = view;
        }
        std::vector<Match> matches;
        matches.reserve(by_name.size());
        for (const auto& entry : by_name) {
            matches.push_back(entry.second);
        }
        return matches;
    }

    void compare_component(Match& match) {
        auto& [a, b] = match;
        entity_.reset();
        component_ = match.either().type().name;
        const bool comparable = a && b && a->role() == b->role() && same_shape(a->type(), b->type());
        if (a && b && !comparable) {
            add(Kind::type, [&] {
                return Sides{abbreviate(signature(match.first->type())),
                             abbreviate(signature(match.second->type()))};
            });
        }
        if (match.either().role() != Role::singleton) {
            compare_members(match, comparable);
        } else if (comparable) {
            compare_values({a->type(), a->value({})}, {b->type(), b->value({})});
        } else if (!a || !b) {
            add(Kind::component, [&] { return presence_sides(match.first.has_value()); });
        }
    }

    void compare_members(Match& match, bool comparable) {
        auto& [a, b] = match;
        const std::uint32_t end = std::max(a ? a->index_limit() : 0, b ? b->index_limit() : 0);
        for (std::uint32_t index = 0; index < end; ++index) {
            const bool in_first = a && a->has(index);
            const bool in_second = b && b->has(index);
            entity_ = index;
            if (in_first && in_second && comparable) {
                compare_values({a->type(), a->value(index)}, {b->type(), b->value(index)});
            } else if (in_first != in_second && is_alive(first_, index) && is_alive(second_, index)) {
                add(Kind::component, [&] { return presence_sides(in_first); });
            }
        }
    }

    void compare_values(Value a, Value b) {
        const TypeInfo& type = a.type;
        if (!type.has_lists && equal_bytes(a.bytes, b.bytes)) {
            return;
        }
        if (type.kind == TypeKind::structure) {
            auto other = b.type.fields.begin();
            for_each_field(type, [&](const FieldInfo& field, std::size_t offset) {
                const std::size_t size = field.type->packed_size;
                compare_part({field.name}, {*field.type, a.bytes.subspan(offset, size)},
                             {*(other++)->type, b.bytes.subspan(offset, size)});
            });
        } else if (type.kind == TypeKind::string) {
            add(Kind::value, [&] { return string_sides(string_of(a.bytes), string_of(b.bytes)); });
        } else if (type.element != nullptr) {
            compare_elements(a, b);
        } else if (Bytes ours, theirs;
                   !equal_bytes(with_one_nan(type, a.bytes, ours), with_one_nan(type, b.bytes, theirs))) {
            add(Kind::value, [&] { return Sides{scalar_text(type, a.bytes), scalar_text(type, b.bytes)}; });
        }
    }

    void compare_elements(Value a, Value b) {
        const std::uint32_t in_first = length_of(a.type, a.bytes);
        const std::uint32_t in_second = length_of(b.type, b.bytes);
        if (in_first != in_second) {
            add(Kind::value, [&] {
                return Sides{"length " + std::to_string(in_first), "length " + std::to_string(in_second)};
            });
        } else if (a.type.kind == TypeKind::list && !first_placement_ && !equal_bytes(a.bytes, b.bytes)) {
            first_placement_ = here(Kind::placement, {placement_text(a.bytes), placement_text(b.bytes)});
        }
        std::array<Bytes, 2> buffers;
        const Value first{*a.type.element, elements_in(first_, a.type, a.bytes, buffers[0])};
        const Value second{*b.type.element, elements_in(second_, b.type, b.bytes, buffers[1])};
        if (!first.type.has_lists && equal_bytes(first.bytes, second.bytes)) {
            return;
        }
        for (std::uint32_t i = 0; i < std::min(in_first, in_second); ++i) {
            compare_part({.element = i}, {first.type, value_at(first.type, first.bytes, i)},
                         {second.type, value_at(second.type, second.bytes, i)});
        }
    }

    void compare_part(PathStep step, Value a, Value b) {
        path_.push_back(step);
        compare_values(a, b);
        path_.pop_back();
    }

    void compare_order(const Match& match) {
        if (!match.first || !match.second) {
            return;
        }
        const auto a = match.first->order();
        const auto b = match.second->order();
        const auto at = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
        if (at.first != a.end() && a.size() == b.size() &&
            std::all_of(a.begin(), a.end(), [&](std::uint32_t index) { return match.second->has(index); })) {
            entity_.reset();
            component_ = match.first->type().name;
            const std::string place = " at position " + std::to_string(at.first - a.begin());
            add(Kind::order, [&] {
                return Sides{"entity " + std::to_string(*at.first) + place,
                             "entity " + std::to_string(*at.second) + place};
            });
        }
    }

    /// Indices are reused from the top of a stack.
    void compare_reuse() {
        const auto text = [](const Storage& storage, std::uint32_t turn) {
            const auto free = storage.column<std::uint32_t>(free_column);
            return "create " + std::to_string(turn + 1) + " takes " +
                   (turn < free.size() ? "index " + std::to_string(free[free.size() - 1 - turn])
                                       : "a new index");
        };
        const auto a = first_.column<std::uint32_t>(free_column);
        const auto b = second_.column<std::uint32_t>(free_column);
        std::uint32_t turn = 0;
        while (turn < std::min(a.size(), b.size()) && a[a.size() - 1 - turn] == b[b.size() - 1 - turn]) {
            ++turn;
        }
        if (turn < std::max(a.size(), b.size())) {
            entity_.reset();
            component_ = {};
            add(Kind::reuse, [&] { return Sides{text(first_, turn), text(second_, turn)}; });
        }
    }

    const Storage& first_;
    const Storage& second_;
    std::size_t limit_;
    Diff result_;
    std::optional<Difference> first_placement_; // one list that has moved displaces many

    std::optional<std::uint32_t> entity_;
    std::string_view component_;
    std::vector<PathStep> path_;
};

std::string subject_of(const Difference& difference) {
    std::string place = escape(difference.component);
    place += (difference.field.empty() || difference.field[0] == '[' ? "" : ".") + escape(difference.field);
    switch (difference.kind) {
    case Difference::Kind::tick:
        return "the tick";
    case Difference::Kind::order:
        return "the order of " + place;
    case Difference::Kind::reuse:
        return "the reuse of indices";
    case Difference::Kind::type:
        return "the type of " + place;
    default:
        if (difference.entity) {
            place = "entity " + std::to_string(*difference.entity) + (place.empty() ? "" : ", ") + place;
        }
        return difference.kind == Difference::Kind::placement ? "the block of " + place : place;
    }
}

} // namespace
} // namespace detail

Diff diff(const World& first, const World& second, std::size_t max_differences) {
    return detail::WorldComparer{first, second, max_differences}.run();
}

std::string to_string(const Difference& difference, const DiffLabels& labels) {
    return detail::subject_of(difference) + ": " + difference.first + " " + std::string{labels.first} + ", " +
           difference.second + " " + std::string{labels.second};
}

std::string to_string(const Diff& diff, const DiffLabels& labels) {
    std::string text;
    for (const Difference& difference : diff.differences) {
        text.append(text.empty() ? "" : "\n").append(to_string(difference, labels));
    }
    if (diff.omitted != 0) {
        const std::string count = std::to_string(diff.omitted);
        text += text.empty() ? count + " not shown" : "\nand " + count + " more";
    }
    return text;
}

} // namespace retick
