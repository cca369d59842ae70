#pragma once

#include "failure.hpp"

#include <troupe/script/abi.h>

#include <atomic>
#include <mutex>
#include <utility>

namespace troupe::lua {

/// Stops a callback that has spent its time or the state's memory, in a way no script can catch.
class Budget {
public:
    explicit Budget(const TroupeRuntime& runtime) : runtime_(runtime) {}

    /// Names the coroutine that is executing, for as long as it lives.
    class Running {
    public:
        Running(Budget& budget, lua_State* thread)
            : budget_(budget), previous_(budget.running_.load(std::memory_order_relaxed)) {
            budget.running_.store(thread, std::memory_order_release);
        }

        Running(const Running&) = delete;
        Running& operator=(const Running&) = delete;
        ~Running() { budget_.running_.store(previous_, std::memory_order_release); }

    private:
        Budget& budget_;
        lua_State* previous_;
    };

    /// A `lua_Alloc`, whose user data is the budget.
    static void* allocate(void* budget, void* block, std::size_t old_size, std::size_t new_size);

    /// Makes the running code call `enforce` soon. Safe from any thread.
    void interrupt();

    [[nodiscard]] bool spent() const {
        return out_of_memory_ || runtime_.overdue(runtime_.context) != 0;
    }

    /// If the budget is spent, raises an error, and another at every instruction after it.
    void enforce(lua_State* lua);

    /// Whether that coroutine died of `enforce`. Hooks stay off in it, so it must never run again.
    [[nodiscard]] static bool killed(lua_State* coroutine);

    /// Whether the callback that just returned was stopped.
    [[nodiscard]] bool tripped() const { return tripped_ || out_of_memory_; }

    /// Says why and where the callback was stopped, and readies the budget for the next.
    void explain(Failure& failure);

private:
    static void on_hook(lua_State* lua, lua_Debug* event);
    static void arm(lua_State* thread);
    [[nodiscard]] bool admit(std::size_t growth);
    [[nodiscard]] std::string reason() const;

    const TroupeRuntime& runtime_;
    std::atomic<lua_State*> running_ = nullptr;
    std::atomic<bool> interrupting_ = false;
    std::mutex interruption_;

    std::size_t used_ = 0;
    std::size_t refused_growth_ = 0;
    bool out_of_memory_ = false;
    bool tripped_ = false;
    Place place_;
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
