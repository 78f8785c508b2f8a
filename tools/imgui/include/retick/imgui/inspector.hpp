// Shows a world's entities and their fields, the predicted ones beside the confirmed.
#pragma once

#include <retick/core/reflection.hpp>
#include <retick/imgui/detail/value_table.hpp>
#include <retick/net/session.hpp>

namespace retick::imgui {

/// It only reads. Each `show` draws into the current window.
class Inspector {
public:
    /// A value that differs between the two worlds stands out.
    void show(const Session& session) {
        if (session.has_world()) {
            show(session.world(), &session.confirmed_world());
        }
    }
    void show(const World& world) { show(world, nullptr); }

    /// The entity whose fields are shown, for a game to mark, or to set on a click in its own picture. The
    /// null handle stands for the singletons.
    Entity selected;

private:
    void show(const World& world, const World* confirmed) {
        ImGui::PushID(this);
        show_entities(world, choose_component(world.schema()));
        if (ImGui::BeginTable("fields", confirmed != nullptr ? 3 : 2,
                              ImGuiTableFlags_RowBg | ImGuiTableFlags_BordersInnerV |
                                  ImGuiTableFlags_Resizable)) {
            const auto heading = [](const char* what, const World& of) {
                return what + std::to_string(of.tick().value);
            };
            ImGui::TableSetupColumn("");
            ImGui::TableSetupColumn(heading(confirmed != nullptr ? "predicted " : "tick ", world).c_str());
            if (confirmed != nullptr) {
                ImGui::TableSetupColumn(heading("confirmed ", *confirmed).c_str());
            }
            ImGui::TableHeadersRow();
            show_fields(world, confirmed);
            ImGui::EndTable();
        }
        ImGui::PopID();
    }

    /// Returns the component that the listed entities must have, if one is chosen.
    std::vector<ComponentId> choose_component(const Schema& schema) {
        ImGui::SetNextItemWidth(-1);
        if (ImGui::BeginCombo("##component", required_.empty() ? "All entities" : required_.c_str())) {
            if (ImGui::Selectable("All entities", required_.empty())) {
                required_.clear();
            }
            for (const ComponentType& component : components_of(schema)) {
                const std::string name{component.type.name()};
                if (component.role != ComponentRole::singleton &&
                    ImGui::Selectable(name.c_str(), name == required_)) {
                    required_ = name;
                }
            }
            ImGui::EndCombo();
        }
        if (required_.empty()) {
            return {};
        }
        // The next match may have another schema.
        const Result<ComponentType> found = find_component(schema, required_);
        return found && found->role != ComponentRole::singleton ? std::vector{found->id}
                                                                : std::vector<ComponentId>{};
    }

    void show_entities(const World& world, const std::vector<ComponentId>& required) {
        const std::vector<Entity> entities = entities_with(world, required);
        ImGui::BeginChild("entities", ImVec2{0, 10 * ImGui::GetTextLineHeightWithSpacing()});
        selected = ImGui::Selectable("Singletons", !selected) ? Entity{} : selected;
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(entities.size()));
        while (clipper.Step()) {
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
                const Entity entity = entities[static_cast<std::size_t>(row)];
                std::string label = std::to_string(entity.index) + ":" + std::to_string(entity.generation);
                for (const ComponentType& component : components_of(world, entity)) {
                    const std::string_view name = component.type.name();
                    label.append(" ").append(name.substr(name.rfind(':') + 1));
                }
                label += "###" + std::to_string(entity.index);
                selected = ImGui::Selectable(label.c_str(), entity == selected) ? entity : selected;
            }
        }
        ImGui::EndChild();
    }

    void show_fields(const World& world, const World* confirmed) {
        const Entity entity = selected;
        const retick::detail::ValueTable table{confirmed != nullptr ? 2U : 1U, selected};
        for (const ComponentType& component : components_of(world.schema())) {
            const bool is_singleton = component.role == ComponentRole::singleton;
            const auto value_in = [&](const World* of) -> std::optional<ValueView> {
                if (of == nullptr || is_singleton == static_cast<bool>(entity)) {
                    return std::nullopt;
                }
                return is_singleton ? read_singleton(*of, component.id)
                                    : read_component(*of, entity, component.id);
            };
            if (const retick::detail::ValuePair values{value_in(&world), value_in(confirmed)};
                values[0] || values[1]) {
                table.show(component.type.name(), values, /*is_open=*/true);
            }
        }
    }

    std::string required_;
};

} // namespace retick::imgui
