// Each case is a mistake that the compiler must refuse. CMakeLists.txt picks one at a time.
#include <retick/core/systems.hpp>
#include <retick/core/world.hpp>

#include <string>
#include <vector>

namespace refused_components {

struct Tag {};
RETICK_COMPONENT(Tag);

struct Undeclared {
    int value;
};

struct Subject {
    int first;
    bool flag;
#if defined(APointer)
    int* second;
#elif defined(AString)
    std::string second;
#elif defined(AVector)
    std::vector<int> second;
#elif defined(AnUndeclaredStruct)
    Undeclared second;
#elif defined(AnUnlistedField)
    bool second;
    int unlisted;
#elif defined(AnUnlistedFieldThatFitsThePadding)
    bool second;
    bool unlisted;
#elif defined(AnUnlistedFieldWithNoDefault)
    bool second;
    std::reference_wrapper<int> unlisted{first};
#else
    bool second;
#endif
};

#if defined(AFieldListedTwice)
RETICK_COMPONENT(Subject, first, flag, flag);
#else
RETICK_COMPONENT(Subject, first, flag, second);
#endif

#if defined(TheValueOfATag)
void use(retick::World& world) {
    (void)world.get<Tag>({});
}
#elif defined(AWriteToAConstComponent)
void use(retick::World& world, retick::Filter<const Subject> filter) {
    world.each(filter, [](Subject&) {});
}
#elif defined(TwoComponentsOfOneName)
namespace other {
struct Tag {};
RETICK_COMPONENT(Tag);
} // namespace other
void use(retick::World& world) {
    world.create(Tag{}, other::Tag{});
}
#elif defined(ASystemWithState)
void use(retick::Systems<>& systems, int& count) {
    systems.add("count", [&count](retick::World&) { ++count; });
}
#elif defined(ADeclarationInsideAClass)
struct Outer {
    struct Inner {};
    RETICK_COMPONENT(Inner);
};
#elif defined(ALoopOverATemporaryWorld)
void use(const retick::Schema& schema, retick::Filter<Subject> filter) {
    for (auto [entity, subject] : retick::World{schema}.each(filter)) {
        subject.flag = true;
    }
}
#endif

} // namespace refused_components
