// An allocator that shows what a world does with its memory.
#pragma once

#include <retick/core/allocator.hpp>

#include <cstring>
#include <new>
#include <optional>

namespace support {

class TestAllocator : public retick::Allocator {
public:
    /// With a `filler`, new memory is filled with that byte.
    explicit TestAllocator(std::optional<int> filler = {}) : filler_(filler) {}

    void* allocate(std::size_t size, std::size_t alignment) override {
        void* memory = ::operator new(size, std::align_val_t{alignment});
        bytes_ += size;
        return filler_ ? std::memset(memory, *filler_, size) : memory;
    }
    void deallocate(void* memory, std::size_t size, std::size_t alignment) noexcept override {
        bytes_ -= size;
        ::operator delete(memory, std::align_val_t{alignment});
    }

    /// How many are not yet given back.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    std::optional<int> filler_;
    std::size_t bytes_ = 0;
};

} // namespace support
