// Makes the calls that would race with the tasks of a parallel loop fail. They take the path of an unknown
// component, so the check costs other calls nothing.
#pragma once

#include <retick/core/detail/base/mutex.hpp>
#include <retick/core/detail/ecs/layout.hpp>

namespace retick::detail {

class TaskGuards {
public:
    explicit TaskGuards(const Layout& layout)
        : all_(&layout.index), readable_(&layout.index), writable_(&layout.index) {}

    /// The components that may be written now, or only read if `T` is const.
    template <class T>
    [[nodiscard]] const ComponentIndex& index_for() const {
        return std::is_const_v<T> ? *readable_ : *writable_;
    }

    /// While tasks run, no component may be written. If the tasks write, only those in `readable` may be
    /// read.
    void begin_writing_tasks(const ComponentIndex& readable);
    void end_writing_tasks();
    /// Several threads may call these at once.
    void begin_reading_tasks();
    void end_reading_tasks();

    [[nodiscard]] bool has_tasks() const { return has_tasks_; }
    [[nodiscard]] bool has_writing_tasks() const { return has_writing_tasks_; }
    void require_no_tasks(const char* operation) const {
        if (has_tasks_) [[unlikely]] {
            fail_in_task(operation);
        }
    }

private:
    [[noreturn]] static void fail_in_task(const char* operation);
    void set_has_tasks(bool has_tasks);

    const ComponentIndex* all_;
    const ComponentIndex* readable_;
    const ComponentIndex* writable_;
    bool has_tasks_ = false;
    bool has_writing_tasks_ = false;
    std::uint32_t reading_loops_ = 0;
    Mutex mutex_;
};

} // namespace retick::detail
