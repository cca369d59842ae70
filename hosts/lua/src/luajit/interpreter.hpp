#pragma once

#include "failure.hpp"

#include <troupe/script/abi.h>

#include <utility>

namespace troupe::lua {

/// A LuaJIT state. Its scripts are trusted: compiled loops run no hooks, so there is no budget.
class Interpreter {
public:
    static constexpr bool sandboxed = false;

    /// Throws if the state cannot be made.
    explicit Interpreter(const TroupeRuntime& offered);
    Interpreter(const Interpreter&) = delete;
    Interpreter& operator=(const Interpreter&) = delete;
    virtual ~Interpreter() = default;

    static Interpreter& of(lua_State* thread) {
        lua_rawgeti(thread, LUA_REGISTRYINDEX, own_key);
        void* interpreter = lua_touserdata(thread, -1);
        lua_pop(thread, 1);
        return *static_cast<Interpreter*>(interpreter);
    }

    /// Surrounds a callback, and revokes its permit when it ends.
    class Running {
    public:
        Running(Interpreter& interpreter, lua_State*)
            : interpreter_(interpreter), outer_(std::exchange(interpreter.permit_, LUA_NOREF)) {}

        Running(const Running&) = delete;
        Running& operator=(const Running&) = delete;

        ~Running() {
            if (const int permit = std::exchange(interpreter_.permit_, outer_);
                permit != LUA_NOREF) {
                interpreter_.revoke(permit);
            }
        }

    private:
        Interpreter& interpreter_;
        int outer_;
    };

    /// Pushes the running callback's permit: a list whose first element is true until that callback
    /// returns. Troupe then closes its loops, so this is how compiled code learns that they are
    /// over.
    void push_permit(lua_State* thread);

    [[nodiscard]] bool may_nest() const { return !in_foreign_call; }
    [[nodiscard]] static bool stopped() { return false; }
    static void explain(Failure&) {}
    static void interrupt() {}

    const TroupeRuntime& runtime;
    lua_State* lua = nullptr;

    /// While compiled code waits for a call through the FFI, the state must not be touched.
    bool in_foreign_call = false;

protected:
    void close() { lua_close(lua); }

private:
    static constexpr int own_key = 1;

    void revoke(int permit) const;

    int permit_ = LUA_NOREF;
};

/// With no budget, a native loop has nothing to notice.
struct Pacer {
    explicit Pacer(lua_State*) {}
    void work() {}
};

} // namespace troupe::lua
