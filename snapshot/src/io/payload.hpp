// A buffer whose size comes from a file, so that running out of memory is an error and not a crash.
#pragma once

#include <retick/core/result.hpp>

#include <memory>
#include <new>
#include <span>

namespace retick::detail {

class Payload {
public:
    /// The bytes are not initialised.
    static Result<Payload> allocate(std::size_t size) {
        Payload payload;
        payload.data_.reset(new (std::nothrow) std::byte[size]);
        payload.size_ = size;
        if (payload.data_ == nullptr) {
            return Error{ErrorCode::too_large, "out of memory: " + std::to_string(size) + " bytes needed"};
        }
        return payload;
    }

    [[nodiscard]] std::span<std::byte> bytes() const { return {data_.get(), size_}; }

private:
    std::unique_ptr<std::byte[]> data_;
    std::size_t size_ = 0;
};

} // namespace retick::detail
