// Each case is a mistake that the compiler must refuse. CMakeLists.txt picks one at a time.
#include <retick/core/bytes.hpp>
#include <retick/core/list.hpp>
#include <retick/core/systems.hpp>
#include <retick/core/world.hpp>

namespace refused_components {

struct Tag {};
RETICK_COMPONENT(Tag);

struct Subject {
    bool flag;
};
RETICK_COMPONENT(Subject, flag);

#if defined(TheValueOfATag)
void use(retick::World& world) {
    (void)world.get<Tag>({});
}
#elif defined(AWriteToAConstComponent)
void use(retick::World& world, retick::Filter<const Subject> filter) {
    world.each(filter, [](Subject&) {});
}
#elif defined(AWritableComponentByValue)
void use(retick::World& world, retick::Filter<Subject> filter) {
    world.each(filter, [](Subject subject) { subject.flag = true; });
}
#elif defined(AWritableComponentByAuto)
void use(retick::World& world, retick::Filter<Subject> filter) {
    world.each(filter, [](auto, auto subject) { subject.flag = true; });
}
#elif defined(ACallbackThatReturnsFalse)
void use(retick::World& world, retick::Filter<const Subject> filter) {
    world.each(filter, [](Subject subject) { return subject.flag; });
}
#elif defined(ALoopOverAList)
int use(const retick::List<int>& list) {
    for (const int number : list) {
        return number;
    }
    return list[0];
}
#elif defined(AnEnumThatIsDeclaredTooLate)
enum class Side { left, right };
struct Hand {
    Side side;
};
RETICK_COMPONENT(Hand, side);
RETICK_ENUM(Side, left, right);
#elif defined(TwoComponentsOfOneName)
namespace other {
struct Tag {};
RETICK_COMPONENT(Tag);
} // namespace other
void use(retick::World& world) {
    world.create(Tag{}, other::Tag{});
}
#elif defined(AReleaseHookThatTakesTheWorld)
struct Joint {
    int strength;
    static void retick_release(retick::World& world, retick::Entity entity);
};
RETICK_COMPONENT(Joint, strength);
void use(retick::SchemaBuilder& builder) {
    builder.components<Joint>();
}
#elif defined(AReleaseHookOnATag)
struct Marked {
    static void retick_release(retick::ReleaseContext world, retick::Entity entity);
};
RETICK_COMPONENT(Marked);
void use(retick::SchemaBuilder& builder) {
    builder.components<Marked>();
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
#elif defined(AnUndeclaredComponent)
struct Undeclared {
    int value;
};
void use(retick::SchemaBuilder& builder, retick::World& world) {
    builder.components<Undeclared>();
    world.get<Undeclared>(world.create(Undeclared{})).value = 1;
}
#elif defined(ACopyOfAList)
void use(const retick::List<int>& list) {
    const retick::List<int> copy = list;
}
#elif defined(AListOutsideAWorld)
void use(const retick::List<int>& list) {
    (void)retick::to_bytes(list);
}
#elif defined(ALoopOverATemporaryWorld)
void use(const retick::Schema& schema, retick::Filter<Subject> filter) {
    for (auto [entity, subject] : retick::World{schema}.each(filter)) {
        subject.flag = true;
    }
}
#else
void read(Subject subject);
void use(retick::World& world, retick::Filter<Subject> writable, retick::Filter<const Subject> readable) {
    world.each(writable, [](auto, auto& subject) { subject.flag = true; });
    world.each(writable, [](retick::Entity, auto&& subject) { subject.flag = true; });
    world.each(writable, [](const Subject&) {});
    world.each(readable, read);
    std::as_const(world).each(writable, read);
}
#endif

} // namespace refused_components
