#pragma once

#include "failure.hpp"

#include <troupe/script/abi.h>

namespace troupe::lua {

/// Stops a callback that has spent its time or the state's memory, in a way no script can catch.
/// A dialect derives from it to say how running code is made to call `settle`.
class Budget {
public:
    static constexpr bool sandboxed = true;

    Budget(const Budget&) = delete;
    Budget& operator=(const Budget&) = delete;

    [[nodiscard]] bool spent() const {
        return out_of_memory_ || runtime.overdue(runtime.context) != 0;
    }

    /// If the budget is spent, raises an error, and another at every chance after it.
    void enforce(lua_State* thread);

    /// Whether the callback that just returned was stopped.
    [[nodiscard]] bool stopped() const { return tripped_ || out_of_memory_; }

    /// Says why and where the callback was stopped, and readies the budget for the next.
    void explain(Failure& failure);

    const TroupeRuntime& runtime;

protected:
    explicit Budget(const TroupeRuntime& offered) : runtime(offered) {}
    virtual ~Budget() = default;

    /// Makes the code that runs in that coroutine call `settle` as often as it can.
    virtual void arm(lua_State* thread) = 0;

    /// Collects the garbage if memory is over the budget, and then enforces it.
    void settle(lua_State* thread);

    /// As `realloc`, keeping count. A size of zero frees the block.
    void* resize(void* block, std::size_t held, std::size_t size);

    std::size_t used_ = 0;
    std::size_t refused_growth_ = 0;
    bool out_of_memory_ = false;
    bool tripped_ = false;
    Place place_;

private:
    [[nodiscard]] std::string reason() const;
};

/// Lets a native loop of unbounded length notice that the budget is spent.
class Pacer {
public:
    explicit Pacer(lua_State* lua) : lua_(lua) {}

    void work(std::size_t amount = 1) {
        done_ += amount;
        if (done_ >= interval) {
            check();
        }
    }

private:
    static constexpr std::size_t interval = 1 << 14;

    void check();

    lua_State* lua_;
    std::size_t done_ = 0;
};

} // namespace troupe::lua
