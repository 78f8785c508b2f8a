// What the window and the page both say about a match.
#pragma once

#include "program/drivers/driver.hpp"

namespace demo {

std::string name_of(retick::PlayerId player, const Scene& scene);
/// The best first.
std::vector<arena::Ship> ranking(const Scene& scene);
/// Such as "PINK WINS".
std::string winner_text(const Scene& scene);
/// Those that are left, or in a match with no end those that have passed.
std::int64_t clock_seconds(const Scene& scene);

} // namespace demo
