// Structs that cannot be components, one case to a macro. With no macro it compiles.
#include <retick/core/bytes.hpp>
#include <retick/core/inline_vector.hpp>

#include <bitset>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace invalid_fields {

struct Undeclared {
    int value;
};

union Number {
    int whole;
    float real;
};

#if defined(ABaseClass) || defined(AnUnlistedBaseClass)
struct Subject : Undeclared {
#else
struct Subject {
#endif
    int first;
    bool flag;
#if defined(FIELD)
    FIELD second;
#elif defined(ABitField)
    unsigned second : 3;
#elif defined(APrivateField)
private:
bool second;
#elif defined(AVirtualFunction)
bool second;
virtual void update();
#elif defined(AConstructorAndPadding)
bool second;
Subject();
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
#elif defined(AMisspelledField)
RETICK_COMPONENT(Subject, first, flag, secnod);
#elif defined(ABaseClass)
RETICK_COMPONENT(Subject, value, first, flag, second);
#else
RETICK_COMPONENT(Subject, first, flag, second);
#endif

// Neither nesting the struct nor using it adds an error.
struct Outer {
    retick::InlineVector<Subject, 2> subjects;
};
RETICK_COMPONENT(Outer, subjects);

std::vector<std::byte> use(const Outer& outer) {
    return retick::to_bytes(outer);
}

// A base class is allowed where the fields are all in one class and leave no padding.
struct Empty {};
struct OnAnEmptyBase : Empty {
    int value;
};
RETICK_COMPONENT(OnAnEmptyBase, value);

struct AllInTheBase : Undeclared {};
RETICK_COMPONENT(AllInTheBase, value);

} // namespace invalid_fields
