// A permanent count hook would slow every script by half or more, so none is set until something is
// wrong. Troupe's watchdog thread arms one when a callback is overdue, and the allocator arms one
// when memory passes the budget. The hook then raises at every instruction and every call, so that
// `pcall` catches the error only to meet it again.
//
// Lua does not run hooks in finalizers, in the message handler of an error that a hook raised, in a
// coroutine that such an error killed, or inside its own C loops. library.cpp closes the first
// three ways out; the C loops are replaced by ones that carry a Pacer.

#include "interpreter.hpp"

#include <chrono>
#include <new>
#include <thread>
#include <utility>

namespace troupe::lua {

namespace {

// No Lua stack is this large, so the call stack can be read while such a block is being refused.
constexpr std::size_t large_block = std::size_t{32} << 20;

// Smaller blocks may pass the budget by this much, until the hook has collected the garbage.
constexpr std::size_t overdraft = 2 * large_block;

} // namespace

Interpreter::Interpreter(const TroupeRuntime& offered) : Budget(offered) {
    lua = lua_newstate(allocate, this);
    if (lua == nullptr) {
        throw std::bad_alloc();
    }
    *static_cast<Interpreter**>(lua_getextraspace(lua)) = this;
}

void* Interpreter::allocate(void* owner, void* block, std::size_t old_size, std::size_t new_size) {
    Interpreter& self = *static_cast<Interpreter*>(owner);
    if (self.interrupting_.load(std::memory_order_acquire)) {
        const std::lock_guard wait_for_interrupt(self.interruption_);
    }

    // For a new block, Lua passes the kind of object in place of a size.
    const std::size_t held = block != nullptr ? old_size : 0;
    if (new_size > held && !self.admit(new_size - held)) {
        return nullptr;
    }
    return self.resize(block, held, new_size);
}

bool Interpreter::admit(std::size_t growth) {
    const std::size_t limit = runtime.memory_budget;
    const bool fits = used_ + growth <= limit;
    if (fits && refused_growth_ == 0) [[likely]] {
        return true;
    }

    lua_State* thread = running_.load(std::memory_order_relaxed);
    if (thread == nullptr) {
        return true;
    }
    arm(thread);

    if (fits || (growth < large_block && used_ + growth - limit <= overdraft)) {
        // Lua collects its garbage after a refusal, and asks once more.
        if (std::exchange(refused_growth_, 0) == growth && !tripped_) {
            out_of_memory_ = false;
            place_ = {};
        }
        return true;
    }

    if (growth >= large_block && place_.line == 0) {
        place_ = innermost_place(thread);
    }
    refused_growth_ = growth;
    out_of_memory_ = true;
    return false;
}

void Interpreter::interrupt() {
    // Setting a hook walks the thread's call records, so none may be freed meanwhile. The pause
    // lets an allocation that has not seen the flag finish.
    const std::lock_guard lock(interruption_);
    interrupting_.store(true);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));

    if (lua_State* thread = running_.load(std::memory_order_acquire)) {
        arm(thread);
    }
    interrupting_.store(false);
}

void Interpreter::arm(lua_State* thread) {
    lua_sethook(thread, on_hook, LUA_MASKCOUNT | LUA_MASKCALL, 1);
}

void Interpreter::on_hook(lua_State* thread, lua_Debug*) {
    of(thread).settle(thread);
    lua_sethook(thread, nullptr, 0, 0);
}

bool Interpreter::killed(lua_State* coroutine) {
    return lua_status(coroutine) > LUA_YIELD && lua_gethook(coroutine) != nullptr;
}

} // namespace troupe::lua
