// State that a step keeps outside the world, such as a script's variables or a physics engine's bodies.
#pragma once

#include <retick/core/list.hpp>
#include <retick/core/result.hpp>

#include <vector>

namespace retick {

/// A game derives from this, and gives a `List<std::byte>` in one of its singletons. The state is stored
/// there after each step, so copies, hashes, saves, replays and late joins cover it as they do the rest.
///
/// One object can serve any number of worlds, on one thread at a time.
class ExternalState {
public:
    ExternalState() = default;
    ExternalState(const ExternalState&) = delete;
    ExternalState& operator=(const ExternalState&) = delete;
    virtual ~ExternalState() = default;

    /// Calls `restore`, then `change()`, and then stores the state in `bytes`. The state must change nowhere
    /// else.
    ///
    /// It returns the error of `load` or of `store`, or `too_large` if the world's lists have no room. Then
    /// `bytes` is unchanged. If `load` fails, `change` is not called.
    template <class Function>
    Result<> update(World& world, List<std::byte>& bytes, Function&& change) {
        if (Result<> restored = restore(world, bytes); !restored) {
            return restored;
        }
        is_known_ = false; // in case it throws
        change();
        return keep(world, bytes);
    }

    /// Brings the state to what `bytes` holds, to draw from it for instance. It calls `load` only if the two
    /// differ.
    Result<> restore(const World& world, const List<std::byte>& bytes);

private:
    /// Appends all of the state to `bytes`, which is empty. Equal states must give equal bytes on every peer.
    virtual Result<> store(std::vector<std::byte>& bytes) = 0;
    /// Replaces all of the state. No bytes stand for the state at the start. They can come from a file or
    /// from another peer, so refuse those that `store` could not have made.
    virtual Result<> load(std::span<const std::byte> bytes) = 0;

    Result<> keep(World& world, List<std::byte>& bytes);

    std::vector<std::byte> current_; // the state's bytes, if `is_known_`
    bool is_known_ = false;
};

} // namespace retick
