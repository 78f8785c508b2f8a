// The messages for misuse of the inline containers.
#include <retick/core/inline_vector.hpp>

#include <string>

namespace retick::detail {

void fail_capacity(std::string_view container, std::size_t wanted, std::size_t capacity) {
    fail(std::string{container} + " overflow: a size of " + std::to_string(wanted) +
         " is over the capacity of " + std::to_string(capacity));
}

void fail_index(std::size_t index, std::size_t size) {
    fail("index " + std::to_string(index) + " is outside an InlineVector of size " + std::to_string(size));
}

} // namespace retick::detail
