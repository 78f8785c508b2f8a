// Each case is a mistake in a parallel loop. CMakeLists.txt picks one at a time.
#include <retick/core/parallel.hpp>
#include <retick/core/random.hpp>

namespace refused_parallel {

using namespace retick;

void use(World& world, Filter<> all) {
#if defined(AParallelBodyWithState)
    parallel_each(world, all, [count = 0](Entity) mutable { ++count; });
#elif defined(AParallelBodyThatCopies)
    parallel_each(world, Filter<Random>{}, [](Random random) { (void)random.next(); });
#elif defined(DeferredChangesToAConstWorld)
    parallel_each(std::as_const(world), all, [](DeferredChanges&) {});
#elif defined(ADeferredCallThatCaptures)
    parallel_each(world, all, [](Entity entity, DeferredChanges& changes) {
        changes.call([&](World& w) { w.destroy(entity); });
    });
#else
    parallel_each(world, all, [](Entity entity, DeferredChanges& changes) { changes.destroy(entity); });
#endif
}

} // namespace refused_parallel
