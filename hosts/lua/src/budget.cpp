// A permanent count hook would slow every script by half or more, so none is set until something is
// wrong. Troupe's watchdog thread arms one when a callback is overdue, and the allocator arms one
// when memory passes the budget. The hook then raises at every instruction and every call, so that
// `pcall` catches the error only to meet it again.
//
// Lua does not run hooks in finalizers, in the message handler of an error that a hook raised, in a
// coroutine that such an error killed, or inside its own C loops. sandbox.cpp closes the first
// three ways out; the C loops are replaced by ones that carry a Pacer.

#include "budget.hpp"

#include "host.hpp"

#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>

namespace troupe::lua {

namespace {

// No Lua stack is this large, so the call stack can be read while such a block is being refused.
constexpr std::size_t large_block = std::size_t{32} << 20;

// Smaller blocks may pass the budget by this much, until the hook has collected the garbage.
constexpr std::size_t overdraft = 2 * large_block;

} // namespace

void* Budget::allocate(void* budget, void* block, std::size_t old_size, std::size_t new_size) {
    Budget& self = *static_cast<Budget*>(budget);
    if (self.interrupting_.load(std::memory_order_acquire)) {
        const std::lock_guard wait_for_interrupt(self.interruption_);
    }

    // For a new block, Lua passes the kind of object in place of a size.
    const std::size_t held = block != nullptr ? old_size : 0;
    if (new_size == 0) {
        std::free(block);
        self.used_ -= held;
        return nullptr;
    }

    if (new_size > held && !self.admit(new_size - held)) {
        return nullptr;
    }

    void* moved = std::realloc(block, new_size);
    if (moved != nullptr) {
        self.used_ = self.used_ - held + new_size;
    }
    return moved;
}

bool Budget::admit(std::size_t growth) {
    const std::size_t limit = runtime_.memory_budget;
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

void Budget::interrupt() {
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

void Budget::arm(lua_State* thread) {
    lua_sethook(thread, on_hook, LUA_MASKCOUNT | LUA_MASKCALL, 1);
}

void Budget::on_hook(lua_State* lua, lua_Debug*) {
    Budget& self = Host::of(lua).budget;
    if (self.used_ > self.runtime_.memory_budget && !self.spent()) {
        lua_gc(lua, LUA_GCCOLLECT);
        self.out_of_memory_ = self.used_ > self.runtime_.memory_budget;
    }

    self.enforce(lua);
    lua_sethook(lua, nullptr, 0, 0);
}

void Budget::enforce(lua_State* lua) {
    if (!spent()) {
        return;
    }

    if (place_.line == 0) {
        place_ = innermost_place(lua);
    }
    tripped_ = true;
    arm(lua);
    raise(lua, reason());
}

bool Budget::killed(lua_State* coroutine) {
    return lua_status(coroutine) > LUA_YIELD && lua_gethook(coroutine) != nullptr;
}

std::string Budget::reason() const {
    std::array<char, 128> text{};
    if (out_of_memory_) {
        std::snprintf(text.data(), text.size(),
                      "stopped: scripts exceeded their memory budget of %g MiB",
                      static_cast<double>(runtime_.memory_budget) / (1 << 20));
    } else {
        std::snprintf(text.data(), text.size(),
                      "stopped: one callback exceeded its time budget of %g s",
                      runtime_.time_budget);
    }
    return text.data();
}

void Budget::explain(Failure& failure) {
    failure.message = reason();
    if (place_.line != 0) {
        failure.place = std::exchange(place_, {});
    }

    tripped_ = false;
    out_of_memory_ = false;
    refused_growth_ = 0;
}

void Pacer::check() {
    done_ = 0;
    Host::of(lua_).budget.enforce(lua_);
}

} // namespace troupe::lua
