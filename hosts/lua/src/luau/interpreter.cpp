// Luau calls its interrupt, if one is set, at every call, return and turn of a loop, in handlers
// and coroutines alike, and while it matches a pattern. None is set until a callback is overdue or
// memory passes the budget. It then raises each time, so that `pcall` catches the error only to
// meet it again.

#include "interpreter.hpp"

#include <Luau/Common.h>

#include <atomic>
#include <mutex>
#include <new>

namespace troupe::lua {

namespace {

/// Luau's 64-bit integers are still behind flags, which its own programs turn on.
void enable_integers() {
    for (auto* flag = Luau::FValue<bool>::list; flag != nullptr; flag = flag->next) {
        if (std::string_view(flag->name).starts_with("LuauInteger")) {
            flag->value = true;
        }
    }
}

} // namespace

Interpreter::Interpreter(const TroupeRuntime& offered) : Budget(offered) {
    static std::once_flag flags_set;
    std::call_once(flags_set, enable_integers);

    lua = lua_newstate(allocate, this);
    if (lua == nullptr) {
        throw std::bad_alloc();
    }
    callbacks_ = lua_callbacks(lua);
    callbacks_->userdata = this;
}

void Interpreter::close() {
    callbacks_ = nullptr;
    lua_close(lua);
}

/// Luau does not collect and ask again when it is refused, so garbage must not cause a refusal. It
/// may have as much again as the budget, until the interrupt has collected.
void* Interpreter::allocate(void* owner, void* block, std::size_t old_size, std::size_t new_size) {
    Interpreter& self = *static_cast<Interpreter*>(owner);
    const std::size_t limit = self.runtime.memory_budget;
    const std::size_t wanted = self.used_ - old_size + new_size;

    if (wanted > limit && new_size > old_size && self.callbacks_ != nullptr) [[unlikely]] {
        self.arm(nullptr);
        if (new_size > limit || wanted - limit > limit) {
            self.out_of_memory_ = true;
            return nullptr;
        }
    }
    return self.resize(block, old_size, new_size);
}

void Interpreter::arm(lua_State*) {
    std::atomic_ref(callbacks_->interrupt).store(on_interrupt, std::memory_order_relaxed);
}

void Interpreter::on_interrupt(lua_State* thread, int collector_state) {
    // The collector calls it too, where nothing may raise.
    if (collector_state < 0) {
        Interpreter& self = of(thread);
        lua_rawcheckstack(thread, 2);
        self.settle(thread);
        std::atomic_ref(self.callbacks_->interrupt).store(nullptr, std::memory_order_relaxed);
    }
}

} // namespace troupe::lua
