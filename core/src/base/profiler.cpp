#include <retick/core/profiler.hpp>

#include <utility>

namespace retick {
namespace {

thread_local Profiler* threads_profiler = nullptr;

} // namespace

ProfileScope::ProfileScope(Profiler& profiler) noexcept
    : outer_(std::exchange(threads_profiler, &profiler)) {}

ProfileScope::~ProfileScope() {
    threads_profiler = outer_;
}

Profiler* detail::begin_zone(Zone zone, std::string_view name) {
    Profiler* const profiler = threads_profiler;
    if (profiler != nullptr) {
        profiler->begin(zone, name);
    }
    return profiler;
}

} // namespace retick
