// The rows of the inspector's table: a tree of fields, with a column for each of two worlds.
#pragma once

#include <retick/core/entity.hpp>
#include <retick/core/value.hpp>

#include <imgui.h>

namespace retick::detail {

/// The same part of two worlds. Either may lack it.
using ValuePair = std::array<std::optional<ValueView>, 2>;

class ValueTable {
public:
    /// With one column, only the first of each pair is shown. A click on a handle sets `selected`.
    ValueTable(std::size_t columns, Entity& selected) : columns_(columns), selected_(selected) {}

    void show(std::string_view name, const ValuePair& values, bool is_open = false) const {
        const std::size_t parts =
            std::max(values[0] ? values[0]->size() : 0, values[1] ? values[1]->size() : 0);
        const bool shows_parts = begin_row(name, parts == 0, is_open);
        const bool is_different = columns_ == 2 && !are_equal(values[0], values[1]);
        for (std::size_t column = 0; column < columns_; ++column) {
            ImGui::TableNextColumn();
            ImGui::PushStyleColor(ImGuiCol_Text, is_different ? IM_COL32(255, 210, 77, 255)
                                                              : ImGui::GetColorU32(ImGuiCol_Text));
            show_cell(values[column], shows_parts && parts != 0);
            ImGui::PopStyleColor();
        }
        if (shows_parts) {
            show_parts(values, 0, parts);
            ImGui::TreePop();
        }
        ImGui::PopID();
    }

private:
    static constexpr std::size_t most_rows = 100;

    static bool begin_row(std::string_view name, bool is_leaf, bool is_open) {
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        ImGui::PushID(name.data(), name.data() + name.size());
        return ImGui::TreeNodeEx(
            "row", (is_leaf ? ImGuiTreeNodeFlags_Leaf : 0) | (is_open ? ImGuiTreeNodeFlags_DefaultOpen : 0),
            "%.*s", static_cast<int>(name.size()), name.data());
    }

    static bool are_equal(const std::optional<ValueView>& a, const std::optional<ValueView>& b) {
        if (!a || !b || a->size() != b->size()) {
            return false;
        }
        for (std::size_t i = 0; i < a->size(); ++i) {
            if (!are_equal((*a)[i], (*b)[i])) {
                return false;
            }
        }
        if (a->size() != 0 || a->type().kind() >= TypeKind::structure) {
            return a->size() != 0 || to_string(*a) == to_string(*b);
        }
        return std::equal(a->bytes().begin(), a->bytes().end(), b->bytes().begin());
    }

    void show_cell(const std::optional<ValueView>& value, bool is_expanded) const {
        if (!value) {
            ImGui::TextUnformatted("(none)");
        } else if (const std::optional<Entity> handle = value->as<Entity>(); handle && *handle) {
            ImGui::Text("entity %u:%u", handle->index, handle->generation);
            selected_ = ImGui::IsItemClicked() ? *handle : selected_;
        } else if (value->type().kind() >= TypeKind::array && value->type().kind() != TypeKind::string) {
            ImGui::Text("%zu elements", value->size());
        } else if (!is_expanded) {
            ImGui::TextUnformatted(summary(*value).c_str());
        }
    }

    /// A struct shows the fields that have no parts.
    static std::string summary(const ValueView& value) {
        if (value.type().kind() != TypeKind::structure) {
            return to_string(value);
        }
        std::string text = value.size() == 0 ? "yes" : "";
        for (std::size_t i = 0; i < value.size(); ++i) {
            text += (i == 0 ? "" : ", ") + (value[i].size() == 0 ? summary(value[i]) : "...");
        }
        return text;
    }

    /// A long list gets a row for each hundred elements, or each ten thousand.
    void show_parts(const ValuePair& values, std::size_t first, std::size_t end) const {
        std::size_t stride = 1;
        while ((end - first + stride - 1) / stride > most_rows) {
            stride *= most_rows;
        }
        const std::vector<Type::Field> fields = (values[0] ? values[0] : values[1])->type().fields();
        for (std::size_t i = first; i < end; i += stride) {
            const auto part = [i](const std::optional<ValueView>& whole) {
                return whole && i < whole->size() ? std::optional{(*whole)[i]} : std::nullopt;
            };
            if (stride == 1) {
                show(fields.empty() ? "[" + std::to_string(i) + "]" : std::string{fields[i].name},
                     {part(values[0]), part(values[1])});
                continue;
            }
            if (begin_row("[" + std::to_string(i) + "...]", false, false)) {
                show_parts(values, i, std::min(i + stride, end));
                ImGui::TreePop();
            }
            ImGui::PopID();
        }
    }

    std::size_t columns_;
    Entity& selected_;
};

} // namespace retick::detail
