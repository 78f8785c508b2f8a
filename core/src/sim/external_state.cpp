#include <retick/core/external_state.hpp>

namespace retick {

Result<> ExternalState::restore(const World& world, const List<std::byte>& bytes) {
    const std::span<const std::byte> wanted = world.read(bytes);
    if (is_known_ && wanted.size() == current_.size() &&
        (wanted.empty() || std::memcmp(wanted.data(), current_.data(), wanted.size()) == 0)) {
        return {};
    }
    is_known_ = false;
    current_.assign(wanted.begin(), wanted.end());
    Result<> loaded = load(current_);
    is_known_ = static_cast<bool>(loaded);
    return loaded;
}

Result<> ExternalState::keep(World& world, List<std::byte>& bytes) {
    current_.clear();
    if (Result<> stored = store(current_); !stored) {
        return stored;
    }
    is_known_ = true;
    const ListEditor<std::byte> editor = world.edit(bytes);
    if (!editor.resize(current_.size())) {
        return Error{ErrorCode::too_large, "the world's lists have no room for an external state of " +
                                               std::to_string(current_.size()) +
                                               " bytes. Raise max_list_bytes"};
    }
    // Only the lines that differ are written, so that copies and hashes pass over the rest.
    const std::span<const std::byte> before = world.read(bytes);
    for (std::size_t at = 0; at < current_.size(); at += detail::list_line_bytes) {
        const std::size_t size = std::min(detail::list_line_bytes, current_.size() - at);
        if (std::memcmp(&before[at], &current_[at], size) != 0) {
            std::memcpy(editor.span(at, size).data(), &current_[at], size);
        }
    }
    return {};
}

} // namespace retick
