#pragma once

#include "sandboxed/budget.hpp"

namespace troupe::lua {

/// A Luau state under a budget.
class Interpreter : public Budget {
public:
    /// Throws if the state cannot be made.
    explicit Interpreter(const TroupeRuntime& offered);

    static Interpreter& of(lua_State* thread) {
        return *static_cast<Interpreter*>(lua_callbacks(thread)->userdata);
    }

    /// Surrounds a callback. One interrupt serves every coroutine, so there is nothing to note.
    struct Running {
        Running(Interpreter&, lua_State*) {}
    };

    [[nodiscard]] static bool may_nest() { return true; }

    /// Makes the running code call `enforce` soon. Safe from any thread.
    void interrupt() { arm(nullptr); }

    lua_State* lua = nullptr;

protected:
    void close();

private:
    static void* allocate(void* owner, void* block, std::size_t old_size, std::size_t new_size);
    static void on_interrupt(lua_State* thread, int collector_state);
    void arm(lua_State* thread) final;

    lua_Callbacks* callbacks_ = nullptr;
};

} // namespace troupe::lua
