// A View whose objects are the game's, and are known here by number.
#include "sessions.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/reflect/value_parts.hpp>
#include <retick/net/detail/view_tracker.hpp>

namespace retick::c {

/// A vector within a component.
struct Place {
    const retick_type* component;
    std::size_t offset = 0;
    bool has_z = false;
};

static bool is_vector(const detail::TypeInfo& type) {
    return Type{type} == Type::of<Vec2>() || Type{type} == Type::of<Vec3>();
}

static Place find_place(const retick_type& component, std::string_view path) {
    const detail::TypeInfo* type = &component.info;
    Place place{&component};
    while (!is_vector(*type) || !path.empty()) {
        const auto first = std::find_if(type->fields.begin(), type->fields.end(),
                                        [](const auto& field) { return is_vector(*field.type); });
        if (type->fields.empty() || (path.empty() && first == type->fields.end())) {
            misuse("a view needs a Vec2 or a Vec3 in " + signature(component.info));
        }
        const detail::FieldInfo& field =
            path.empty() ? *first
                         : type->fields[unwrap(
                               find_part(*type, type->fields.size(), unwrap(detail::take_step(path))))];
        place.offset += field.offset;
        type = field.type;
    }
    place.has_z = type->size == sizeof(Vec3);
    return place;
}

class NumberedView final : detail::ViewTracker {
public:
    NumberedView(detail::FilterHandle filter, Place place, const ViewOptions& options)
        : ViewTracker(filter, options), place_(place) {}

    retick_view_frame update(const auto& source, float seconds) {
        removed_.clear();
        follow(source, seconds);
        return {members_.data(), members_.size(), removed_.data(), removed_.size()};
    }

private:
    [[nodiscard]] std::optional<ViewPosition> position_in(const World& world, Entity entity) const override {
        const auto value = read_component(world, entity, component_in(world, place_.component));
        if (!value) {
            return std::nullopt;
        }
        retick_vec3 at{};
        std::memcpy(&at, &value->bytes()[place_.offset], place_.has_z ? sizeof(Vec3) : sizeof(Vec2));
        return detail::to_view(as<Vec3>(at));
    }
    void add(const World& /*world*/, Entity entity) override {
        members_.push_back({++last_id_, to_c(entity)});
    }
    void remove(std::size_t member) override {
        removed_.push_back(members_[member].id);
        members_[member] = members_.back();
        members_.pop_back();
    }
    void place(std::size_t member, Entity entity, ViewPosition at) override {
        members_[member] = {members_[member].id, to_c(entity), at.x, at.y, at.z};
    }

    Place place_;
    std::vector<retick_view_member> members_;
    std::vector<std::uint32_t> removed_;
    std::uint32_t last_id_ = 0;
};

template <>
struct Object<retick_view> {
    static constexpr const char* name = "the view";

    /// It is made for the first world, whose schema numbers the filter.
    NumberedView& view_of(const World& world) {
        if (!view) {
            find_filter(world, filter);
            const auto& filters = detail::Access::layout(world.schema()).filters;
            const std::uint64_t key = filter->spec.key();
            const auto found = std::find_if(filters.begin(), filters.end(),
                                            [&](const auto& each) { return each.key == key; });
            view.emplace(detail::FilterHandle{static_cast<std::uint32_t>(found - filters.begin()), key},
                         place, options);
        }
        return *view;
    }

    const retick_filter* filter;
    Place place;
    ViewOptions options;
    std::optional<NumberedView> view{};
};

} // namespace retick::c

using namespace retick;
using namespace retick::c;

retick_status retick_view_new(const retick_filter* filter, const retick_type* place,
                              const retick_view_options* options, retick_view** view) {
    return guarded([&] {
        const retick_view_options given = read_options(options, "the view's options");
        ViewOptions settings;
        override_default(settings.correction_half_life, given.correction_half_life);
        override_default(settings.longest_move, given.longest_move);
        hand_out(view, &need(filter, "the filter"),
                 find_place(struct_at(place), given.field != nullptr ? given.field : ""), settings);
    });
}

retick_status retick_view_update(retick_view* view, retick_session* session, float seconds,
                                 retick_view_frame* frame) {
    return guarded([&] {
        retick_view_frame& result = need(frame, "the result");
        Object<retick_view>& own = at(view);
        const Session& source = at(session).session;
        result = source.has_world() ? own.view_of(source.world()).update(source, seconds)
                 : own.view         ? own.view->update(source, seconds)
                                    : retick_view_frame{};
    });
}

retick_status retick_view_follow(retick_view* view, const retick_world* previous, const retick_world* current,
                                 float blend, retick_view_frame* frame) {
    return guarded([&] {
        retick_view_frame& result = need(frame, "the result");
        result = at(view)
                     .view_of(world_at(current))
                     .update(ViewFrame{world_at(previous), world_at(current), blend}, 0);
    });
}

retick_status retick_view_free(retick_view* view) {
    return guarded([&] { take_back(view); });
}
