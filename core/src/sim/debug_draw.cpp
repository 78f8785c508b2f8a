#include <retick/core/debug_draw.hpp>

namespace retick {

void DebugDrawing::clear() noexcept {
    entries_.clear();
    points_.clear();
    text_.clear();
}

void DebugDrawing::add(const DebugShape& shape) {
    const std::lock_guard lock{mutex_};
    entries_.push_back({shape.kind, shape.colour, shape.radius, points_.size(), shape.points.size(),
                        text_.size(), shape.text.size()});
    points_.insert(points_.end(), shape.points.begin(), shape.points.end());
    text_ += shape.text;
}

} // namespace retick
