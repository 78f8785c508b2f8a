// Makes the calls that would race with the tasks of a parallel loop fail. They take the path of an unknown
// component, so the check costs other calls nothing.
#include <retick/core/detail/ecs/registry.hpp>

#include <mutex>

namespace retick::detail {

void Registry::set_has_tasks(bool has_tasks) const {
    static const ComponentIndex no_components{.table = std::vector<ComponentIndex::Slot>(2)};
    writable_ = has_tasks ? &no_components : &layout().index;
    has_tasks_ = has_tasks;
}

void Registry::begin_writing_tasks(const ComponentIndex& readable) {
    readable_ = &readable;
    has_writing_tasks_ = true;
    set_has_tasks(true);
}

void Registry::end_writing_tasks() {
    readable_ = &layout().index;
    has_writing_tasks_ = false;
    set_has_tasks(false);
}

// Tasks read the guards with no lock, so only the first loop to begin and the last to end write them.

void Registry::begin_reading_tasks() const {
    const std::lock_guard lock{loop_mutex_};
    if (reading_task_loops_++ == 0 && !has_writing_tasks_) {
        set_has_tasks(true);
    }
}

void Registry::end_reading_tasks() const {
    const std::lock_guard lock{loop_mutex_};
    if (--reading_task_loops_ == 0 && !has_writing_tasks_) {
        set_has_tasks(false);
    }
}

} // namespace retick::detail
