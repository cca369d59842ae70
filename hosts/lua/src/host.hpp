#pragma once

#include "budget.hpp"
#include "chunks.hpp"
#include "values.hpp"

#include <optional>

/// The ABI's opaque state is the host.
struct TroupeHostState {};

namespace troupe::lua {

/// One Lua state, shared by all the scripts of one world.
class Host : public TroupeHostState {
public:
    explicit Host(const TroupeRuntime& offered);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host();

    static Host& of(lua_State* thread) { return **static_cast<Host**>(lua_getextraspace(thread)); }

    /// Calls the function that `push` pushes, with the arguments that it pushes and counts, under
    /// the budget. `push` must not allocate.
    template <class Push>
    const TroupeFailure* protected_call(Push push) {
        if (lua_checkstack(lua, 4) == 0) {
            return &stack_overflow;
        }

        const Budget::Running running(budget, lua);
        lua_pushcfunction(lua, on_error);
        const int count = push();
        const int status = lua_pcall(lua, count, 0, -count - 2);
        if (status != LUA_OK || budget.tripped()) [[unlikely]] {
            return conclude_failure(status);
        }

        lua_pop(lua, 1);
        return nullptr;
    }

    /// Runs native code that may raise Lua errors, on an empty stack.
    template <class Body>
    const TroupeFailure* protect(Body body) {
        return protected_call([&] {
            lua_pushcfunction(lua, [](lua_State* thread) {
                Body& run = *static_cast<Body*>(lua_touserdata(thread, 1));
                lua_settop(thread, 0);
                run();
                return 0;
            });
            lua_pushlightuserdata(lua, &body);
            return 1;
        });
    }

    /// Raises the reason why Troupe refused the last call.
    [[noreturn]] void raise_refusal(lua_State* thread) const {
        raise(thread, runtime.error(runtime.context));
    }

    /// Raises if the world must not be touched, because Troupe is waiting for a result.
    void expect_freedom(lua_State* thread) const {
        if (answering) [[unlikely]] {
            raise(thread, "a function that saves or loads a component cannot use the world");
        }
    }

    const TroupeRuntime& runtime;
    bool answering = false;
    Budget budget;
    References references;
    Chunks chunks;
    std::optional<Outgoing> last_result;
    lua_State* lua;

private:
    static constexpr TroupeFailure stack_overflow{"", 0, "stack overflow", ""};

    static int on_error(lua_State* thread);
    const TroupeFailure* conclude_failure(int status);

    Failure failure_;
    TroupeFailure reported_{};
};

/// The standard library, less whatever reaches outside or escapes the budget.
void open_sandbox(lua_State* lua);

/// Replaces `find`, `match`, `gmatch` and `gsub` in the table on top of the stack.
void replace_pattern_functions(lua_State* lua);

/// Replaces `insert`, `remove` and `move` in the table on top of the stack.
void replace_table_functions(lua_State* lua);

/// The services, `troupe.ecs`, their aliases, `Game` and `require`.
void open_services(lua_State* lua);

void push_service(lua_State* lua, const TroupeService& service);

} // namespace troupe::lua
