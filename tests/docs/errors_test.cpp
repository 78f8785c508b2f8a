// The code that docs/world.md shows for errors.
#include <retick/core/failure.hpp>

#include <gtest/gtest.h>

#include <iostream>

namespace errors_test {

void install_handler() {
    retick::set_failure_handler([](std::string_view message) { std::cerr << "my game: " << message; });
}

TEST(DocsDeathTest, AHandlerIsToldTheCauseAndTheProgramStops) {
    EXPECT_DEATH((install_handler(), retick::detail::fail("the cause")), "my game: the cause");
}

} // namespace errors_test
