#pragma once

#include "sandboxed/budget.hpp"

#include <atomic>
#include <mutex>

namespace troupe::lua {

/// A Lua 5.4 state under a budget.
class Interpreter : public Budget {
public:
    /// Throws if the state cannot be made.
    explicit Interpreter(const TroupeRuntime& offered);

    static Interpreter& of(lua_State* thread) {
        return **static_cast<Interpreter**>(lua_getextraspace(thread));
    }

    /// Surrounds a callback, or the running of a coroutine, to name the thread that is executing.
    class Running {
    public:
        Running(Interpreter& interpreter, lua_State* thread)
            : running_(interpreter.running_), previous_(running_.load(std::memory_order_relaxed)) {
            running_.store(thread, std::memory_order_release);
        }

        Running(const Running&) = delete;
        Running& operator=(const Running&) = delete;
        ~Running() { running_.store(previous_, std::memory_order_release); }

    private:
        std::atomic<lua_State*>& running_;
        lua_State* previous_;
    };

    /// Whether a callback may start inside the one that is running.
    [[nodiscard]] static bool may_nest() { return true; }

    /// Makes the running code call `enforce` soon. Safe from any thread.
    void interrupt();

    /// Whether that coroutine died of `enforce`. Hooks stay off in it, so it must never run again.
    [[nodiscard]] static bool killed(lua_State* coroutine);

    lua_State* lua = nullptr;

protected:
    void close() { lua_close(lua); }

private:
    static void* allocate(void* owner, void* block, std::size_t old_size, std::size_t new_size);
    static void on_hook(lua_State* thread, lua_Debug* event);
    void arm(lua_State* thread) final;
    [[nodiscard]] bool admit(std::size_t growth);

    std::atomic<lua_State*> running_ = nullptr;
    std::atomic<bool> interrupting_ = false;
    std::mutex interruption_;
};

} // namespace troupe::lua
