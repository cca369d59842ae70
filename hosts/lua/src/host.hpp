#pragma once

#include "chunks.hpp"
#include "interpreter.hpp"
#include "values.hpp"

#include <memory_resource>
#include <optional>
#include <utility>

/// The ABI's opaque state is the host.
struct TroupeHostState {};

namespace troupe::lua {

class Script;

/// One Lua state, shared by all the scripts of one world.
class Host final : public TroupeHostState, public Interpreter {
public:
    explicit Host(const TroupeRuntime& offered);
    ~Host() override;

    static Host& of(lua_State* thread) { return static_cast<Host&>(Interpreter::of(thread)); }

    /// Calls the function that `push` pushes, with the arguments that it pushes and counts, as one
    /// callback. `push` must not allocate.
    template <class Push>
    const TroupeFailure* protected_call(Push push) {
        if (calling_) [[unlikely]] {
            return nested_call(push);
        }

        calling_ = true;
        const TroupeFailure* failure = call_with_handler(resting_handler, push);
        calling_ = false;
        return failure;
    }

    /// Runs native code that may raise Lua errors, on an empty stack.
    template <class Body>
    const TroupeFailure* protect(Body body) {
        Task task{&body, [](void* erased) { (*static_cast<Body*>(erased))(); }};
        return protected_call([&] {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, task_runner_);
            lua_pushlightuserdata(lua, &task);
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

    bool answering = false;
    References references;
    Chunks chunks;
    std::pmr::unsynchronized_pool_resource script_memory;
    std::array<Script*, 6> latest_scripts{}; ///< Of those that update, oldest first; or null.
    std::optional<Outgoing> last_result;

private:
    struct Task {
        void* body;
        void (*run)(void* body);
    };

    /// Between callbacks the stack holds the message handler alone, so that none need push it.
    static constexpr int resting_handler = 1;
    static constexpr TroupeFailure stack_overflow{"", 0, "stack overflow", ""};
    static constexpr TroupeFailure busy{"", 0, "a service that only reads cannot run a script", ""};

    template <class Push>
    const TroupeFailure* call_with_handler(int handler, Push& push) {
        const Running running(*this, lua);
        const int status = lua_pcall(lua, push(), 0, handler);
        if (status != LUA_OK || stopped()) [[unlikely]] {
            return conclude_failure(status);
        }
        return nullptr;
    }

    template <class Push>
    [[gnu::noinline]] const TroupeFailure* nested_call(Push push) {
        if (!may_nest()) {
            return &busy;
        }
        if (lua_checkstack(lua, 5) == 0) {
            return &stack_overflow;
        }

        lua_rawgeti(lua, LUA_REGISTRYINDEX, error_handler_);
        const TroupeFailure* failure = call_with_handler(lua_gettop(lua), push);
        lua_pop(lua, 1);
        return failure;
    }

    static int run_task(lua_State* thread);
    static int on_error(lua_State* thread);
    const TroupeFailure* conclude_failure(int status);

    bool calling_ = false;
    int error_handler_ = LUA_NOREF;
    int task_runner_ = LUA_NOREF;
    Failure failure_;
    TroupeFailure reported_{};
};

} // namespace troupe::lua
