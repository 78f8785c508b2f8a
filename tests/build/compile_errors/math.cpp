// Code that must not compile, one case to a macro. With no macro it compiles.
#include <retick/core/fixed.hpp>
#include <retick/core/inline_string.hpp>

using namespace retick::literals;

#if defined(ARunTimeFloat)
retick::Fixed half(double x) {
    return x / 2;
}
#elif defined(ALiteralOutOfRange)
retick::Fixed big = 2147483648_fx;
#elif defined(AHexadecimalLiteral)
retick::Fixed sixteen = 0x10_fx;
#elif defined(AnOverlongText)
retick::InlineString<3> text = "four";
#endif
