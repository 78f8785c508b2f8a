#include <retick/core/detail/parallel/task_guards.hpp>
#include <retick/core/failure.hpp>

#include <mutex>
#include <string>

namespace retick::detail {

void TaskGuards::set_has_tasks(bool has_tasks) {
    static const ComponentIndex no_components{.table = std::vector<ComponentIndex::Slot>(2)};
    writable_ = has_tasks ? &no_components : all_;
    has_tasks_ = has_tasks;
}

void TaskGuards::begin_writing_tasks(const ComponentIndex& readable) {
    readable_ = &readable;
    has_writing_tasks_ = true;
    set_has_tasks(true);
}

void TaskGuards::end_writing_tasks() {
    readable_ = all_;
    has_writing_tasks_ = false;
    set_has_tasks(false);
}

// Tasks read the guards with no lock, so only the first loop to begin and the last to end write them.

void TaskGuards::begin_reading_tasks() {
    const std::lock_guard lock{mutex_};
    if (reading_loops_++ == 0 && !has_writing_tasks_) {
        set_has_tasks(true);
    }
}

void TaskGuards::end_reading_tasks() {
    const std::lock_guard lock{mutex_};
    if (--reading_loops_ == 0 && !has_writing_tasks_) {
        set_has_tasks(false);
    }
}

void TaskGuards::fail_in_task(const char* operation) {
    fail(std::string{operation} +
         " is not allowed in the body of a parallel loop. Use the loop's DeferredChanges");
}

} // namespace retick::detail
